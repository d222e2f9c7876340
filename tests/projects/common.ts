import type { Scratch } from "../runner/harness.ts";

export type Files = Record<string, string>;

export function writeAll(scratch: Scratch, files: Files, directory = ""): void {
  for (const [name, text] of Object.entries(files)) scratch.write(directory + name, text);
}

/** A package whose one module, named after it, has `pub fn name()`. */
export function namedPackage(name: string, dependencies = ""): Files {
  return {
    "gleam.toml": `name = "${name}"\n[dependencies]\n${dependencies}`,
    [`src/${name}.gleam`]: `pub fn name() { "${name}" }\n`,
  };
}
