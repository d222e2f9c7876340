// What a program prints, and how it fails.
import assert from "node:assert/strict";
import { program } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { eventually, Playground } from "./playground.ts";

const test = group("playground/output");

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
  await playground.prints(/^stack overflow.*\n {2}at boiler\.heat \(boiler\.gleam:2\)\n$/);
  await playground.page.locator("#console").getByRole("button", { name: "boiler.gleam:2" }).waitFor();
});

const script = (body: string) => `import gleam/int\nimport gleam/io\nimport gleam/string\n${body}`;

test("Stop answers under any flood, and the page holds only so much of one", async () => {
  await using playground = await Playground.with({ "main.xo": "" });
  const floods: [string, RegExp][] = [
    ['io.print("a") io.print_error("b")', /abab/],
    ['io.print("\\u{1b}[31mc\\u{1b}[42md\\u{1b}[0m")', /cdcd/],
    ['io.print("main.xo:1 \\u{0}")', /main\.xo:1 ␀main/],
    ['io.println(string.repeat("e", 1_000_000))', /eeee/],
  ];
  for (const [step, shown] of floods) {
    await playground.write(script(`loop { ${step} }`));
    await playground.prints(shown);
    await playground.page.getByText("Only the end of the output is kept.").waitFor();
    await playground.button("Stop").click();
    await playground.reaches("Stopped");
    assert.ok((await playground.page.locator("#console *").count()) < 10_000, step);
  }
});

test("shows all that was printed before a program goes silent", async () => {
  await using playground = await Playground.with({ "main.xo": "" });
  const silences = [
    "loop { }",
    "fn spin() { spin() }\nspin()",
    "fn tree(n) { if n == 0 { 0 } else { tree(n - 1) + tree(n - 1) } }\ntree(99)",
    '@external(erlang, "timer", "sleep")\nfn sleep(milliseconds: Int) -> Nil\nsleep(1_000_000)',
  ];
  for (const [index, silence] of silences.entries()) {
    if (index === 2) await playground.page.getByRole("radio", { name: "GC" }).check();
    const last = 5000 * 4 ** index;
    await playground.write(
      script(`for n in 1..${last} { io.println(int.to_string(n)) }\nio.print("DONE")\n${silence}`),
    );
    await playground.prints(new RegExp(`\\n${last}\\nDONE$`));
    await playground.reaches("Running");
  }
});

test("a failure or an echo starts its own line", async () => {
  await using playground = await Playground.with({ "main.gleam": program('io.print("Loading")\n  panic') });
  await playground.prints(/^Loading\nmain\.gleam:5: panic/);
  await playground.page.locator("#console").getByRole("button", { name: "main.gleam:5" }).waitFor();
  await playground.write(program('io.print("a") echo 1 io.print_error("b")\n  let assert 1 = 2'));
  await playground.prints(/^a\nmain\.gleam:4\n1\nb\nmain\.gleam:5: /);
});

test("a stack overflow names the calls that repeat, however the program was built", async () => {
  const recursion =
    "fn ping(n: Int) -> Int {\n  1 + pong([n])\n}\nfn pong(ns) {\n  list.length(ns) + ping(list.length(ns))\n}\n";
  const hooks = "pub fn init() { 0 }\npub fn update(n: Int, _: Float) { ping(n) }\npub fn draw(_: Int) { Nil }";
  await using playground = await Playground.with({ "main.xo": "" });
  for (const [rest, settings] of [
    ["pub fn main() { echo ping(0) }", {}],
    [hooks, { memory: "gc" }],
    [hooks, { memory: "gc", level: "z" }],
  ] as const) {
    await playground.visit({ "main.gleam": `import gleam/list\n${recursion}${rest}` }, settings);
    await playground.prints(
      /^stack overflow.*\n(?=[^]*at main\.ping \(main\.gleam:3\))[^]*at main\.pong \(main\.gleam:6\)/,
    );
  }
});

test("recursion goes a million calls deep", async () => {
  const sum = "fn sum(numbers) {\n  case numbers {\n    [] -> 0\n    [x, ..rest] -> x + sum(rest)\n  }\n}\n";
  const main = "io.println(int.to_string(sum(int.range(1_000_000, 0, [], fn(all, n) { [n, ..all] }))))";
  await using playground = await Playground.with({ "main.xo": `import gleam/int\nimport gleam/io\n${sum}${main}` });
  await playground.prints("500000500000\n");
});

test("obeys a terminal's colours, and drops its other escapes", async () => {
  const writes = ["~[31mred~[0m plain ~[1;38;5;46mbold", "~[22;48;2;0;0;2", "55mback~[m~[2K~]0;title\\u{7} end"];
  const source = script(writes.map((text) => `io.print("${text.replaceAll("~", "\\u{1b}")}")`).join("\n"));
  await using playground = await Playground.with({ "main.xo": source });
  await playground.prints("red plain boldback end");
  const looks = await playground.page.locator("#console .cm-line span").evaluateAll((spans) =>
    spans.map((span) => {
      const { color, backgroundColor, fontWeight } = getComputedStyle(span);
      return [span.textContent, color, backgroundColor, fontWeight];
    }),
  );
  assert.deepEqual(looks, [
    ["red", "rgb(197, 32, 63)", "rgba(0, 0, 0, 0)", "400"],
    ["bold", "rgb(0, 255, 0)", "rgba(0, 0, 0, 0)", "700"],
    ["back", "rgb(0, 255, 0)", "rgb(0, 0, 255)", "400"],
  ]);
});
