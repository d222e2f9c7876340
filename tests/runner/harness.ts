// What a test is, and what tests of several kinds share.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { compiler, execute, nativeCompiler, type Options, type Outcome, root, succeed } from "./process.ts";
import type { Cell } from "./share.ts";

/** A directory that belongs to one test, and is removed after it. */
export class Scratch {
  readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  path(name: string): string {
    return path.join(this.directory, name);
  }

  write(name: string, contents: string | Uint8Array): void {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
  }

  read(name: string): Buffer<ArrayBuffer> {
    return fs.readFileSync(this.path(name));
  }

  list(): string[] {
    return fs.readdirSync(this.directory).sort();
  }

  /** Runs xo-wasm here. */
  xo(args: string[], options: Options = {}): Promise<Outcome> {
    return execute(compiler, args, { cwd: this.directory, ...options });
  }

  /** Runs xo here, with a cache of its own. */
  native(args: string[], options: Options = {}): Promise<Outcome> {
    const env = { XO_CACHE_DIR: this.path("cache"), ...options.env };
    return execute(nativeCompiler, args, { cwd: this.directory, ...options, env });
  }

  /** Runs a shell script here, in which `"$XO"` is xo-wasm and `"$NATIVE"` is xo. */
  shell(script: string): Promise<Outcome> {
    const env = { XO: compiler, NATIVE: nativeCompiler, XO_CACHE_DIR: this.path("cache") };
    return execute("bash", ["-o", "pipefail", "-c", script], { cwd: this.directory, env });
  }

  /** Builds `out.wasm`, which must succeed, and gives its bytes. */
  async build(...args: string[]): Promise<Buffer<ArrayBuffer>> {
    await succeed(compiler, ["build", ...args, "-o", "out.wasm"], { cwd: this.directory });
    return this.read("out.wasm");
  }
}

export interface Test {
  name: string;
  body: (scratch: Scratch) => Promise<void>;
  /** Without one, the test is in every run. */
  cell?: Cell;
}

export const tests: Test[] = [];

/** Gives the function that adds tests named `GROUP/NAME`. */
export function group(prefix: string): (name: string, body: Test["body"]) => void {
  return (name, body) => tests.push({ name: `${prefix}/${name}`, body });
}

/** Gives the function that adds tests named `GROUP/CASE WAY`, of which `./dev test` runs only a share. */
export function matrix(prefix: string): (name: string, way: string, body: Test["body"]) => void {
  return (name, way, body) =>
    tests.push({ name: `${prefix}/${name} ${way}`, body, cell: { matrix: prefix, case: name, way } });
}

export function assertStatus(outcome: Outcome, status: Outcome["status"]): void {
  assert.ok(outcome.status === status, `ended with ${outcome.status}, not ${status}\n${outcome.stderr}`);
}

export function assertContains(text: string, part: string): void {
  assert.ok(text.includes(part), `expected ${JSON.stringify(part)} in:\n${text}`);
}

export interface Message {
  severity: string;
  code: string;
  message: string;
  file: string | null;
  line: number | null;
  column: number | null;
}

/** Splits standard error under `--message-format json` into the compiler's messages and what the program added. */
export function splitMessages(stderr: string): { messages: Message[]; rest: string } {
  const [head] = /^(?:\{"code".*\n)*/.exec(stderr) ?? [""];
  const lines = head.split("\n").slice(0, -1);
  return { messages: lines.map((line) => JSON.parse(line) as Message), rest: stderr.slice(head.length) };
}

/** One source file, or a directory of modules whose entry is `main`. */
export interface Case {
  name: string;
  /** Where the compiler runs, so that the paths it prints are short and the same everywhere. */
  cwd: string;
  entry: string;
  firstLine: string;
  /** The path of the file beside the case that has this extension. */
  sibling: (extension: string) => string;
}

const isSource = (file: string): boolean => /\.(gleam|xo)$/.test(file);

export function findCases(folder: string): Case[] {
  const directory = path.join(root, "tests", folder);
  const items = fs.readdirSync(directory, { withFileTypes: true });
  return items
    .filter((item) => item.isDirectory() || isSource(item.name))
    .map((item) => {
      const name = path.parse(item.name).name;
      const cwd = item.isDirectory() ? path.join(directory, item.name) : directory;
      const main = fs.existsSync(path.join(cwd, "main.xo")) ? "main.xo" : "main.gleam";
      const entry = item.isDirectory() ? main : item.name;
      const [firstLine] = fs.readFileSync(path.join(cwd, entry), "utf8").split(/\r?\n/, 1);
      return { name, cwd, entry, firstLine, sibling: (extension) => path.join(directory, name + extension) };
    });
}
