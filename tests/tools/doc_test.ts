import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "../browser/chromium.ts";
import { shows } from "../browser/playground.ts";
import { assertOneError, assertPrints } from "../commands/common.ts";
import { group, type Scratch } from "../runner/harness.ts";
import { compiler, execute } from "../runner/process.ts";
import { buildWeb, COMMAND } from "../web/support.ts";

const test = group("doc");

const ATTACK = '<img src=x onerror="window.ran=1"></script> [link](javascript:window.ran=1)';

const FILES = {
  "gleam.toml": 'name = "zoo"\nversion = "2.1.0"\n',
  "README.md": "# The zoo\r\n\r\n| Animal |\r\n|---|\r\n| Owl |\r\n",
  "src/zoo.gleam": `import zoo/pen.{type Pen}

/// Counts the *nocturnal* ones. ${ATTACK}
@deprecated("Use <b>tally</b>")
pub fn count(pens: List(Pen), // all of them
  since hour) {
  hidden(pens) + hour
}

fn hidden(_) {
  1
}

@internal
pub fn unlisted() {
  Nil
}
`,
  "src/zoo/pen.xo":
    "//// Where animals live.\n\npub type Pen {\n  /// Has a roof.\n  Aviary(height: Float)\n  Pond\n}\n\npub opaque type Key {\n  Secret\n}\n\npub trait Feed(a) {\n  /// Twice a day.\n  fn feed(animal: a) -> Nil\n}\n",
  "src/zoo/internal/keeper.gleam": "pub const name = 1\n",
  "test/zoo_test.gleam": "pub const name = 1\n",
};

function writeProject(scratch: Scratch): void {
  for (const [name, text] of Object.entries(FILES)) scratch.write(name, text);
}

for (const [name, tool] of Object.entries({ "xo-wasm": compiler, "the npm package": COMMAND })) {
  test(`a site from ${name} can be read and searched from the disk`, async (scratch) => {
    if (tool === COMMAND) await buildWeb();
    writeProject(scratch);
    assertPrints(await execute(tool, ["doc"], { cwd: scratch.directory }), "build/doc/index.html\n");
    await using browser = await launch();
    const page = await browser.newPage();
    await page.goto(pathToFileURL(scratch.path("build/doc/index.html")).href);
    await shows(page.locator("h1, td, dt, dd p"), "The zoo\nOwl\nzoo\nzoo/pen\nWhere animals live.");

    await page.keyboard.type("/nocturnal");
    await shows(page.locator("#results a"), "zoo.count");
    await page.keyboard.press("Enter");
    await shows(page.locator("main pre"), "pub fn count(pens: List(Pen), since hour: Int) -> Int");
    await shows(
      page.locator("main p"),
      /^Deprecated\. Use <b>tally<\/b>\nCounts the nocturnal ones\. <img src=x .*<\/script> /,
    );
    assert.equal(await page.locator('img, [href^="javascript"]').count(), 0);

    await page.locator("pre a").click();
    await shows(
      page.locator("h1, h3, main p"),
      "zoo/pen\nWhere animals live.\nPen\nHas a roof.\nKey\nFeed\nTwice a day.",
    );
    assert.doesNotMatch(await page.content(), /Secret/);
    assert.equal(await page.evaluate("window.ran"), undefined);
  });
}

test("the page of a module that is gone is removed, and a user's file is kept", async (scratch) => {
  writeProject(scratch);
  scratch.write("src/index.gleam", "pub const one = 1\n");
  scratch.write("site/modules/mine.html", "mine");
  const pages = () =>
    fs
      .globSync("**/*.html", { cwd: scratch.path("site") })
      .sort()
      .join(" ");
  await scratch.native(["doc", "-o", "site"]);
  assert.equal(pages(), "index.html modules/index.html modules/mine.html modules/zoo.html modules/zoo/pen.html");
  fs.rmSync(scratch.path("src/index.gleam"));
  await scratch.native(["doc", "-o", "site"]);
  assert.equal(pages(), "index.html modules/mine.html modules/zoo.html modules/zoo/pen.html");
  scratch.write("site/index.html", "mine");
  assertOneError(await scratch.xo(["doc", "-o", "site"]), 1, /would replace `site\/index\.html`/);
});

test("a project with an error gets no site", async (scratch) => {
  scratch.write("wrong.gleam", 'pub const one: Int = "1"\n');
  assertOneError(await scratch.xo(["doc", "wrong.gleam"]), 1, /type-mismatch/);
  assert.deepEqual(scratch.list(), ["wrong.gleam"]);
});

test("each link of the standard library's site leads somewhere", async (scratch) => {
  assertPrints(await scratch.xo(["doc", "--standard", "-o", "."]), "./index.html\n");
  const pages = new Map(
    fs.globSync("**/*.html", { cwd: scratch.directory }).map((name) => [name, scratch.read(name).toString()]),
  );
  assert.match(pages.get("modules/xo/array.html")!, /id="push"/);
  for (const [name, html] of pages) {
    for (const [link, file, anchor] of html.matchAll(/<a href="(?!https?:)([^"#]*)(?:#([^"]*))?"/g)) {
      const target = pages.get(file ? path.join(path.dirname(name), file) : name);
      assert.ok(target?.includes(anchor ? `id="${anchor}"` : "<main>"), `${name}: ${link}`);
    }
  }
});
