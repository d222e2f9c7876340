// Builds and runs what `--emit` writes, with each language's own tools and every warning as an error.
import path from "node:path";
import { execute, type Outcome, succeed } from "./process.ts";

export const EXTENSIONS = { js: "mjs", c: "c", rust: "rs", ocaml: "ml" } as const;
export type Language = keyof typeof EXTENSIONS;

export interface Toolchain {
  language: Language;
  /** Makes `program` from `program.EXTENSION`, in their directory. */
  compile?: string[];
  /** What goes before the path of `program`, and what after it. */
  runner?: string;
  suffix?: string;
}

export const STRICT_C = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"];
export const RUSTC = ["rustc", "-D", "warnings", "-C", "linker=clang"];
export const OCAMLOPT = ["ocamlopt", "-w", "+a-70", "-warn-error", "+a", "-I", "+unix", "unix.cmxa"];
const SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
const C_FILES = ["program.c", "-o", "program"];

export const TOOLCHAINS = {
  js: { language: "js", runner: process.execPath, suffix: ".mjs" },
  gcc: { language: "c", compile: ["gcc", ...STRICT_C, "-O1", ...C_FILES] },
  clang: { language: "c", compile: ["clang", ...STRICT_C, ...SANITIZERS, ...C_FILES] },
  wine: { language: "c", compile: ["x86_64-w64-mingw32-gcc", ...STRICT_C, ...C_FILES], runner: "wine", suffix: ".exe" },
  rust: { language: "rust", compile: [...RUSTC, "program.rs"] },
  ocaml: { language: "ocaml", compile: [...OCAMLOPT, "program.ml", "-o", "program"] },
} satisfies Record<string, Toolchain>;

/** The options of `xo-wasm build` that write the source into a directory. */
export function emitOptions({ language }: Toolchain, directory: string): string[] {
  return ["--emit", language, "-o", path.join(directory, `program.${EXTENSIONS[language]}`)];
}

/** Compiles that source, and gives the command that runs it. */
export async function compileEmitted(
  { compile, runner, suffix = "" }: Toolchain,
  directory: string,
): Promise<string[]> {
  if (compile) await succeed(compile[0], compile.slice(1), { cwd: directory });
  return [...(runner ? [runner] : []), path.join(directory, `program${suffix}`)];
}

export async function runEmitted(toolchain: Toolchain, directory: string): Promise<Outcome> {
  const [program, ...args] = await compileEmitted(toolchain, directory);
  return execute(program, args, { cwd: directory });
}
