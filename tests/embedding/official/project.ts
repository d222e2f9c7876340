// Projects for the JavaScript target, each with what `gleam run` prints for it.
import type { Scratch } from "../../runner/harness.ts";

export type Files = Record<string, string>;

export interface Project {
  name: string;
  /** With no `gleam.toml`, it is that of a package `app` with no dependencies. */
  files: Files;
  output: string;
}

export function manifest(name: string, ...packages: string[]): string {
  const dependencies = packages.map((each) => `${each} = { path = "${name === "app" ? "" : "../"}${each}" }\n`);
  return `name = "${name}"\nversion = "1.0.0"\ntarget = "javascript"\n[dependencies]\n${dependencies.join("")}`;
}

export function writeProject(scratch: Scratch, files: Files): void {
  for (const [name, text] of Object.entries({ "gleam.toml": manifest("app"), ...files })) scratch.write(name, text);
}

/** Declares `name(parameters) -> result` as the export of that name, or as `exported`. */
export function external(from: string, signature: string, exported = /\w+/.exec(signature)?.[0]): string {
  return `@external(javascript, "${from}", "${exported}")\npub fn ${signature}\n`;
}

/** A module whose `main` prints each expression, as `string.inspect` shows it. */
export function showing(declarations: string, expressions: string[], ...imports: string[]): string {
  const modules = ["gleam/io", "gleam/string", ...imports].map((name) => `import ${name}\n`).join("");
  const steps = expressions.map((each) => `  io.println(string.inspect(${each}))\n`).join("");
  return `${modules}\n${declarations}\npub fn main() {\n${steps}}\n`;
}

/** A project that prints the result of `run()` in `src/ffi.mjs`, which is a string. */
export function runningScript(script: string, declarations = "", files: Files = {}): Files {
  const main = `${declarations}\n${external("./ffi.mjs", "run() -> String")}\npub fn main() {\n  io.println(run())\n}\n`;
  return { "src/app.gleam": `import gleam/io\n${main}`, "src/ffi.mjs": script, ...files };
}
