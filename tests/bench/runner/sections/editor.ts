// The language server on the generated project of 100,000 lines, in the module that all the others import.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Client } from "../../../editor/client.ts";
import { succeed } from "../../../runner/process.ts";
import { OUTPUTS } from "../measure.ts";
import { markdown } from "../tables.ts";

const EDITS = 1000;

async function timed(times: number[], action: () => Promise<void>): Promise<void> {
  const start = performance.now();
  await action();
  times.push(performance.now() - start);
}

function residentMegabytes({ server }: Client): string {
  const [, kilobytes] = /VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.pid}/status`, "utf8"))!;
  return (Number(kilobytes) / 1024).toFixed(1);
}

/** The module that most others import. */
function busiestModule(directory: string): string {
  const files = fs.globSync("src/*.gleam", { cwd: directory }).map((name) => path.join(directory, name));
  const all = files.map((file) => fs.readFileSync(file, "utf8")).join("");
  const importers = (file: string) => all.split(new RegExp(`^import ${path.parse(file).name}\\b`, "m")).length;
  const isLong = (file: string) => fs.readFileSync(file, "utf8").split("\n").length > 300;
  return files.filter(isLong).sort((one, other) => importers(other) - importers(one))[0];
}

export default async function (): Promise<void> {
  const directory = path.join(OUTPUTS, "project-editor");
  await succeed("python3", [path.join(import.meta.dirname, "../generate_project.py"), directory, "100000"]);
  const file = busiestModule(directory);
  const lines = fs.readFileSync(file, "utf8").split("\n");
  const line = lines.findLastIndex((each) => /^pub fn .*\{$/.test(each)) + 1;
  const times = { start: [], edit: [], hover: [], completion: [], signature: [] } as Record<string, number[]>;

  using client = new Client();
  await timed(times.start, async () => {
    await client.initialise(directory);
    await client.open(file, lines.toSpliced(line, 0, "").join("\n"));
  });
  const range = { start: { line, character: 0 }, end: { line, character: 99 } };
  const memory = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    const isWrong = edit % 2 === 0;
    await timed(times.edit, async () => {
      const { diagnostics } = await client.change(file, {
        range,
        text: `  let _ = list.length(${isWrong ? edit : `[${edit}]`})`,
      });
      assert.equal(
        diagnostics.some(({ code }) => code === "type-mismatch"),
        isWrong,
      );
    });
    await timed(times.hover, async () => assert.ok(await client.ask("hover", file, line, 17)));
    await timed(times.completion, async () => {
      assert.ok((await client.ask<{ items: unknown[] }>("completion", file, line, 15)).items.length > 20);
    });
    if (edit === EDITS / 10 || edit === EDITS) memory.push([`MiB after ${edit} edits`, residentMegabytes(client), ""]);
  }
  for (let edit = 1; edit <= 10; edit++) {
    const text = `${lines.join("\n")}\npub fn added_${edit}() { 1 }\n`;
    await timed(times.signature, async () => void (await client.change(file, { text })));
  }

  const titles = {
    start: "ms from the start to the first diagnostics",
    edit: "ms to diagnostics, after an edit inside a function",
    signature: "the same, after an edit of the module's interface",
    hover: "ms for a hover",
    completion: "ms for a completion",
  };
  const rows = Object.entries(titles).map(([key, title]) => {
    const sorted = times[key].sort((one, other) => one - other);
    return [title, sorted[sorted.length >> 1].toFixed(1), sorted.at(-1)!.toFixed(1)];
  });
  console.log(markdown(["language server, 100,000 lines", "median", "worst"], [...rows, ...memory]));
}
