// The npm package and the playground are built when the first test needs them, so no other test waits for Emscripten.
import { execFile } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type { Compiler } from "../../web/src/types.ts";
import { root } from "../runner/process.ts";

export const PACKAGE = path.join(root, "build/npm");
export const COMMAND = path.join(PACKAGE, "command.js");
export const SITE = path.join(root, "build/playground");

let building: Promise<unknown> | undefined;
let shared: Promise<Compiler> | undefined;

/** Runs a program that may have to build the compiler, so it has no time limit. Gives its standard output. */
export async function runSlow(program: string, args: string[], cwd = root): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, maxBuffer: Infinity })).stdout;
  } catch (cause) {
    throw new Error(`${program} ${args.join(" ")} failed:\n${(cause as Error).message.slice(-2500)}`, { cause });
  }
}

export function buildWeb(): Promise<unknown> {
  return (building ??= runSlow(path.join(root, "dev"), ["playground", "--no-serve"]));
}

export async function importBuilt<Module>(name: string): Promise<Module> {
  await buildWeb();
  return (await import(pathToFileURL(path.join(PACKAGE, name)).href)) as Module;
}

export async function newCompiler(): Promise<Compiler> {
  return (await importBuilt<typeof import("../../web/src/node.ts")>("node.js")).createCompiler();
}

/** One for all tests, so that they also show that no call leaves anything behind for the next. */
export function sharedCompiler(): Promise<Compiler> {
  return (shared ??= newCompiler());
}
