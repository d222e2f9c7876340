// How the time to compile grows with the length of code, natively and with the compiler that a browser runs.
import fs from "node:fs";
import path from "node:path";
import { LONG_PROGRAMS } from "../../../commands/long_programs.ts";
import { compiler } from "../../../runner/process.ts";
import { sharedCompiler } from "../../../web/support.ts";
import { bestOf, OUTPUTS, type Settings } from "../measure.ts";
import { markdown } from "../tables.ts";

async function timeNative(source: string, runs: number): Promise<number> {
  const file = path.join(OUTPUTS, "long.gleam");
  fs.writeFileSync(file, source);
  const [{ seconds }] = await bestOf(runs, [[compiler, "build", file, "-o", path.join(OUTPUTS, "long.wasm")]], "");
  return seconds;
}

async function timeWeb(source: string, runs: number): Promise<number> {
  const web = await sharedCompiler();
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    const { ok, diagnostics } = await web.build({ entry: "long.gleam", files: { "long.gleam": source } });
    if (!ok) throw new Error(diagnostics[0].rendered);
    best = Math.min(best, (performance.now() - start) / 1000);
  }
  return best;
}

export default async function ({ runs }: Settings): Promise<void> {
  const rows = [];
  for (const { name, length, make } of LONG_PROGRAMS) {
    const row = [name];
    for (const time of [timeNative, timeWeb]) {
      const quarter = await time(make(length / 4).source, runs);
      const whole = await time(make(length).source, runs);
      row.push(whole.toFixed(2), (whole / quarter).toFixed(1));
    }
    rows.push(row);
  }
  console.log(markdown(["seconds to build at -O0", "native", "growth", "Emscripten", "growth"], rows));
}
