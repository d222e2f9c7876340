import assert from "node:assert/strict";
import path from "node:path";
import type { InlineConfig } from "vite";
import type { PluginOptions } from "../../web/src/vite.ts";
import { launch, serve } from "../browser/chromium.ts";
import { assertContains, group, type Scratch } from "../runner/harness.ts";
import { execute, root, succeed } from "../runner/process.ts";
import { importBuilt, PACKAGE } from "./support.ts";

const test = group("web/vite");

const LOGIC = `import words

@external(javascript, "./ffi.mjs", "shout")
fn shout(text: String) -> String

/// Says hello.
pub fn greet(name: String) -> String { shout(words.greeting <> name) }
pub fn new() -> List(Int) { [1, 2] }
`;

const MAIN = `import { greet, new as make } from "./logic.gleam";
import load from "./clock.xo?init";
const clock = await load({ host: { now: () => 20 } });
export const text = [greet("you"), make(), clock.later()].join(" ");
if (globalThis.document) document.title = text;
`;

async function project(scratch: Scratch, options: PluginOptions = {}): Promise<InlineConfig> {
  const { default: xo } = await importBuilt<typeof import("../../web/src/vite.ts")>("vite.js");
  scratch.write("package.json", '{ "type": "module" }');
  scratch.write("index.html", '<script type="module" src="./src/main.js"></script>');
  scratch.write("src/main.js", MAIN);
  scratch.write("src/logic.gleam", LOGIC);
  scratch.write("src/ffi.mjs", "export const shout = (text) => text.toUpperCase();");
  scratch.write("src/clock.xo", '@external(wasm, "host", "now")\nfn now() -> Int\npub fn later() { now() + 1 }');
  scratch.write("lib/words.gleam", 'pub const greeting = "hello "');
  return { root: scratch.directory, logLevel: "silent", plugins: [xo({ searchPath: ["lib"], ...options })] };
}

test("builds a site that imports Gleam", async (scratch) => {
  const { build } = await import("vite");
  await build({ ...(await project(scratch)), base: "./" });
  await using site = await serve(scratch.path("dist"), "/under/");
  await using browser = await launch();
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), "HELLO YOU 1,2 21");
});

test("builds for a server, and declares types", async (scratch) => {
  const { build } = await import("vite");
  await build({ ...(await project(scratch, { declarations: true })), build: { ssr: "src/main.js" } });
  const script = 'console.log((await import("./dist/main.js")).text)';
  assert.equal(await succeed(process.execPath, ["--eval", script], { cwd: scratch.directory }), "HELLO YOU 1,2 21\n");

  const user = 'import { greet } from "./logic.gleam";\ngreet("").length;\n// @ts-expect-error\ngreet(1);\n';
  scratch.write("src/user.ts", user);
  const flags = ["--strict", "--noEmit", "--allowArbitraryExtensions", "--module", "preserve", "src/user.ts"];
  await succeed(path.join(root, "node_modules/.bin/tsc"), flags, { cwd: scratch.directory });
  assertContains(scratch.read("src/logic.d.gleam.ts").toString(), "Says hello.\n */\ndeclare const $greet");
});

test("fails a build with the compiler's message", async (scratch) => {
  const { build } = await import("vite");
  const config = await project(scratch);
  scratch.write("lib/words.gleam", "pub const greeting = 1");
  await assert.rejects(build(config), /src\/logic\.gleam:7:\d+/);
});

/** A site whose FFI file calls Gleam while it loads, and uses CommonJS from a package and from beside it. */
async function projectWithCommonJs(scratch: Scratch): Promise<InlineConfig> {
  const config = await project(scratch);
  scratch.write("node_modules/old-style/package.json", '{ "name": "old-style", "version": "1.0.0" }');
  scratch.write("node_modules/old-style/index.js", "exports.twice = (text) => text + text;");
  scratch.write("src/mark.cjs", 'exports.mark = require("./bang.cjs");');
  scratch.write("src/bang.cjs", 'module.exports = "!";');
  scratch.write(
    "src/ffi.mjs",
    `import { twice } from "old-style";
import { mark } from "./mark.cjs";
import { uppercase } from "../gleam_stdlib/gleam/string.mjs";
const ending = uppercase(twice("o")) + mark;
export const shout = (text) => text + ending;`,
  );
  return config;
}

async function titleAt(url: string): Promise<string> {
  await using browser = await launch();
  const page = await browser.newPage();
  await page.goto(url);
  return String(await (await page.waitForFunction(() => document.title)).jsonValue());
}

