import assert from "node:assert/strict";
import { program } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { eventually, Playground, shows } from "./playground.ts";

const test = group("playground/editing");

const FILES = {
  "main.gleam": program('io.println(words.greet("you"))', "words"),
  "words.xo":
    '/// Is <b>polite</b>, with `code`.\npub fn greet(name) {\n  if name == "" { return "?" }\n  "hello " <> name\n}\n',
};

test("highlights both languages", async () => {
  await using playground = await Playground.with(FILES);
  await shows(playground.editor.locator(".keyword"), "import\nimport\npub\nfn");
  await playground.tab("words.xo").click();
  await shows(playground.editor.locator(".keyword"), "pub\nfn\nif\nreturn");
  const colour = (kind: string) =>
    playground.editor
      .locator(kind)
      .first()
      .evaluate((token) => getComputedStyle(token).color);
  assert.equal(new Set(await Promise.all([".keyword", ".string", ".comment"].map(colour))).size, 3);

  await playground.write(
    "pub trait A(a) {} impl A(b) where m.A(b) {} effect E {} handle { loop { break } } with E {}\n" +
      "for n in 1..2 { let mut m = loop(with: handle, in: a.return, effect) while m { continue } }",
  );
  const words = "pub trait impl where effect handle loop break with for in let mut while continue";
  await shows(playground.editor.locator(".keyword"), words.replaceAll(" ", "\n"));
});

test("adds, renames and deletes files", async () => {
  await using playground = await Playground.with({ "main.gleam": FILES["main.gleam"] });
  const { page } = playground;
  await shows(page.locator("#problems"), /there is no module words.*Hint: add a file words\.gleam to the project/s);
  await playground.button("New file").click();
  for (const bad of [
    "words",
    "<img>.xo",
    "main.xo",
    "type.gleam",
    "a/if/b.xo",
    "gleam/io.gleam",
    "gleam/list.gleam",
    "xo/game.xo",
    "gleam.xo",
  ]) {
    await playground.name(bad);
    assert.notEqual(
      await page.getByLabel("File name").evaluate((input: HTMLInputElement) => input.validationMessage),
      "",
    );
  }
  await playground.name("other.xo");
  await playground.tab("other.xo").waitFor();
  await playground.write("pub fn greet(_) { missing }");
  await shows(page.locator("#problems .place"), "main.gleam:2\nother.xo:1");
  await playground.write(FILES["words.xo"]);
  await playground.button("Rename file").click();
  await playground.name("words.xo");
  await playground.prints("hello you\n");
  page.once("dialog", (dialog) => void dialog.accept());
  await playground.button("Delete file").click();
  await shows(page.locator("#files button"), "main.gleam");
  await playground.reaches("Errors");
});

