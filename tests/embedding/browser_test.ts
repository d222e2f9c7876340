// The bindings in Chromium: from a static server, and through Vite.
import assert from "node:assert/strict";
import * as vite from "vite";
import { assertPrints } from "../commands/common.ts";
import { launch, serve } from "../browser/chromium.ts";
import { group, type Scratch } from "../runner/harness.ts";
import { bind, SHAPES } from "./common.ts";
import { external } from "./official/project.ts";

const test = group("embedding/browser");

const LOGIC = `import gleam/io
pub type Greeting { Greeting(text: String, count: Int) }
@external(javascript, "./page.mjs", "title")
fn title() -> Result(String, Nil)
pub fn greet(names: List(String)) -> Greeting {
  let assert [first, ..] = names
  let assert Ok(title) = title()
  io.println("greeted")
  Greeting(title <> ", " <> first, 1)
}
`;

const PAGE = `<!doctype html><meta charset="utf-8"><title>Hello</title><link rel="icon" href="data:,">
<script type="module" src="./main.js"></script>`;

const MAIN = `import load from "./logic.mjs";
const logic = await load();
console.log(JSON.stringify(logic.greet(["Zoë"])));
try { logic.greet([]); } catch (error) { console.log(error.file, error.line); }
document.body.append(document.createElement("output"));
`;

async function writeSite(scratch: Scratch, flags: string[]): Promise<void> {
  scratch.write("src/logic.gleam", LOGIC);
  scratch.write(
    "src/page.mjs",
    'import { Ok } from "./gleam.mjs";\nexport const title = () => new Ok(document.title);',
  );
  await bind(scratch, "src/logic.gleam", ...flags);
  scratch.write("index.html", PAGE);
  scratch.write("main.js", MAIN);
}

async function assertGreets(url: string): Promise<void> {
  await using browser = await launch();
  const page = await browser.newPage();
  const lines: string[] = [];
  page.on("console", (message) => message.type() !== "debug" && lines.push(message.text()));
  await page.goto(url);
  await page.waitForSelector("output", { state: "attached" });
  assert.deepEqual(lines, ["greeted", '{"text":"Hello, Zoë","count":1}', "logic.gleam 6"]);
}

for (const flags of SHAPES) {
  const at = `at ${flags.join(" ")}`;

  test(`from a static server, ${at}`, async (scratch) => {
    await writeSite(scratch, flags);
    await using site = await serve(scratch.directory, "/some/prefix/");
    await assertGreets(site.url);
  });

  test(`built by Vite, with no warning, ${at}`, async (scratch) => {
    await writeSite(scratch, flags);
    const warnings: string[] = [];
    const warn = (message: string) => void warnings.push(message);
    const customLogger = { ...vite.createLogger("silent"), warn, warnOnce: warn };
    await vite.build({ root: scratch.directory, base: "./", configFile: false, logLevel: "warn", customLogger });
    assert.deepEqual(warnings, []);
    await using site = await serve(scratch.path("dist"));
    await assertGreets(site.url);
  });

  test(`served by Vite, ${at}`, async (scratch) => {
    await writeSite(scratch, flags);
    const options = { host: "127.0.0.1", port: 0, watch: null };
    const server = await vite.createServer({
      root: scratch.directory,
      configFile: false,
      logLevel: "silent",
      server: options,
    });
    try {
      await server.listen();
      await assertGreets(server.resolvedUrls?.local[0] ?? "");
    } finally {
      await server.close();
    }
  });
}

test("a game's page runs FFI that imports Gleam, and shows why a file did not load", async (scratch) => {
  scratch.write(
    "game.gleam",
    `${external("./ffi.mjs", "entitle() -> Nil")}pub fn word() { "played" }
pub fn init() { entitle() }
pub fn update(state: Nil, _: Float) { state }
pub fn draw(_: Nil) { Nil }`,
  );
  await using browser = await launch();
  await using site = await serve(scratch.path("site"));
  const open = async (script: string) => {
    scratch.write("ffi.mjs", script);
    assertPrints(await scratch.xo(["build", "--html", "game.gleam", "-o", "site"]), "");
    const page = await browser.newPage();
    await page.goto(site.url);
    return page;
  };
  const playing = await open(
    'import { word } from "./game.mjs";\nexport const entitle = () => (document.title = word());',
  );
  await playing.waitForFunction(() => document.title === "played");
  const failing = await open("export const entitle = missing;");
  await failing.getByText("missing is not defined").waitFor();
});
