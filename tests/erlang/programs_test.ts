// Each program of programs/ must print what it prints on Erlang. docs/testing.md says how to write one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertStatus, group, matrix, type Scratch } from "../runner/harness.ts";
import { succeed } from "../runner/process.ts";

const PROGRAMS = path.join(import.meta.dirname, "programs");
const SUPPORT = path.join(import.meta.dirname, "support");
const WAYS = ["-O0", "-O0 --gc", "-O0 native", "-O2"];

const printedByErlang = new Map<string, Promise<string>>();

async function runOnErlang(name: string, scratch: Scratch): Promise<string> {
  const sources = [path.join(PROGRAMS, `${name}.erl`), ...fs.globSync(path.join(SUPPORT, "*.erl"))];
  const options = { cwd: scratch.path("erlang"), env: { LC_ALL: "C.UTF-8" } };
  fs.mkdirSync(options.cwd);
  await succeed("erlc", ["-W0", "+no_ssa_opt", "+no_copt", ...sources], options);
  return succeed(
    "erl",
    ["-noshell", "-kernel", "logger_level", "none", "-s", name, "main", "-s", "erlang", "halt"],
    options,
  );
}

async function compare(name: string, way: string, scratch: Scratch): Promise<void> {
  if (!printedByErlang.has(name)) printedByErlang.set(name, runOnErlang(name, scratch));
  const expected = (await printedByErlang.get(name)!).split("\n");
  assert.ok(expected.length > 1, "it prints nothing");
  scratch.write("main.gleam", `@external(erlang, "${name}", "main")\npub fn main() -> Nil\n`);
  const flags = way.split(" ").filter((word) => word !== "native");
  const words = ["run", "--verify", "--check-leaks", ...flags, "-I", PROGRAMS, "-I", SUPPORT, "main.gleam"];
  const outcome = await (way.endsWith("native") ? scratch.native(words) : scratch.xo(words));
  const lines = outcome.stdout.split("\n");
  const differences = expected.flatMap((line, at) =>
    at + 1 < lines.length && line !== lines[at] ? `erl: ${line}\n xo: ${lines[at]}` : [],
  );
  assert.ok(differences.length === 0, `${differences.length} lines differ\n${differences.join("\n")}`);
  assertStatus(outcome, 0);
  assert.equal(outcome.stdout, expected.join("\n"));
}

for (const file of fs.globSync("*.erl", { cwd: PROGRAMS }).sort()) {
  const { name } = path.parse(file);
  group("erlang/programs")(`${name} --vm`, (scratch) => compare(name, "--vm", scratch));
  for (const way of WAYS) matrix("erlang/programs")(name, way, (scratch) => compare(name, way, scratch));
}
