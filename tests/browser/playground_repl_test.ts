import assert from "node:assert/strict";
import { group } from "../runner/harness.ts";
import { Playground, shows } from "./playground.ts";

const test = group("playground/repl");

const FILES = { "main.gleam": "pub fn main() { Nil }", "shapes.xo": "pub fn square(n) { n * n }\n" };

async function promptOf(playground: Playground) {
  await playground.tab("REPL").click();
  const field = playground.page.getByRole("textbox", { name: "Entry" });
  const ends = (expected: RegExp) => shows(playground.lines("transcript"), expected);
  const enter = async (text: string, expected: RegExp) => {
    await field.pressSequentially(text);
    await field.press("Enter");
    await ends(expected);
  };
  return { field, ends, enter };
}

test("keeps bindings past errors and failures, and imports the project's files", async () => {
  await using playground = await Playground.with(FILES);
  const { enter } = await promptOf(playground);
  await enter("let side = 3 + 4", /^› let side = 3 \+ 4\nside = 7 : Int\n$/);
  await enter('side + "<b>"', /error\[.*\n.*entry-2\.xo:1:8/);
  await enter('panic as "no"', /entry-3\.xo:1: panic: no/);
  await enter("import gleam/io import shapes", /import shapes\n$/);
  await enter('io.print("é") shapes.square(side)', /\né\n49 : Int\n$/);
  await enter(":type shapes.square", /\nfn\(Int\) -> Int\n$/);
  await playground.button("Restart").click();
  await enter("side", /^› side\nerror\[/);
});

test("takes several lines, completes, and has a history", async () => {
  await using playground = await Playground.with(FILES);
  const { field, ends, enter } = await promptOf(playground);
  await field.pressSequentially("fn double(n) {");
  await field.press("Enter");
  await shows(playground.lines("entry"), "fn double(n) {\n  ");
  await enter("n * 2 }", /^› fn double\(n\) \{\n {4}n \* 2 \}\ndouble : fn\(Int\) -> Int\n$/);
  await field.pressSequentially("dou");
  await field.press("Tab");
  await shows(playground.page.getByRole("option"), "double");
  await field.press("Tab");
  await enter("(21)", /› double\(21\)\n42 : Int\n$/);
  await field.press("ArrowUp");
  await shows(playground.lines("entry"), "double(21)");
  await enter(" + 1", /\n43 : Int\n$/);
  await enter(":quit", /Ended with status 0/);
  await field.press("Enter");
  await ends(/› \n$/);
});

test("Stop ends an endless entry, however much it prints", async () => {
  await using playground = await Playground.with(FILES);
  const { ends, enter } = await promptOf(playground);
  await playground.reaches("Finished");
  await enter("import gleam/io", /io\n$/);
  await enter('loop { io.println("again") }', /again\nagain\n/);
  await playground.button("Stop").click();
  await ends(/Stopped\. This is a new session/);
  await enter("1 + 1", /\n2 : Int\n$/);
  assert.ok(await playground.button("Stop").isDisabled());
});

test("answers from the open project's files as they now are", async () => {
  await using playground = await Playground.with(FILES);
  const { ends, enter } = await promptOf(playground);
  await enter("import shapes let side = 3", /side = 3 : Int\n$/);
  await enter("shapes.square(side)", /\n9 : Int\n$/);
  await playground.tab("shapes.xo").click();
  await playground.write("pub fn square(n) { n * 100 }");
  await enter("shapes.square(side)", /shapes\.xo changed.*\n.*\n300 : Int\n$/);

  await playground.visit({ ...FILES, "shapes.xo": "pub fn square(n) { 0 - n }" });
  await ends(/^$/);
  await enter("import shapes shapes.square(3)", /\n-3 : Int\n$/);
  await enter("import absent", /hint: add a file `absent\.gleam` to the project\n$/);
});

test("shows the end of a long value, and all that an endless entry printed", async () => {
  await using playground = await Playground.with(FILES);
  const { enter } = await promptOf(playground);
  await enter('import gleam/string string.repeat("x", 300_000) <> "END"', /xEND" : String\n$/);
  await playground.page.locator("#repl").getByText("Only the end of the output is kept.").waitFor();
  await enter('for n in 1..5000 { echo n } echo "DONE" loop { }', /\n5000\n.*\n"DONE"\n$/);
});
