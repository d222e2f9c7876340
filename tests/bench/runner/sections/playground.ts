// The playground in Chromium: its download, the time from an edit to output, and the memory of the compiler.
import fs from "node:fs";
import path from "node:path";
import { Playground } from "../../../browser/playground.ts";
import { root } from "../../../runner/process.ts";
import { newCompiler } from "../../../web/support.ts";
import { markdown } from "../tables.ts";

const EDITS = 40;
const COMPILATIONS = 1000;

/** Several examples as one program, whose last line of output each edit changes. */
function sourceOf(): string {
  const read = (name: string) => fs.readFileSync(path.join(root, "playground/examples", name), "utf8");
  const parts = [
    "calculator/expression.gleam",
    "calculator/parser.gleam",
    "words/main.gleam",
    "packets/main.gleam",
    "mandelbrot/main.gleam",
    "welcome/main.gleam",
  ];
  const lines = parts.flatMap((name, index) => read(name).replace("pub fn main", `fn part_${index}`).split("\n"));
  const imports = new Set(lines.filter((line) => /^import gleam/.test(line)));
  const body = lines.filter((line) => !/^(import |\/\/\/\/)/.test(line)).join("\n");
  const main =
    'pub fn main() {\n  part_2()\n  part_3()\n  part_4()\n  part_5()\n  let assert Ok(42) = result.try(parse("6 * 7"), evaluate)\n';
  return `${[...imports].join("\n")}\n${body.replace(/\n{3,}/g, "\n\n")}\n${main}  io.println("edit ")\n}`;
}

async function downloadRows(): Promise<string[][]> {
  await using playground = await Playground.open();
  await playground.reaches("Finished");
  const sizes = [...playground.gzippedSizes()];
  const sum = (pattern: RegExp) =>
    sizes.reduce((total, [file, size]) => total + (pattern.test(file) ? size : 0), 0) / 1000;
  return [
    ["KB gzipped before the first run", sum(/./).toFixed(0)],
    ["of which the compiler's module", sum(/\.wasm$/).toFixed(0)],
  ];
}

/** Runs in the page: the milliseconds from the next key to the frame in which the output has this line. */
function watchForOutput(line: string): void {
  const output = document.getElementById("console")!;
  const measured = new Promise((resolve) => {
    const watch = ({ timeStamp }: Event) =>
      new MutationObserver((_, observer) => {
        if (!output.textContent.endsWith(line)) return;
        observer.disconnect();
        resolve(performance.now() - timeStamp);
      }).observe(output, { subtree: true, childList: true, characterData: true });
    addEventListener("keydown", watch, { once: true, capture: true });
  });
  Object.assign(globalThis, { measured });
}

async function latencyRows(source: string): Promise<string[][]> {
  await using playground = await Playground.with({ "main.gleam": source });
  await playground.reaches("Finished");
  for (const key of ["Control+End", "ArrowUp", "End", "ArrowLeft", "ArrowLeft"]) await playground.editor.press(key);
  const times = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    await playground.page.evaluate(watchForOutput, `edit ${"!".repeat(edit)}`);
    await playground.page.keyboard.press("!");
    times.push(await playground.page.evaluate<number>("measured"));
    // As between a typist's keys.
    await playground.page.waitForTimeout(150);
  }
  times.sort((first, second) => first - second);
  return [
    [`ms from a key to output, ${source.split("\n").length} lines: median of ${EDITS}`, times[EDITS / 2].toFixed(0)],
    ["the same, 90th percentile", times[EDITS * 0.9].toFixed(0)],
  ];
}

async function memoryRows(source: string): Promise<string[][]> {
  const { setFlagsFromString } = await import("node:v8");
  const { runInNewContext } = await import("node:vm");
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  const compiler = await newCompiler();
  const rows = [];
  for (let count = 1; count <= COMPILATIONS; count++) {
    // Every tenth has an error.
    const text = source.replace('"edit "', count % 10 === 5 ? "missing" : `"edit ${count}"`);
    await compiler.build({ entry: "main.gleam", files: { "main.gleam": text } }, { js: true });
    if (count !== COMPILATIONS / 10 && count !== COMPILATIONS) continue;
    collect();
    collect();
    // What is external includes the compiler's linear memory.
    const { heapUsed, external } = process.memoryUsage();
    rows.push([`MB in use after ${count} compilations, in Node`, ((heapUsed + external) / 1e6).toFixed(1)]);
  }
  return rows;
}

export default async function (): Promise<void> {
  const source = sourceOf();
  const rows = [...(await downloadRows()), ...(await latencyRows(source)), ...(await memoryRows(source))];
  console.log(markdown(["playground", "measured"], rows));
}
