// Lays a project out as a Gleam project, which `xo-wasm` builds as it is.
import { stringify } from "smol-toml";
import { directoryOf, importedFiles, importsOf } from "../imports.ts";
import { moduleOf, type Project } from "../project.ts";
import { stemOf } from "./names.ts";

/** The sources by their paths in `src/`, where each has only one name, and the entry is at the top. */
function sourcesOf({ files }: Project): { name: string; sources: Map<string, string> } {
  const [entry, ...others] = files;
  const extensionOf = (path: string) => path.slice(moduleOf(path).length);
  const imported = importedFiles(
    others,
    [`${stemOf(entry.name)}.polyfill`, ...files.flatMap(({ text }) => importsOf(text))],
    directoryOf(entry.name),
  );
  const modules = new Map(imported);
  const placed = new Set(imported.values());
  for (const file of others)
    if (!placed.has(file) && !modules.has(moduleOf(file.name))) modules.set(moduleOf(file.name), file);
  let name = stemOf(entry.name);
  while (modules.has(name)) name += "_main";
  modules.set(name, entry);
  return { name, sources: new Map([...modules].map(([module, file]) => [module + extensionOf(file.name), file.text])) };
}

export function writeFolder(project: Project, folder: string): Record<string, Uint8Array> {
  const { title, level, memory } = project;
  const { name, sources } = sourcesOf(project);
  const config = stringify({
    name,
    version: "1.0.0",
    dependencies: { gleam_stdlib: ">= 0.44.0 and < 2.0.0" },
    tools: { xo_playground: { title, level, memory } },
  });
  const options = `${level === "0" ? "" : ` -O${level}`}${memory === "gc" ? " --gc" : ""}`;
  const advice = `# In this directory: \`xo-wasm run${options}\`, or \`xo-wasm build${options}\`. For a game, add \`--html\`.\n`;
  const encode = (text: string) => new TextEncoder().encode(text);
  const files: [string, Uint8Array][] = [["gleam.toml", encode(`${advice}${config.trimEnd()}\n`)]];
  for (const [path, text] of sources) files.push([`src/${path}`, encode(text)]);
  for (const { name, bytes } of project.assets) files.push([`src/assets/${name}`, bytes]);
  return Object.fromEntries(files.map(([path, bytes]) => [`${folder}/${path}`, bytes]));
}
