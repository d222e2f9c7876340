// An editor that loads the plug-in, once jco has turned it into JavaScript:
//
//   xo-wasm bindings wit -o editor.gleam
//   xo-wasm build --wit wit -Oz linter.gleam
//   npx jco transpile linter.wasm --instantiation async -o linter
//   node host.mjs
import fs from "node:fs/promises";
import { instantiate } from "./linter/linter.js";

class Document {
  #lines;

  constructor(text) {
    this.#lines = text.split("\n");
  }

  line(index) {
    return this.#lines[index];
  }
}

const settings = new Map([["line-length", 20]]);
const workspace = { Document, setting: (name) => settings.get(name) };

const load = async (name) => WebAssembly.compile(await fs.readFile(new URL(`linter/${name}`, import.meta.url)));
const { linter } = await instantiate(load, { "example:editor/workspace": workspace });

const text = "A short line\nOne that ends in a space \nA line that goes on for too long";
for (const { line, problem } of linter.check(new Document(text))) {
  console.log(`line ${line + 1}: ${problem.tag === "too-long" ? `${problem.val} characters` : "trailing space"}`);
}
