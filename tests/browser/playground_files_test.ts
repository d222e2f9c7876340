// Files that are downloaded from the page, and dropped onto it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { assertPrints, program } from "../commands/common.ts";
import { group, type Scratch } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { serve } from "./chromium.ts";
import { eventually, Playground, shows } from "./playground.ts";

const test = group("playground/files");

const GAME = `import xo/game
pub fn init() { 0 }
pub fn update(n: Int, _: Float) {
  case game.was_pressed(game.Space) { True -> game.sound("sounds/hit.wav", 1.0) False -> Nil }
  n
}
pub fn draw(_: Int) { game.sprite("wall.svg", 0.0, 0.0, 800.0, 600.0) }
`;
const wall = (colour: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="${colour}"/></svg>`;

/** Of 8-bit samples, at 8,000 a second. */
function silence(samples: number): Buffer {
  const wav = Buffer.alloc(44 + samples, 128);
  wav.write("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data", "latin1");
  wav.writeUInt32LE(36 + samples, 4);
  wav.writeUInt32LE(samples, 40);
  return wav;
}

function writeAll(scratch: Scratch, files: Record<string, string | Uint8Array>): void {
  for (const [name, contents] of Object.entries(files)) scratch.write(name, contents);
}

function zipOf(files: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
}

const paints = (playground: Playground, colour: number[]) =>
  eventually(async () => assert.deepEqual(await playground.colour(), colour));

test("downloads the module, and its bindings", async (scratch) => {
  const source = program('io.println("saved")');
  await using playground = await Playground.with({ "app.gleam": source });
  await playground.reaches("Finished");
  assert.equal(await playground.download(scratch, /^Module One/), "app.wasm");
  scratch.write("app.gleam", source);
  assert.deepEqual(scratch.read("app.wasm"), await scratch.build("app.gleam"));
  assertPrints(await scratch.xo(["run", "app.wasm"]), "saved\n");

  await playground.write('pub fn greet(name: String) { "hi " <> name }');
  assert.equal(await playground.download(scratch, /^Module and bindings/), "app.zip");
  const script = 'console.log((await (await import("./app.mjs")).default()).greet("you"))';
  assert.equal(await succeed(process.execPath, ["--eval", script], { cwd: scratch.directory }), "hi you\n");
});

test("downloads the program as source in other languages", async (scratch) => {
  const source = program('io.println("saved")');
  await using playground = await Playground.with({ "app.gleam": source }, { memory: "gc" });
  await playground.reaches("Finished");
  assert.equal(await playground.download(scratch, /^JavaScript/), "app-js.zip");
  assert.equal(await succeed(process.execPath, ["app-js/app.mjs"], { cwd: scratch.directory }), "saved\n");
  scratch.write("app.gleam", source);
  for (const [title, language, file] of [
    ["C For", "c", "app.c"],
    ["Rust", "rust", "app.rs"],
    ["OCaml", "ocaml", "app.ml"],
  ]) {
    assert.equal(await playground.download(scratch, new RegExp(`^${title}`)), file);
    assertPrints(await scratch.xo(["build", "--emit", language, "app.gleam", "-o", `own/${file}`]), "");
    assert.equal(scratch.read(file).toString(), scratch.read(`own/${file}`).toString());
  }
});

test("downloads a game as a page", async (scratch) => {
  const source = fs.readFileSync(path.join(root, "playground/examples/bounce/main.gleam"), "utf8");
  await using playground = await Playground.with({ "bounce.gleam": source });
  await playground.reaches("Playing");
  await playground.download(scratch, /^Game as a page/);
  await using site = await serve(scratch.path("bounce"));
  await using page = await playground.page.context().browser()!.newPage();
  await page.goto(site.url);
  const corner = () =>
    page
      .locator("canvas")
      .evaluate((canvas: HTMLCanvasElement) => [...canvas.getContext("2d")!.getImageData(0, 0, 1, 1).data]);
  await eventually(async () => assert.deepEqual(await corner(), [0x1b, 0x17, 0x33, 255]));
});

test("a renamed entry whose main is not called says so, and can be made a command again", async (scratch) => {
  await using playground = await Playground.open();
  await playground.choose("Hello, world");
  await playground.prints("Hello, world!\n");
  await playground.button("Rename file").click();
  await playground.name("main.xo");
  await playground.reaches("Library");
  await playground.prints(/call `main\(\)` at its end/);
  await playground.button("Call main").click();
  await playground.prints("Hello, world!\n");
  await playground.notifies("");
  assertPrints(await scratch.xo(["run", await playground.download(scratch, /^Module One/)]), "Hello, world!\n");
  await playground.write("pub fn main() { todo }");
  await playground.notifies(/Nothing calls main/);
});

test("a project downloads as one that xo-wasm builds, and opens again", async (scratch) => {
  const files = {
    "app/start.gleam": program("io.println(near.word <> text.word)", "near", "lib/text"),
    "app/near.xo": 'pub const word = "é"',
    "lib/text.gleam": 'pub const word = "!"',
  };
  await using playground = await Playground.with(files, { title: 'My "App"', memory: "gc" });
  const { page } = playground;
  await playground.prints("é!\n");
  const zip = await playground.download(scratch, /^Project/);
  assertPrints(await scratch.xo(["run", "my_app"]), "é!\n");

  await playground.choose("Hello, world");
  await playground.drop(scratch.path(zip));
  await shows(page.locator("#project-title"), 'My "App"');
  await shows(page.locator("#files button"), "start.gleam\nnear.xo\nlib/text.gleam");
  await playground.prints("é!\n");
  assert.ok(await page.getByRole("radio", { name: "GC" }).isChecked());
});

test("a dropped game has its images and sounds, and keeps them everywhere", async (scratch) => {
  const sound = silence(4000);
  writeAll(scratch, {
    "Wall Game/main.gleam": GAME,
    "Wall Game/assets/wall.svg": wall("#f00"),
    "Wall Game/assets/sounds/hit.wav": sound,
    "Wall Game/.git/junk.gleam": "",
    "wall.svg": wall("#00f"),
  });
  await using playground = await Playground.open();
  const { page } = playground;
  await playground.reaches("Finished");
  await page.evaluate(() => {
    AudioBufferSourceNode.prototype.start = function () {
      document.body.dataset.played = this.buffer!.duration.toFixed(1);
    };
  });
  await playground.drop(scratch.path("Wall Game"));
  await paints(playground, [255, 0, 0]);
  await page.getByRole("application").press("Space");
  await page.locator("body[data-played='0.5']").waitFor();
  await playground.drop(scratch.path("wall.svg"));
  await paints(playground, [0, 0, 255]);
  await page.reload();
  await paints(playground, [0, 0, 255]);

  assert.equal(await playground.download(scratch, /^Game as a page/), "wall_game.zip");
  assert.match(scratch.read("wall_game/index.html").toString(), /<title>Wall Game</);
  assert.deepEqual(scratch.read("wall_game/assets/sounds/hit.wav"), sound);
  fs.rmSync(scratch.path("wall_game"), { recursive: true });
  await playground.download(scratch, /^Project/);
  assertPrints(await scratch.xo(["build", "--html", "wall_game", "-o", "site"]), "");
  assert.equal(scratch.read("site/assets/wall.svg").toString(), wall("#00f"));

  await playground.button("Share").click();
  await page.locator("#share-dialog").waitFor();
  const link = await page.getByLabel("Link").inputValue();
  await playground.button("Close").click();
  await playground.button("Images and sounds").click();
  page.once("dialog", (dialog) => void dialog.accept());
  await playground.button("Delete wall.svg").click();
  await playground.prints(/^The image assets\/wall\.svg is missing/);
  await page.goto(link);
  await paints(playground, [0, 0, 255]);

  // Noise does not compress.
  scratch.write(
    "large.png",
    Buffer.concat(Array.from({ length: 100 }, () => crypto.getRandomValues(Buffer.alloc(65536)))),
  );
  await playground.drop(scratch.path("large.png"));
  await shows(page.locator("#asset-count"), "3");
  await playground.button("Share").click();
  await page.getByText("too large for a link").waitFor();
  await playground.notifies("");
});

test("opens a Gleam project, and says what it leaves out", async (scratch) => {
  writeAll(scratch, {
    "tally/gleam.toml": '\uFEFFname = "tally"\r\n',
    "tally/src/main.gleam": 'pub const word = "counted"',
    "tally/src/tally.gleam": `\uFEFF${program("io.println(main.word)", "main").replaceAll("\n", "\r\n")}`,
    "tally/test/tally_test.gleam": "",
    "tally/build/packages/other/src/other.gleam": "",
    "Hello-There.xo": 'echo "alone"',
  });
  await using playground = await Playground.open();
  const { page } = playground;
  async function choose(name: string, file: string): Promise<void> {
    await playground.button(/^Examples and your work/).click();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), playground.button(name).click()]);
    await chooser.setFiles(scratch.path(file));
  }
  await choose("Open folder", "tally");
  await playground.prints("counted\n");
  await shows(page.locator("#files button"), "tally.gleam\nmain.gleam");
  await playground.notifies(/^Left out.*: test\/tally_test\.gleam\.$/);
  await choose("Open files", "Hello-There.xo");
  await playground.prints(/^hello_there\.xo:1/);
  await playground.notifies("");
});

test("files that cannot be opened are refused by name, and change nothing", async (scratch) => {
  const many = Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`m${index}.gleam`, ""]));
  const faults: [string, string | Uint8Array, RegExp][] = [
    ["torn.zip", zipOf({ "main.gleam": GAME }).subarray(0, 90), /torn\.zip is damaged/],
    ["notes.txt", "hello", /no \.gleam or \.xo file/],
    ["latin.gleam", Buffer.from("// é", "latin1"), /latin\.gleam is not UTF-8/],
    ["config.zip", zipOf({ "gleam.toml": "name = ", "src/a.gleam": "" }), /gleam\.toml is not valid TOML, at line 1/],
    ["many.zip", zipOf(many), /at most 200 source files/],
    ["large.zip", zipOf({ "main.gleam": " ".repeat(5 << 20) }), /at most 4 MB of source/],
  ];
  await using playground = await Playground.with({ "main.xo": 'echo "mine"' });
  await playground.prints(/mine/);
  for (const [name, contents, message] of faults) {
    scratch.write(name, contents);
    await playground.drop(scratch.path(name));
    await playground.notifies(message);
  }
  await shows(playground.lines("editor"), 'echo "mine"');
  assert.deepEqual(await playground.page.evaluate(() => Object.keys(localStorage)), []);
});