test("builds a site whose FFI imports CommonJS and Gleam", async (scratch) => {
  const { build } = await import("vite");
  const config = await projectWithCommonJs(scratch);
  // The entry waits for the FFI files, so they must not wait for what they share with it.
  scratch.write("src/main.js", `import { twice } from "old-style";\nglobalThis.twice = twice;\n${MAIN}`);
  await build({ ...config, base: "./" });
  await using site = await serve(scratch.path("dist"));
  assert.equal(await titleAt(site.url), "hello youOO! 1,2 21");
});

test("serves a site whose FFI imports CommonJS and Gleam", async (scratch) => {
  const { createServer } = await import("vite");
  const config = await projectWithCommonJs(scratch);
  const server = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  try {
    await server.listen();
    assert.equal(await titleAt(server.resolvedUrls!.local[0]), "hello youOO! 1,2 21");
  } finally {
    await server.close();
  }
});

test("reloads a page when an imported module changes, breaks and is mended", async (scratch) => {
  const { createServer } = await import("vite");
  const server = await createServer({ ...(await project(scratch)), server: { host: "127.0.0.1", port: 0 } });
  try {
    await server.listen();
    await using browser = await launch();
    const page = await browser.newPage();
    const showing = (title: string) => page.waitForFunction((wanted) => document.title === wanted, title);
    await page.goto(server.resolvedUrls!.local[0]);
    await showing("HELLO YOU 1,2 21");
    scratch.write("lib/words.gleam", 'pub const greeting = "bye "');
    await showing("BYE YOU 1,2 21");
    scratch.write("lib/words.gleam", "import extra\npub const greeting = extra.word");
    await page.getByText("there is no module `extra`").waitFor();
    scratch.write("lib/extra.gleam", 'pub const word = "hi "');
    await showing("HI YOU 1,2 21");
  } finally {
    await server.close();
  }
});

const CART = `pub opaque type Cart { Cart(List(Int)) }
pub fn new() -> Cart { Cart([]) }
pub fn add(cart: Cart, price: Int) -> Cart { Cart([price, ..prices(cart)]) }
pub fn prices(cart: Cart) -> List(Int) { let Cart(all) = cart  all }
`;

const TILL = `import gleam/int
import shop/cart.{type Cart}
pub fn total(cart: Cart) -> Int { int.sum(cart.prices(cart)) }
`;

const SHOP = `import { add, new as empty } from "./shop/cart.gleam";
const { pay } = await import("./pay.js");
export const text = String(pay(add(add(empty(), 2), 40)));
if (globalThis.document) document.title = text;
`;

/** The till is far from the cart in the graph of modules, and is loaded later. */
async function shop(scratch: Scratch, options: PluginOptions = {}): Promise<InlineConfig> {
  const config = await project(scratch, options);
  scratch.write("src/main.js", SHOP);
  scratch.write("src/pay.js", 'export { total as pay } from "./till.gleam";');
  scratch.write("src/shop/cart.gleam", CART);
  scratch.write("src/till.gleam", TILL);
  return config;
}

async function serverText(scratch: Scratch, config: InlineConfig): Promise<string> {
  const { build } = await import("vite");
  await build({ ...config, build: { ssr: "src/main.js" } });
  const script = 'console.log((await import("./dist/main.js")).text)';
  return succeed(process.execPath, ["--eval", script], { cwd: scratch.directory });
}

test("a site's files share an instance", async (scratch) => {
  const { build } = await import("vite");
  await build({ ...(await shop(scratch)), base: "./" });
  await using site = await serve(scratch.path("dist"));
  assert.equal(await titleAt(site.url), "42");
});

test("a project's files share an instance, and a command keeps its own", async (scratch) => {
  const config = await shop(scratch);
  scratch.write("gleam.toml", 'name = "shop"\n');
  scratch.write("src/app.gleam", 'import gleam/io\npub fn main() { io.println("started") }');
  scratch.write(
    "src/main.js",
    `import { main } from "./app.gleam";\nimport { log } from "node:console";\nlog(main());\n${SHOP}`,
  );
  assert.equal(await serverText(scratch, config), "started\n0\n42\n");
});

test("files that import different modules of one name are kept apart", async (scratch) => {
  const config = await project(scratch);
  for (const side of ["left", "right"]) {
    scratch.write(`src/${side}/own.gleam`, `pub const name = "${side}"`);
    scratch.write(`src/${side}/${side}.gleam`, "import own\npub fn name() { own.name }");
  }
  const imports = 'import * as left from "./left/left.gleam";\nimport * as right from "./right/right.gleam";';
  scratch.write("src/main.js", `${imports}\nexport const text = left.name() + " " + right.name();`);
  assert.equal(await serverText(scratch, config), "left right\n");
});

