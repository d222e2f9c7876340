// What `-g` gives: a source map for debuggers, and stack traces with Gleam functions and lines.
import assert from "node:assert/strict";
import { SourceMap, type SourceMapPayload } from "node:module";
import { launch, serve } from "../browser/chromium.ts";
import { library } from "../embedding/common.ts";
import { assertStatus, group } from "../runner/harness.ts";

const test = group("wasm/source map");

const LOGIC = `fn check(n: Int) -> Int {
  case n > 2 {
    True -> panic as "too big"
    False -> n
  }
}

fn sum(items: List(Int)) -> Int {
  case items {
    [] -> 0
    [first, ..rest] ->
      check(first) - sum(rest)
  }
}

pub fn total(n: Int) -> Int {
  2 * sum([n])
}
`;
const FRAMES = ["logic.check (logic.gleam:3", "logic.sum (logic.gleam:12", "logic.total (logic.gleam:17"];

function framesOf(stack: string): string[] {
  return [...stack.matchAll(/at (\S+ \(\S+\.gleam:\d+)/g)].map(([, frame]) => frame);
}

function stackOf(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    return (error as Error).stack ?? "";
  }
  assert.fail("nothing was thrown");
}

for (const mode of ["-O0", "-O2", "-Oz", "-O0 --gc", "-O2 --gc"]) {
  const flags = ["-g", ...mode.split(" ")];

  test(`a failing command prints its calls ${mode}`, async (scratch) => {
    scratch.write("logic.gleam", `${LOGIC}\npub fn main() {\n  assert total(3) > 0\n}\n`);
    for (const way of [[], ["--split"]]) {
      const outcome = await scratch.xo(["run", "logic.gleam", ...flags, ...way]);
      assertStatus(outcome, 101);
      assert.deepEqual(framesOf(outcome.stderr), [...FRAMES, "logic.main (logic.gleam:21"]);
    }
  });

  test(`an error in Node has Gleam frames ${mode}`, async (scratch) => {
    const { total } = await library(scratch, LOGIC, flags);
    assert.deepEqual(framesOf(stackOf(() => total(3))), FRAMES);
  });

  test(`the map leads from a call to its line ${mode}`, async (scratch) => {
    const source = `@external(wasm, "host", "probe")\nfn probe() -> Int\n\npub fn outer() -> Int {\n  1\n  + probe()\n}\n`;
    scratch.write("logic.gleam", source);
    const module = new WebAssembly.Module(await scratch.build("logic.gleam", ...flags));
    const [url] = WebAssembly.Module.customSections(module, "sourceMappingURL");
    assert.equal(Buffer.from(url).subarray(1).toString(), "./out.wasm.map");
    const payload = JSON.parse(scratch.read("out.wasm.map").toString()) as SourceMapPayload;
    assert.equal(payload.sourcesContent[payload.sources.indexOf("logic.gleam")], source);

    const probe = () => assert.fail("stop here");
    const { outer } = new WebAssembly.Instance(module, { host: { probe } }).exports as { outer: () => bigint };
    const [, offset] = /outer.*wasm-function\[\d+\]:(0x\w+)/.exec(stackOf(outer)) ?? assert.fail("no frame of outer");
    const entry = new SourceMap(payload).findEntry(0, Number(offset));
    assert.partialDeepStrictEqual(entry, { originalSource: "logic.gleam", originalLine: 5, originalColumn: 4 });
  });
}

for (const mode of ["-O2", "-O2 --gc"]) {
  test(`an error in Chromium has Gleam frames ${mode}`, async (scratch) => {
    await library(scratch, LOGIC, ["-g", ...mode.split(" ")]);
    scratch.write("index.html", "<!doctype html>");
    await using site = await serve(scratch.directory);
    await using browser = await launch();
    const page = await browser.newPage();
    await page.goto(site.url);
    const stack = await page.evaluate<string>(
      `import("./logic.mjs").then((bindings) => bindings.default()).then(({ total }) => total(3)).catch((e) => e.stack)`,
    );
    assert.deepEqual(framesOf(stack), FRAMES);
  });
}
