// What a player downloads: every file of each example's page at -Oz, gzipped one by one as a server would.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { compiler, root, succeed } from "../../../runner/process.ts";
import { OUTPUTS } from "../measure.ts";
import { markdown } from "../tables.ts";

export default async function (): Promise<void> {
  const rows = [];
  for (const name of ["breakout", "snake"]) {
    const site = path.join(OUTPUTS, name);
    fs.rmSync(site, { recursive: true, force: true });
    await succeed(compiler, ["build", "--html", "-Oz", path.join(root, "examples", name, `${name}.gleam`), "-o", site]);
    const gzipped = (pattern: string) =>
      fs.globSync(path.join(site, pattern)).reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0);
    rows.push([name, ...["*.wasm", "*.mjs", "*.{js,html}", "**/*.*"].map(gzipped).map(String)]);
  }
  console.log(markdown(["gzipped bytes at -Oz", "module", "bindings", "page", "all"], rows));
}
