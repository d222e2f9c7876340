// The programs as emitted source, beside `xo build -O2` and the peers.
import fs from "node:fs";
import path from "node:path";
import { compileEmitted, emitOptions, OCAMLOPT, RUSTC, type Toolchain, TOOLCHAINS } from "../../../runner/emitted.ts";
import { compiler, succeed } from "../../../runner/process.ts";
import { type Contender, findPeers, ours, SOURCES } from "../contenders.ts";
import { OUTPUTS, type Settings } from "../measure.ts";
import { programsIn, race } from "../race.ts";
import { type Ratio, ratioTable, timeTable } from "../tables.ts";

const OPTIMISING: Toolchain[] = [
  TOOLCHAINS.js,
  { language: "c", compile: ["clang", "-O2", "program.c", "-o", "program"] },
  { language: "rust", compile: [...RUSTC, "-O", "program.rs"] },
  { language: "ocaml", compile: [...OCAMLOPT, "program.ml", "-o", "program"] },
];

function emitted(toolchain: Toolchain): Contender {
  return {
    name: toolchain.language,
    async prepare(stem) {
      const directory = path.join(OUTPUTS, `${path.basename(stem)}.emitted-${toolchain.language}`);
      fs.rmSync(directory, { recursive: true, force: true });
      await succeed(compiler, ["build", "-O2", `${stem}.gleam`, ...emitOptions(toolchain, directory)]);
      return compileEmitted(toolchain, directory);
    },
  };
}

export default async function ({ runs, peers }: Settings): Promise<void> {
  const others = findPeers(peers);
  const contenders = [...OPTIMISING.map(emitted), ...ours().filter(({ name }) => name === "native"), ...others];
  const rows = [];
  for (const program of programsIn(SOURCES)) rows.push(await race(path.join(SOURCES, program), contenders, runs));
  const names = others.map(({ name }) => name);
  const ratios: Ratio[] = [{ ours: "c", peers: ["native"] }];
  if (names.includes("javascript")) ratios.unshift({ ours: "js", peers: ["javascript"] });
  if (names.length > 0) ratios.push({ ours: "rust", peers: names }, { ours: "ocaml", peers: names });
  console.log([timeTable(rows), ratioTable(ratios, rows)].join("\n"));
}
