// Measures whole processes.
import fs from "node:fs";
import path from "node:path";
import { binaries, root, succeed } from "../../runner/process.ts";
import type { Measurement } from "./tables.ts";

export const OUTPUTS = path.join(root, "build/bench");

/** No directory can be made inside a file, so nothing is cached. */
export const WITHOUT_CACHE = ["env", `XO_CACHE_DIR=${path.join(root, "dev", "cache")}`];

export interface Settings {
  runs: number;
  /** The directory of another xo and xo-wasm. */
  baseline?: string;
  /** A checkout of `gleam_stdlib`, which the official compiler needs. */
  stdlib?: string;
  /** A `build/packages` that has wisp, mist and what they need. */
  packages?: string;
  peers?: string;
  /** The sources of the packages that some programs import. */
  includes: string[];
}

async function measure(command: string[], expected: string): Promise<Measurement> {
  const report = path.join(OUTPUTS, "measurement");
  const printed = await succeed(path.join(binaries, "xo-measure"), [report, ...command]);
  if (printed !== expected) throw new Error(`${command.join(" ")} printed\n${printed}\ninstead of\n${expected}`);
  const [seconds, kilobytes] = fs.readFileSync(report, "utf8").split(" ").map(Number);
  return { seconds, megabytes: kilobytes / 1024 };
}

/** The commands take turns, so that a slow spell of the machine falls on all of them. */
export async function bestOf(runs: number, commands: string[][], expected: string): Promise<Measurement[]> {
  const best = commands.map(() => ({ seconds: Infinity, megabytes: Infinity }));
  for (let run = 0; run < runs; run++) {
    for (const [index, command] of commands.entries()) {
      const { seconds, megabytes } = await measure(command, expected);
      best[index].seconds = Math.min(best[index].seconds, seconds);
      best[index].megabytes = Math.min(best[index].megabytes, megabytes);
    }
  }
  return best;
}
