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

const RUNNER = "import gleeunit\n\npub fn main() {\n  gleeunit.main()\n}\n";

/** The project `app/`, with the test modules `app/sums_test` and `app_test`. */
export function writeApp(scratch: Scratch, tests: string, runner = RUNNER): void {
  writeAll(scratch, {
    "app/gleam.toml": 'name = "app"\n[dev_dependencies]\ngleeunit = "~> 1.0"\n',
    "app/src/app.gleam": "pub fn double(x) { x * 2 }\npub fn source_test() { panic }\n",
    "app/test/app_test.gleam": runner,
    "app/test/app/sums_test.gleam": tests,
  });
}
