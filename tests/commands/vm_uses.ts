// Uses of the virtual machine, for which every command must print just what `xo` does.
import assert from "node:assert/strict";
import { assertStatus, type Scratch } from "../runner/harness.ts";
import { execute } from "../runner/process.ts";

interface Use {
  name: string;
  words: string[];
  input?: string;
  status: number;
  /** Of both streams. */
  output: RegExp;
}

const FILES = {
  "echo.xo": `import gleam/io
import xo/process
io.println("héllo")
echo process.arguments()
echo process.read_line()
process.exit(7)
`,
  "fails.xo": 'import gleam/io\nfn check(n) { assert n < 2  n }\nio.print("before")\ncheck(2) + 1\n',
  "endless.xo": "fn down(n) { 1 + down(n + 1) }\ndown(0)\n",
  "huge.xo": "import xo/array\narray.new(9_000_000_000_000_000_000, 0)\n",
  "foreign.xo": '@external(c, "m", "cos")\nfn cosine(x: Float) -> Float\necho cosine(0.5)\n',
  "app/gleam.toml": 'name = "app"\n',
  "app/src/app.gleam": "pub fn square(n) { n * n }\n",
  "app/test/app_test.gleam": `import gleam/io
import xo/file
import xo/process
pub fn first_test() { io.print("out ") io.println_error("error") panic }
pub fn second_test() { let assert Ok(_) = file.read("gleam.toml") }
pub fn third_test() { process.exit(3) }
pub fn fourth_test() { assert 1 > 2 }
pub fn fifth_test() { Nil }
`,
};

export const VM_USES: Use[] = [
  {
    name: "arguments, input and an exit status",
    words: ["run", "--vm", "echo.xo", "--", "--first", "é"],
    input: "a line\n",
    status: 7,
    output: /héllo\n.*\["--first", "é"\].*Ok\("a line"\)/s,
  },
  { name: "a failure", words: ["run", "--vm", "fails.xo"], status: 101, output: /^before.*at fails\.check/s },
  { name: "endless recursion", words: ["run", "--vm", "endless.xo"], status: 101, output: /stack overflow/ },
  { name: "no memory", words: ["run", "--vm", "huge.xo"], status: 101, output: /out of memory/ },
  { name: "a foreign function", words: ["run", "--vm", "foreign.xo"], status: 1, output: /unsupported-feature/ },
  { name: "a listing", words: ["ir", "--vm", "fails.xo"], status: 0, output: /fails\.check:/ },
  { name: "tests", words: ["test", "--vm", "app"], status: 1, output: /out error\n.*2 passed, 3 failed\n/s },
  {
    name: "the REPL",
    words: ["repl", "app"],
    input: 'import app\nimport xo/file\napp.square(\n7)\n1 + ""\npanic\nfile.read("app/gleam.toml")\nreturn 3\n',
    status: 3,
    output: /49 : Int\nOk\("name = .*error\[.*panic/s,
  },
  { name: "the REPL at the end of its input", words: ["repl"], input: "1 + 2", status: 0, output: /^3 : Int\n$/ },
];

export async function assertLikeXo(scratch: Scratch, command: string, use: Use): Promise<void> {
  for (const [name, text] of Object.entries(FILES)) scratch.write(name, text);
  const outcome = await execute(command, use.words, { cwd: scratch.directory, input: use.input });
  assertStatus(outcome, use.status);
  assert.match(outcome.stdout + outcome.stderr, use.output);
  assert.deepEqual(outcome, await scratch.native(use.words, { input: use.input }));
}