test("marks errors and warnings as they are typed", async () => {
  await using playground = await Playground.with({ "main.gleam": program('io.println("fine")') });
  const { page } = playground;
  await playground.prints("fine\n");
  await playground.write(program('let unused = "😀" io.println(42)'));
  await shows(page.locator(".cm-lintRange-error"), "42");
  await page.locator(".cm-lintRange-error").hover();
  await shows(page.locator(".cm-diagnostic-error"), /String/);
  await page.locator("#problems .error button").click();
  await page.keyboard.type('"mended"');
  await playground.prints("mended\n");
  await shows(page.locator(".cm-lintRange-warning"), "unused");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

test("hovers, and goes to definitions", async () => {
  await using playground = await Playground.with(FILES);
  const { page } = playground;
  const word = (text: string) => playground.editor.getByText(text, { exact: true });
  await playground.reaches("Finished");
  await word("greet").hover();
  await shows(page.locator(".card > :not(button)"), "fn greet(name: String) -> String\nIs <b>polite</b>, with code.");
  await word("greet").click({ modifiers: ["Control"] });
  await shows(page.locator("#files [aria-selected=true]"), "words.xo");
  assert.equal(await page.evaluate(() => String(getSelection())), "greet");

  await playground.tab("main.gleam").click();
  await word("println").click();
  await page.keyboard.press("F12");
  await shows(page.locator("#files [aria-selected=true]"), "gleam/io.gleam");
  await page.keyboard.type("read-only");
  await page.keyboard.press("Control+i");
  await shows(page.locator(".card pre"), /^fn println\(/);
  await page.keyboard.press("Escape");
  await shows(page.locator(".card"), "");
});

test("explains traits and effects, and reports a constant that cannot be computed", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  await playground.choose("Effects");
  await playground.prints(/turns with sixes/);
  await playground.editor.getByText("Dice", { exact: true }).nth(1).hover();
  await shows(page.locator(".card pre"), "effect Dice {\n  fn roll() -> Int\n}");
  await shows(page.locator(".card .keyword"), "effect\nfn");
  await playground.write("trait Size(a) { fn size(it: a) -> Int }\n");
  await page.keyboard.type("impl S");
  await shows(page.locator(".cm-completionLabel"), "Size");
  await playground.write('fn broken() -> Int { panic as "early" }\nconst n = broken()\necho n');
  await shows(page.locator("#problems .error"), /the constant n .*early/s);
});

test("completes", async () => {
  await using playground = await Playground.with({ ...FILES, "main.gleam": "import gleam/io\nimport words\n" });
  const { page } = playground;
  const complete = async (typed: string, offered: string) => {
    await page.keyboard.type(typed);
    await shows(page.locator("[role=option][aria-selected] .cm-completionLabel"), offered);
    // A list that has only just opened ignores keys.
    await page.locator("[role=option][aria-selected]").click();
  };
  await playground.editor.press("Control+End");
  await page.keyboard.type('pub fn main() {\nlet visitor = "me"\n');
  await complete("io.printl", "println");
  await complete("(words.", "greet");
  await complete("(vis", "visitor");
  await playground.prints("hello me\n");
  await shows(
    playground.lines("editor"),
    /\{\n {2}let visitor = "me"\n {2}io\.println\(words\.greet\(visitor\)\)\n\}$/,
  );
});

test("shows each stage, at each level", async () => {
  const source = "pub fn triple(number: Float) {\n  number *. 3.0\n}\n";
  await using playground = await Playground.with({ "main.gleam": source });
  const { page } = playground;
  await playground.prints(/it exports triple/);
  await shows(page.locator("footer"), /[\d,]+ bytes\s*compiled in [\d.]+ ms\s*parsecheckCoreMIRwasm\s*$/);
  const tools = () =>
    ["binaryen", "wabt"].filter((tool) => playground.fetched.some((address) => address.includes(tool)));
  const listings = {
    "Typed AST": /number.* Float/,
    Core: /fn main\.triple/,
    MIR: /fn main\.triple\(%0: Float\)/,
  };
  for (const [name, expected] of Object.entries(listings)) {
    await playground.tab(name).click();
    await shows(playground.lines("listing"), expected);
  }
  // Nor does WasmGC need a tool.
  await page.getByRole("radio", { name: "GC" }).check();
  await shows(page.locator("#size"), /bytes/);
  await page.getByRole("radio", { name: "Linear" }).check();
  assert.deepEqual(tools(), []);
  await playground.tab("WAT").click();
  await shows(playground.lines("listing"), /f64\.const .*=3;/);
  await playground.write(source.replace("3", "77"));
  await shows(playground.lines("listing"), /f64\.const .*=77;/);
  assert.deepEqual(tools(), ["wabt"]);

  const size = async () => Number((await page.locator("#size b").textContent())!.replaceAll(",", ""));
  const unoptimised = await size();
  await page.getByRole("radio", { name: "Oz" }).check();
  await eventually(async () => assert.ok((await size()) < unoptimised));
  assert.deepEqual(tools(), ["binaryen", "wabt"]);

  await playground.write("pub fn pair(number: Int) {\n  [number, number]\n}\n");
  await page.getByRole("radio", { name: "GC" }).check();
  await shows(playground.lines("listing"), /\(ref null /);
  // Only the lines in sight are in the page.
  await eventually(async () => {
    await page.locator("#listing .cm-scroller").evaluate((scroller) => scroller.scrollBy(0, 100));
    assert.match((await playground.lines("listing").allTextContents()).join("\n"), /struct\.new/);
  });
});

test("a listing follows the cursor", async () => {
  await using playground = await Playground.with({
    "main.gleam": program('io.println(words.greet("you"))', "words"),
    "words.gleam": 'pub fn unused() {\n  1\n}\n\npub fn greet(name) {\n  "hello " <> name\n}\n',
  });
  const { page } = playground;
  const marked = page.locator("#listing .cm-activeLine");
  await playground.tab("Typed AST").click();
  await playground.editor.getByText("println").click();
  await shows(marked, /fn main\(/);
  await playground.tab("words.gleam").click();
  await playground.editor.getByText('"hello "').click();
  await shows(marked, /fn greet\(/);
  for (const name of ["Core", "MIR", "WAT"]) {
    await playground.tab(name).click();
    await shows(page.locator("#stage:not([aria-busy]) .cm-activeLine"), /words\.greet/);
  }
  await playground.editor.getByText("unused").click();
  await shows(page.locator("#stage-caption"), /unused was inlined, or is never reached/);
  await page.getByRole("radio", { name: "O2" }).check();
  await playground.tab("main.gleam").click();
  await shows(page.locator("#stage-caption"), /main is now part of start/);
  await shows(marked, /func \$start/);
});

test("Enter ends the line when a word is whole, and completes one that is begun", async () => {
  await using playground = await Playground.with({ "main.xo": "" });
  const { page } = playground;
  await playground.reaches("Library");
  await playground.editor.click();
  for (const line of [
    "import gleam/list",
    "import gleam/int",
    "let total = 1 let sum = total",
    "let size = list.len",
  ]) {
    await page.keyboard.type(line);
    await page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").waitFor();
    // A list that has only just opened ignores keys.
    await page.waitForTimeout(200);
    await page.keyboard.press("Enter");
  }
  await shows(
    playground.lines("editor"),
    "import gleam/list\nimport gleam/int\nlet total = 1 let sum = total\nlet size = list.length",
  );
  // After a syntax error, only the keywords that start with this name are offered.
  await playground.write("fn f() {\n  let broken\n  let a = 1\n  let b = ");
  await page.keyboard.type("a");
  await page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").waitFor();
  await page.waitForTimeout(200);
  await page.keyboard.press("Enter");
  await shows(playground.lines("editor"), /let b = a\n *$/);
});

test("errors leave the line being typed in sight, and a renamed file keeps its history", async () => {
  await using playground = await Playground.with({ "main.gleam": `${"\n".repeat(80)}pub fn main() { 1 }` });
  const { page } = playground;
  await playground.reaches("Finished");
  await playground.editor.press("Control+End");
  await page.keyboard.insertText(" fn a() { b } fn c() { d }");
  await shows(page.locator("#problems .error .place"), "main.gleam:81\nmain.gleam:81");
  await eventually(async () => {
    const [line, list] = await Promise.all(
      ["#editor .cm-activeLine", "#problems"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(line!.y + line!.height <= list!.y + 1);
  });
  await playground.button("Rename file").click();
  await playground.name("other.gleam");
  await page.getByRole("textbox", { name: "other.gleam" }).press("Control+z");
  await shows(page.locator("#editor .cm-activeLine"), "pub fn main() { 1 }");
});

test("shows the errors of files that nothing imports, and F8 goes through them all", async () => {
  await using playground = await Playground.with({
    "main.gleam": "pub fn main(argument: Int) { argument }",
    "a.gleam": "pub fn a() { first }\npub fn b() { second }",
    "b.gleam": "pub fn c() { third }",
  });
  const { page } = playground;
  await shows(page.locator("#problems .place"), "main.gleam:1\na.gleam:1\na.gleam:2\nb.gleam:1");
  await shows(page.locator("#problems small").first(), "Hint: remove the parameters");
  await playground.editor.press("Control+End");
  for (const [key, word] of [
    ["F8", "first"],
    ["F8", "second"],
    ["F8", "third"],
    ["F8", "main"],
    ["Shift+F8", "third"],
  ]) {
    await page.keyboard.press(key);
    await eventually(async () => assert.match(await page.evaluate(() => String(getSelection())), new RegExp(word)));
  }
  await playground.tab("a.gleam").click();
  await playground.write("pub const mended = 1");
  await shows(page.locator("#problems .place"), "main.gleam:1\nb.gleam:1");
});

test("a part of the compiler that fails to load is reported, until it loads", async () => {
  await using playground = await Playground.with({ "main.gleam": "pub fn main() { 1 }" });
  const { page } = playground;
  await playground.tab("Core").click();
  await shows(playground.lines("listing"), /fn main\.main/);
  await page.context().route(/wabt|binaryen/, (route) => route.abort());
  await playground.tab("WAT").click();
  await shows(page.locator("#stage-caption"), /^WAT could not be shown/);
  await shows(playground.lines("listing"), "");
  await page.getByRole("radio", { name: "O1" }).check();
  await playground.notifies(/^The compiler failed/);
  await page.context().unrouteAll();
  await page.getByRole("radio", { name: "O0" }).check();
  await playground.notifies("");
  await shows(playground.lines("listing"), /\(func /);
});

test("formats the file that is shown, as an edit that can be undone", async () => {
  await using playground = await Playground.with({ "main.xo": "echo [1,2]" });
  await playground.button("Format").click();
  await shows(playground.lines("editor"), "echo [1, 2]\n");
  await playground.editor.press("Control+z");
  await shows(playground.lines("editor"), "echo [1,2]");
  await playground.write("echo [1,");
  await playground.editor.press("Shift+Alt+F");
  await playground.notifies(/^main\.xo was left as it is: expected/);
});

test("opens the reference of the library", async () => {
  await using playground = await Playground.open();
  const opened = playground.page.waitForEvent("popup");
  await playground.button("Library reference").click();
  const reference = await opened;
  await reference.locator("dt").getByText("xo/array").click();
  await shows(reference.locator("#empty pre"), "pub fn empty() -> Array(a)");
});

test("searches, with code that it fetches at the first key", async () => {
  await using playground = await Playground.with({ "main.xo": "let needle = 1\necho needle" });
  const { page } = playground;
  await page.locator(".cm-content").first().click();
  await page.keyboard.press("Control+f");
  await page.locator(".cm-search input[name=search]").pressSequentially("needle");
  await page.locator(".cm-searchMatch").nth(1).waitFor();
  await page.keyboard.press("Escape");
  await page.locator(".cm-search").waitFor({ state: "detached" });
});
