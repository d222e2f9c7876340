// With `--html`, a hook of the wrong type is an error at that hook.
import { assertOneError, assertPrints } from "../commands/common.ts";
import { group } from "../runner/harness.ts";

const test = group("embedding/hook types");

const HOOKS = ["fn init() { 0 }", "fn update(n: Int, _: Float) { n }", "fn draw(_: Int) { Nil }"];

/** The line to replace, its text, and the expected and found types. */
const FAULTS: [number, string, string, string][] = [
  [1, "fn init(n: Int) { n }", "fn() -> Int", "fn(Int) -> Int"],
  [1, 'fn init() { "text" }', "fn() -> Int", "fn() -> String"],
  [2, "fn update(n: Int) { n }", "fn(Int, Float) -> Int", "fn(Int) -> Int"],
  [2, "fn update(n) { [n] }", "fn(Int, Float) -> Int", "fn(_) -> List(_)"],
  [2, "fn update(n: Int, _: Int) { n }", "fn(Int, Float) -> Int", "fn(Int, Int) -> Int"],
  [2, "pub const update = 1", "fn(Int, Float) -> Int", "Int"],
  [3, "fn draw(n: Int) { n }", "fn(Int) -> Nil", "fn(Int) -> Int"],
  [3, "fn draw() { Nil }", "fn(Int) -> Nil", "fn() -> Nil"],
];

const literally = (text: string) => text.replace(/[()]/g, "\\$&");

test("the hook that disagrees with the others is blamed", async (scratch) => {
  for (const [line, text, expected, found] of FAULTS) {
    scratch.write("game.gleam", HOOKS.with(line - 1, text).join("\n"));
    const report = `game\\.gleam:${line}:.*expected: ${literally(expected)}\\n\\s*found: ${literally(found)}\\n`;
    assertOneError(await scratch.xo(["build", "--html", "game.gleam"]), 1, new RegExp(report, "s"));
  }
});

test("a game without a state is held to its own shapes, and a plain library to none", async (scratch) => {
  scratch.write("game.xo", "pub fn init() { Nil }\npub fn update(_: Int) { Nil }\npub fn draw() { Nil }");
  assertOneError(await scratch.xo(["build", "--html", "game.xo"]), 1, /game\.xo:2:.*expected: fn\(Float\) -> Nil/s);
  assertPrints(await scratch.xo(["build", "--js", "game.xo"]), "");
});
