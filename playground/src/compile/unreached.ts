// Checks the files that the program does not import, which a build never reads.
import type { Diagnostic } from "xo-wasm";
import { directoryOf, reachedFrom } from "../imports.ts";
import type { Project, SourceFile } from "../project.ts";
import { compiler, programOf } from "./compiler.ts";
import { forPlayground } from "./hints.ts";

/** What a file's check found, and the names and texts of all that it read. */
const checked = new WeakMap<SourceFile, { inputs: string[]; diagnostics: Diagnostic[] }>();

async function check(project: Project, file: SourceFile): Promise<Diagnostic[]> {
  const inputs = [...reachedFrom(file, project.files)].flatMap(({ name, text }) => [name, text]);
  const known = checked.get(file);
  if (known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at])) {
    return known.diagnostics;
  }
  const program = { ...programOf(project, file.name), searchPath: [directoryOf(project.files[0].name), ""] };
  const all = (await compiler.check(program, { lib: true })).diagnostics;
  const diagnostics = all.filter(({ range }) => range?.file === program.entry).map(forPlayground);
  checked.set(file, { inputs, diagnostics });
  return diagnostics;
}

/** It gives up as soon as the project has changed. */
export async function checkUnreached(project: Project, isCurrent: () => boolean): Promise<Diagnostic[]> {
  if (project.files.length === 1) return [];
  const reached = reachedFrom(project.files[0], project.files);
  const diagnostics: Diagnostic[] = [];
  // A polyfill means nothing without its module.
  for (const file of project.files.filter((each) => !reached.has(each) && !each.name.includes(".polyfill."))) {
    if (isCurrent()) diagnostics.push(...(await check(project, file)));
  }
  return diagnostics;
}
