import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { assertPrints, program } from "../commands/common.ts";
import { group, type Scratch } from "../runner/harness.ts";
import { root, succeed } from "../runner/process.ts";
import { serve } from "./chromium.ts";
import { eventually, fragmentOf, Playground, shows } from "./playground.ts";

const test = group("playground/running");

/** Gives the path of what is saved. A zip is also unpacked there. */
async function download(playground: Playground, scratch: Scratch, item: RegExp): Promise<string> {
  await playground.button("Download").click();
  const [saved] = await Promise.all([playground.page.waitForEvent("download"), playground.button(item).click()]);
  const name = saved.suggestedFilename();
  await saved.saveAs(scratch.path(name));
  const unpacked = name.endsWith(".zip") ? unzipSync(scratch.read(name)) : {};
  for (const [file, bytes] of Object.entries(unpacked)) scratch.write(file, bytes);
  return name;
}

const OUTPUTS: Record<string, RegExp> = {
  Welcome: /^●{3} 3\n●{12} 12\n●{20} 20\n$/,
  "Hello, world": /^Hello, world!\n$/,
  Calculator: /^1 \+ 2 \* 3 = 7\n\(1 \+ 2\) \* 14 = 42\n7 \/ \(3 - 3\): division by zero\n2 \*: it ends too soon\n$/,
  "Word counts": /^the {3}5\nsaw {3}3\nand {3}2\nbird {2}2\ndog {3}2\n$/,
  Packets: /^0ABC\n {2}Ok\(Ping\(2748\)\)\n1868C3A96C6C6F\n {2}Ok\(Say\(True, "héllo"\)\)\nFF\n {2}Error\(Nil\)\n$/,
  Mandelbrot: /^([ .,:=+*%#@-]{44}\n){7} @{36}.{7}\n/,
  "A failure": /20! = 2432902008176640000\nmain\.gleam:9: integer overflow\n$/,
  "Prime sieve": /^2 3 5 7 11 13 17 19 23 29 …\n78498 primes up to a million\n$/,
  Traits: /^\[\[1, 2\], \[3\]\]\n\{"name": "Mars", "moons": \["Phobos", "Deimos"\]\}\n$/,
  Effects: /^ {2}at 6\n {2}at 12\n {2}at 18\n3 turns with sixes\n5 turns with 1, 2, 3, …\n$/,
  Checksum: /^CBF43926 {2}123456789\n414FA339 {2}The quick/,
};
const GAMES = ["Bounce", "Particles", "Breakout", "Snake"];

for (const memory of ["Linear", "GC"]) {
  test(`every example, ${memory}`, async () => {
    await using playground = await Playground.open();
    const { page } = playground;
    await playground.button(/^Examples and your work/).click();
    await shows(page.locator("#projects b"), [...Object.keys(OUTPUTS), ...GAMES].join("\n"));
    await page.keyboard.press("Escape");
    for (const title of [...Object.keys(OUTPUTS), ...GAMES]) {
      await playground.choose(title);
      await page.getByRole("radio", { name: memory }).check();
      await shows(page.locator("#size"), /bytes/);
      if (title in OUTPUTS) {
        await playground.prints(OUTPUTS[title]);
      } else {
        await playground.reaches("Playing");
        await page.getByRole("application").click();
        await page.keyboard.press("Space");
        const pictures = new Set<string>();
        await eventually(async () => assert.ok(pictures.add(await playground.picture()).size > 3, title));
        await playground.reaches("Playing");
      }
      await shows(page.locator("#problems li"), "");
    }
  });
}

test("needs at most 900 KB before the first run, and fetches the rest when it is needed", async () => {
  await using playground = await Playground.open();
  const hasRest = () => playground.fetched.some((address) => address.includes("xo-wasm-rest"));
  await playground.reaches("Finished");
  const size = [...playground.gzippedSizes().values()].reduce((total, each) => total + each);
  assert.ok(size <= 900_000, `${size} bytes`);
  for (const title of ["Calculator", "Word counts", "Packets", "Prime sieve", "Traits", "Effects"]) {
    await playground.choose(title);
    await playground.prints(OUTPUTS[title]);
    assert.ok(!hasRest(), title);
  }
  await playground.write('import gleam/io\nimport gleam/uri\nio.println(uri.percent_encode("a é"))');
  await playground.prints("a%20%C3%A9\n");
  assert.ok(hasRest());
});

test("streams output from an endless loop, which Stop or an edit ends", async () => {
  const endless = (word: string) => `import gleam/io\nio.println("${word}")\nloop { }`;
  await using playground = await Playground.with({ "main.xo": endless("first") });
  await playground.prints("first\n");
  await playground.reaches("Running");
  await playground.write(endless("second"));
  await playground.prints("second\n");
  await playground.button("Stop").click();
  await playground.reaches("Stopped");
  await playground.button("Run").click();
  await playground.reaches("Running");
  await playground.write('import gleam/io\nio.println("third")\nreturn 3');
  await playground.prints("third\n");
  await playground.reaches("Status 3");
});

test("outlasts a flood, and keeps its end", async () => {
  const flood = (loop: string) =>
    `import gleam/int\nimport gleam/io\nlet mut n = 0\n${loop} {\n n = n + 1\n io.print_error("e")\n io.println(int.to_string(n))\n}`;
  await using playground = await Playground.with({ "main.xo": flood("loop") });
  await playground.prints(/e\d{6}/);
  await playground.page.getByText("Only the end of the output is kept.").waitFor();
  await playground.button("Stop").click();
  await playground.reaches("Stopped");
  await playground.write(flood("while n < 100_000"));
  await playground.prints(/\ne99999\ne100000\n$/);
  await playground.write('import gleam/io\nloop { io.print("no line ever ends ") }');
  await playground.prints(/no line ever ends/);
  await playground.button("Stop").click();
  await playground.reaches("Stopped");
});

test("links a panic to its line", async () => {
  await using playground = await Playground.with({
    "main.gleam": program("boiler.heat()", "boiler"),
    "boiler.gleam": 'pub fn heat() {\n  panic as "too hot"\n}\n',
  });
  await playground.prints("boiler.gleam:2: panic: too hot\n");
  await playground.reaches("Failed");
  await playground.page.locator("#console").getByRole("button", { name: "boiler.gleam:2" }).click();
  await eventually(async () =>
    assert.equal(await playground.page.evaluate("String(getSelection())"), '  panic as "too hot"'),
  );
  await playground.write("pub fn heat() -> Int {\n  1 + heat()\n}\n");
  await playground.prints(/^stack overflow/);
});

test("downloads the module, and its bindings", async (scratch) => {
  const source = program('io.println("saved")');
  await using playground = await Playground.with({ "app.gleam": source });
  await playground.reaches("Finished");
  assert.equal(await download(playground, scratch, /^Module One/), "app.wasm");
  scratch.write("app.gleam", source);
  assert.deepEqual(scratch.read("app.wasm"), await scratch.build("app.gleam"));
  assertPrints(await scratch.xo(["run", "app.wasm"]), "saved\n");

  await playground.write('pub fn greet(name: String) { "hi " <> name }');
  assert.equal(await download(playground, scratch, /^Module and bindings/), "app.zip");
  const script = 'console.log((await (await import("./app.mjs")).default()).greet("you"))';
  assert.equal(await succeed(process.execPath, ["--eval", script], { cwd: scratch.directory }), "hi you\n");
});

test("downloads a game as a page", async (scratch) => {
  const source = fs.readFileSync(path.join(root, "playground/examples/bounce/main.gleam"), "utf8");
  await using playground = await Playground.with({ "bounce.gleam": source });
  await playground.reaches("Playing");
  await download(playground, scratch, /^Game as a page/);
  await using site = await serve(scratch.path("bounce"));
  await using page = await playground.page.context().browser()!.newPage();
  await page.goto(site.url);
  const corner = () =>
    page
      .locator("canvas")
      .evaluate((canvas: HTMLCanvasElement) => [...canvas.getContext("2d")!.getImageData(0, 0, 1, 1).data]);
  await eventually(async () => assert.deepEqual(await corner(), [0x1b, 0x17, 0x33, 255]));
});

test("shows what others wrote as text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const files = { "main.gleam": program(`io.println("${markup}")\n  panic as "${markup}"`) };
  await using playground = await Playground.open(fragmentOf(files, { title: markup }));
  await playground.prints(`${markup}\nmain.gleam:5: panic: ${markup}\n`);
  await playground.write(`@deprecated("${markup}")\nfn old() { 1 }\npub fn main() { old() }`);
  await shows(playground.page.locator("#problems"), /<img src=x/);
  await playground.button(/^Examples and your work/).click();
  await shows(playground.page.locator("#project-title, .stored b"), `${markup}\n${markup}`);
  assert.equal(await playground.page.locator("img[src=x]").count(), 0);
});

test("keeps a program from the page, its storage and the network", async () => {
  await using playground = await Playground.open();
  await playground.reaches("Finished");
  // The test's own server, which answers any request with at least a 404.
  const target = `${playground.url}from-the-program.mjs`;
  await playground.write(
    `${program("io.println(probe())")}@external(javascript, "${target}", "probe")\nfn probe() -> String`,
  );
  await playground.reaches("Failed");

  // What a script could do, if one did get into the worker that waits for the next run.
  const found = await eventually(() => {
    const worker = playground.page.workers().findLast((each) => each.url().startsWith("blob:"));
    return worker!.evaluate(async (address) => {
      const outcomes = await Promise.allSettled([
        Promise.try(() => indexedDB.open("any")),
        fetch(address, { mode: "no-cors" }),
      ]);
      return [origin, typeof document, typeof localStorage, ...outcomes.map(({ status }) => status)];
    }, target);
  });
  assert.deepEqual(found, ["null", "undefined", "undefined", "rejected", "rejected"]);
  assert.ok(!playground.fetched.includes(target));
});
