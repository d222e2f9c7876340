// Which of a project's files import which. It reads no more than the imports, so it works on files with errors.
import { moduleOf, type SourceFile } from "./project.ts";

/** Without strings and comments. */
export const codeOf = (text: string) => text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/.*/g, '""');

export function importsOf(text: string): string[] {
  return Array.from(codeOf(text).matchAll(/\bimport\s+([a-z][\w/]*)/g), ([, name]) => name);
}

export const directoryOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * The files that these imports lead to, by the names under which they are imported, with their polyfills. A module is
 * looked for in `directory`, and then from the top.
 */
export function importedFiles(files: SourceFile[], imports: string[], directory: string): Map<string, SourceFile> {
  const modules = new Map(files.map((file) => [moduleOf(file.name), file]));
  const found = new Map<string, SourceFile>();
  const names = new Set(imports);
  for (const name of names) {
    const file = modules.get(directory + name) ?? modules.get(name);
    if (!name.endsWith(".polyfill")) names.add(`${name}.polyfill`);
    if (!file) continue;
    found.set(name, file);
    for (const next of importsOf(file.text)) names.add(next);
  }
  return found;
}

/** The files that are compiled with an entry, and itself. */
export function reachedFrom(entry: SourceFile, files: SourceFile[]): Set<SourceFile> {
  const directory = directoryOf(entry.name);
  const imports = [`${moduleOf(entry.name).slice(directory.length)}.polyfill`, ...importsOf(entry.text)];
  return new Set([entry, ...importedFiles(files, imports, directory).values()]);
}