test("served files share an instance, as they change and more are imported", async (scratch) => {
  const { createServer } = await import("vite");
  const server = await createServer({ ...(await shop(scratch)), server: { host: "127.0.0.1", port: 0 } });
  try {
    await server.listen();
    assert.equal((await server.ssrLoadModule("/src/main.js")).text, "42");
    await using browser = await launch();
    const page = await browser.newPage();
    const showing = (title: string) => page.waitForFunction((wanted) => document.title === wanted, title);
    await page.goto(server.resolvedUrls!.local[0]);
    await showing("42");
    scratch.write("src/till.gleam", TILL.replace("int.sum", "int.product"));
    await showing("80");
    scratch.write("src/bank.gleam", TILL.replace("{ int.sum", "{ 100 + int.sum"));
    scratch.write("src/pay.js", 'export { total as pay } from "./bank.gleam";');
    await showing("142");
  } finally {
    await server.close();
  }
});

test("tsc can run before Vite has", async (scratch) => {
  await shop(scratch);
  const cwd = scratch.directory;
  const plugin = JSON.stringify(path.join(PACKAGE, "vite.js"));
  scratch.write(
    "vite.config.js",
    `import xo from ${plugin};\nexport default { plugins: [xo({ intAsNumber: true })] };`,
  );
  scratch.write(
    "src/user.ts",
    `import { add, new as empty, type Cart } from "./shop/cart.gleam";
import { total } from "./till.gleam";
import load from "./clock.xo?init";
const cart: Cart = add(empty(), 1);
export const sum: number = total(cart) + (await load<{ later(): number }>({})).later();
// @ts-expect-error
add(cart, 1n);`,
  );
  await succeed(path.join(PACKAGE, "declare.js"), [], { cwd });
  const flags = ["--strict", "--noEmit", "--allowArbitraryExtensions", "--module", "preserve"];
  await succeed(
    path.join(root, "node_modules/.bin/tsc"),
    [...flags, path.join(PACKAGE, "client.d.ts"), "src/user.ts"],
    { cwd },
  );

  scratch.write("src/till.gleam", "pub fn total() { missing }");
  const outcome = await execute(path.join(PACKAGE, "declare.js"), [], { cwd });
  assert.equal(outcome.status, 1);
  assertContains(outcome.stderr, "src/till.gleam:1:18");
});

for (const mode of ["a build", "development"]) {
  test(`makes JavaScript of the page and wasm of a hot module, in ${mode}`, async (scratch) => {
    const { build, createServer } = await import("vite");
    const emit = (file: string) => (file.endsWith("hot.xo") ? "wasm" : "js");
    const config = await project(scratch, { emit, declarations: true, intAsNumber: true });
    scratch.write("src/hot.xo", "pub fn square(n: Int) -> Int { n * n }");
    scratch.write("src/shapes.gleam", "pub type Shape { Square(side: Int) Dot }");
    scratch.write(
      "src/page.xo",
      `import shapes.{type Shape}
      @external(javascript, "/src/hot.xo", "square")
      fn square(n: Int) -> Int
      pub fn area(shape: Shape) { case shape { shapes.Square(side) -> square(side) shapes.Dot -> 0 } }`,
    );
    scratch.write(
      "src/main.js",
      `import { area } from "./page.xo";
      import { Dot, Square } from "./shapes.gleam";
      import { greet, new$ as make } from "./logic.gleam";
      document.title = [area(new Square(7)), area(new Dot()), greet("you"), make().head].join(" ");`,
    );
    await using stack = new AsyncDisposableStack();
    let url;
    if (mode === "development") {
      const server = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
      stack.defer(() => server.close());
      url = (await server.listen()).resolvedUrls!.local[0];
    } else {
      await build({ ...config, base: "./" });
      url = stack.use(await serve(scratch.path("dist"))).url;
    }
    await using browser = await launch();
    const page = await browser.newPage();
    const modules: string[] = [];
    page.on(
      "request",
      (request) => void (/\.wasm|application\/wasm/.test(request.url()) && modules.push(request.url())),
    );
    await page.goto(url);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "49 0 HELLO YOU 1");
    assert.ok(modules.length <= 1, modules.join());
    scratch.write(
      "src/typed.ts",
      'import { area } from "./page.xo";\nimport { Dot } from "./shapes.gleam";\narea(new Dot());\narea(1);',
    );
    const flags = "--noEmit --strict --allowArbitraryExtensions --module preserve --target esnext src/typed.ts";
    const { stdout } = await execute(path.join(root, "node_modules/.bin/tsc"), flags.split(" "), {
      cwd: scratch.directory,
    });
    assert.match(stdout, /^src.typed.ts\(4,6\): error TS2345.*\n$/);
  });
}
