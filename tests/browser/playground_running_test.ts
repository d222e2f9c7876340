import assert from "node:assert/strict";
import type { Route } from "playwright-core";
import { program } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { eventually, fragmentOf, Playground, shows } from "./playground.ts";

const test = group("playground/running");

const OUTPUTS: Record<string, RegExp> = {
  Welcome: /^●{3} 3\n●{12} 12\n●{20} 20\n$/,
  "Hello, world": /^Hello, world!\n$/,
  Calculator: /^1 \+ 2 \* 3 = 7\n\(1 \+ 2\) \* 14 = 42\n7 \/ \(3 - 3\): division by zero\n2 \*: it ends too soon\n$/,
  "Word counts": /^the {3}5\nsaw {3}3\nand {3}2\nbird {2}2\ndog {3}2\n$/,
  Packets: /^0ABC\n {2}Ok\(Ping\(2748\)\)\n1868C3A96C6C6F\n {2}Ok\(Say\(True, "héllo"\)\)\nFF\n {2}Error\(Nil\)\n$/,
  Mandelbrot: /^([ .,:=+*%#@-]{44}\n){7} @{36}.{7}\n/,
  "A failure": /25! = 15511210043330985984000000\nmain\.gleam:9: .*that is enough/,
  Actors: /^The till holds 42\n[^]*the till has jammed[^]*A new one holds 0\n$/,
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

/** What an endless list is made of. */
const HOARDED = {
  rows: 'string.repeat("*", n)',
  blocks: 'string.repeat("*", 50_000_000)',
  cells: "#(n, n, n, n, n, n, n, n, n, n, n, string.is_empty)",
};

test("a run that an edit started cannot use up the memory", async () => {
  await using playground = await Playground.with({ "main.xo": "echo 1" }, { memory: "gc" });
  async function hoard(name: keyof typeof HOARDED): Promise<void> {
    const hoarder = `fn hoard(n, all) { if n > 1_000_000_000_000 { all } else { hoard(n + 1, [${HOARDED[name]}, ..all]) } }`;
    await playground.write(
      `import gleam/io\nimport gleam/string\n${hoarder}\nio.println("${name}")\necho hoard(0, [])`,
    );
    await playground.prints(new RegExp(`^${name}\nStopped after allocating 1 GB.*Press Run`));
    await playground.reaches("Stopped");
  }
  for (const name of ["rows", "blocks", "cells"] as const) await hoard(name);
  await playground.page.getByRole("radio", { name: "Linear" }).check();
  await hoard("blocks");

  // This keeps nothing, but only the engine knows that.
  await playground.page.getByRole("radio", { name: "GC" }).check();
  await playground.write(
    'import gleam/string\nlet mut kept = ""\nfor n in 1..30 { kept = string.repeat("*", 50_000_000 + n) }\necho "whole"',
  );
  await playground.prints(/^Stopped after/);
  await playground.button("Run").click();
  await playground.prints(/whole/);

  await playground.write(
    'import gleam/string\nfn init() { [] }\nfn update(all, _) { [string.repeat("*", 20_000_000), ..all] }\n' +
      "fn draw(_: List(String)) { Nil }",
  );
  await playground.prints(/^Stopped after/);
  await playground.reaches("Stopped");
});

test("a project whose last run took the page down opens without running", async () => {
  await using playground = await Playground.open();
  const { page, url } = playground;
  await playground.reaches("Finished");
  const first = await page.context().newPage();
  await first.goto(url + fragmentOf({ "main.xo": "" }));
  await shows(first.locator("#state"), "Library");
  await first.locator("#editor .cm-content").click();
  await first.keyboard.insertText('echo "looping"\nloop { }');
  await shows(first.locator("#state"), "Running");
  // Neither a reload nor a second tab is a crash.
  await first.reload();
  await shows(first.locator("#console"), /looping/);
  const second = await page.context().newPage();
  await second.goto(url);
  await shows(second.locator("#console"), /looping/);
  await second.goto("about:blank");
  await first.getByRole("button", { name: "Run" }).click();
  await shows(first.locator("#state"), "Running");

  const session = await page.context().newCDPSession(first);
  await Promise.race([first.waitForEvent("crash"), session.send("Page.crash").catch(() => {})]);
  for (const visit of [() => second.goto(url), () => second.reload()]) {
    await visit();
    await shows(second.locator("#state"), "Not run");
    await shows(second.locator("#console .cm-line"), /^The page closed unexpectedly.*Run to run it as it is\.\n$/);
  }
  await second.getByRole("button", { name: "Run" }).click();
  await shows(second.locator("#console"), /looping/);
});

test("a sandbox that cannot be loaded, or that dies, is reported and replaced", async () => {
  await using playground = await Playground.with({ "main.xo": 'echo "looping"\nloop { }' });
  const { page } = playground;
  await playground.reaches("Running");
  // To the page, a frame whose process has crashed is one that no longer answers.
  await page.frames()[1].evaluate(() => (onmessage = null));
  await playground.prints(/The browser ended the program/);
  const refuse = (route: Route) => (route.request().resourceType() === "fetch" ? route.abort() : route.continue());
  await page.route("**/worker-*.js", refuse);
  await playground.button("Run").click();
  await playground.prints(/^The sandbox could not be loaded/);
  await page.unrouteAll();
  await playground.button("Run").click();
  await playground.prints(/looping/);
});
