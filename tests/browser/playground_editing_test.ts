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
  await shows(page.locator("#problems"), /there is no module words/);
  const name = async (text: string) => {
    await page.getByLabel("File name").fill(text);
    await page.keyboard.press("Enter");
  };
  await playground.button("New file").click();
  for (const bad of ["words", "<img>.xo", "main.xo"]) {
    await name(bad);
    assert.notEqual(
      await page.getByLabel("File name").evaluate((input: HTMLInputElement) => input.validationMessage),
      "",
    );
  }
  await name("other.xo");
  await playground.tab("other.xo").waitFor();
  await playground.write("pub fn greet(_) { missing }");
  await shows(page.locator("#problems .place"), "main.gleam:2\nother.xo:1");
  await playground.write(FILES["words.xo"]);
  await playground.button("Rename file").click();
  await name("words.xo");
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
  const source = "pub fn triple(number: Int) {\n  number * 3\n}\n";
  await using playground = await Playground.with({ "main.gleam": source });
  const { page } = playground;
  await playground.prints(/it exports triple/);
  await shows(page.locator("footer"), /[\d,]+ bytes\s*compiled in [\d.]+ ms\s*parsecheckCoreMIRwasm\s*$/);
  const tools = () =>
    ["binaryen", "wabt"].filter((tool) => playground.fetched.some((address) => address.includes(tool)));
  const listings = { "Typed AST": /number.* Int/, Core: /fn main\.triple/, MIR: /checked_multiply\(%0, 3/ };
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
  await shows(playground.lines("listing"), /i64\.const 3\n/);
  await playground.write(source.replace("3", "77"));
  await shows(playground.lines("listing"), /i64\.const 77\n/);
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
});
