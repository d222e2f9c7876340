import assert from "node:assert/strict";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";

const test = group("distribution/completions");

const CASES = [
  ["xo-wasm bu", "build"],
  ["xo-wasm build --small", "--small-stack"],
  ["xo-wasm ir --stage co", "core counted"],
  ["xo-wasm completions f", "fish"],
  ["xo-wasm re", "repl"],
  ["xo-wasm test --vm", "--vm"],
  ["xo re", "repl"],
  ["xo run --ji", "--jit"],
];

async function assertCompletes(scratch: Scratch, complete: (tool: string, line: string) => string): Promise<void> {
  for (const [line, expected] of CASES) {
    const [tool] = line.split(" ");
    const outcome = await scratch.shell(`PATH=$(dirname "$XO"):$PATH; ${complete(tool, line)}`);
    assertStatus(outcome, 0);
    assert.equal(outcome.stdout.trim().split(/\s+/).join(" "), expected);
  }
}

test("bash", (scratch) =>
  assertCompletes(
    scratch,
    (tool, line) => `source <(${tool} completions bash); COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      $(complete -p ${tool} | cut -d' ' -f5); echo "\${COMPREPLY[@]}"`,
  ));

test("fish", (scratch) =>
  assertCompletes(
    scratch,
    (tool, line) =>
      `HOME=$PWD fish --no-config -c '${tool} completions fish | source; complete -C "${line}"' | cut -f1`,
  ));

// zsh runs the script for bash, through its own emulation of `complete` and `compgen`, and leaves it to `compadd` to pick
// the words that fit.
test("zsh", (scratch) =>
  assertCompletes(
    scratch,
    (tool, line) =>
      `HOME=$PWD zsh -fc 'autoload -Uz compinit && compinit -uD; source <(${tool} completions zsh)
        compadd() { print -r -- \${(M)@[\${@[(I)-]}+1,-1]:#$words[-1]*} }; _default() {}
        words=(${line}); CURRENT=$#words; eval $_comps[${tool}]'`,
  ));
