// Runs one program in several ways.
import fs from "node:fs";
import path from "node:path";
import type { Contender } from "./contenders.ts";
import { bestOf } from "./measure.ts";
import type { Row } from "./tables.ts";

/** Their names, without `empty`. */
export function programsIn(directory: string): string[] {
  const names = fs.globSync("*.gleam", { cwd: directory }).map((file) => path.parse(file).name);
  return names.filter((name) => name !== "empty").sort();
}

/** The stem is the path of the program's files, without an extension. */
export async function race(stem: string, contenders: Contender[], runs: number): Promise<Row> {
  const program = path.basename(stem);
  console.error(`measuring ${program}`);
  const commands = [];
  for (const contender of contenders) commands.push(await contender.prepare(stem));
  const measurements = await bestOf(runs, commands, fs.readFileSync(`${stem}.out`, "utf8"));
  return { program, measurements: new Map(contenders.map(({ name }, index) => [name, measurements[index]])) };
}
