// Programs and assertions that several groups of command tests use.
import assert from "node:assert/strict";
import path from "node:path";
import { assertStatus } from "../runner/harness.ts";
import { type Outcome, root } from "../runner/process.ts";

export const HELLO = path.join(root, "examples/hello.gleam");
export const FIB = path.join(root, "examples/fib.gleam");
export const GREETING = "Hello, world!\n";
export const ILL_TYPED = 'pub fn main() {\n  1 + "two"\n}\n';

/** A command whose `main` has this body, and may use gleam/io and whatever else `imports` names. */
export function program(body: string, ...imports: string[]): string {
  return `${["gleam/io", ...imports].map((name) => `import ${name}\n`).join("")}\npub fn main() {\n  ${body}\n}\n`;
}

export function assertPrints(outcome: Outcome, stdout: string): void {
  assert.deepEqual(outcome, { status: 0, stdout, stderr: "" });
}

/** Exactly one diagnostic, an error that matches, and nothing on standard output. */
export function assertOneError(outcome: Outcome, status: number, pattern: RegExp): void {
  assertStatus(outcome, status);
  assert.equal(outcome.stdout, "");
  assert.match(outcome.stderr, /^error\[[a-z0-9-]+\]: /);
  assert.equal(outcome.stderr.match(/^(error|warning)\[/gm)?.length, 1, outcome.stderr);
  assert.match(outcome.stderr, pattern);
}

export function repeat(count: number, item: (index: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(separator);
}

/** A shell command that writes `limited`, which is Node with a flag. */
export const limitedNode = (flag: string) => `printf '#!/bin/sh\\nexec node ${flag} "$@"' >limited && chmod +x limited`;
