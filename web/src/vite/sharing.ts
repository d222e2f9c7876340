// Decides which Gleam files are built as one library, and so share an instance.
import fs from "node:fs";
import path from "node:path";
import { type Build, type Builder, prefixOf, projectOf } from "./builds.ts";

export interface Placement {
  /** The file by itself, which says what it exports. */
  alone: Build;
  /** The build that it runs in. */
  home: Build;
}

/** A command runs its own `main`, and a game keeps one state. */
const canShare = ({ output, declarations }: Build) =>
  output !== undefined &&
  !/^export interface Snapshot \{$|Gives the exit status\. \*\/\n {2}readonly main:/m.test(declarations);

const fileOf = (name: string, roots: readonly string[]) =>
  roots.flatMap((root) => [`${root}/${name}.gleam`, `${root}/${name}.xo`]).find((file) => fs.existsSync(file));

/** Whether each module that a file imports by itself is still the one that these roots give. */
function keepsImports(alone: Build, roots: readonly string[]): boolean {
  return [...alone.inputs].every((input) =>
    alone.roots.every((root) => {
      const name = path.posix.relative(root, input).replace(/\.(gleam|xo)$/, "");
      const isImported = input !== alone.files[0] && !name.startsWith("../") && fileOf(name, alone.roots) === input;
      return !isImported || fileOf(name, roots) === input;
    }),
  );
}

/** The names of modules start from the entry's directory, so the outermost file is the entry. */
const outermostFirst = (one: string, other: string) =>
  one.split("/").length - other.split("/").length || (one < other ? -1 : 1);

const relatedTo = (file: string, imported: Iterable<string>) =>
  [...imported]
    .filter((other) => JSON.stringify(projectOf(other)) === JSON.stringify(projectOf(file)))
    .sort(outermostFirst);

/** For a file that is emitted as JavaScript, as all of `imported` are. They then have the same classes. */
export async function placeEmitted(builder: Builder, file: string, imported: Iterable<string>): Promise<Placement> {
  const home = await builder.emit(relatedTo(file, imported));
  return { alone: home, home };
}

/** The module that has the exports of such a file. */
export function emittedModuleOf(file: string, { files, output = "" }: Build): string {
  const prefix = prefixOf({ files }, file).slice(0, -1);
  return prefix ? `${path.posix.dirname(output)}/${prefix}.also.mjs` : `${output}.mjs`;
}

/** `imported` are all the Gleam files of the site. Gives a warning if some of them cannot share with this one. */
export async function place(
  builder: Builder,
  file: string,
  imported: ReadonlySet<string>,
  warn: (text: string) => void,
): Promise<Placement> {
  const related = relatedTo(file, imported);
  const alone = await builder.build([file], related.length > 1);
  if (!alone.output) return { alone, home: alone };
  const all =
    canShare(alone) && related.length > 1 ? await Promise.all(related.map((each) => builder.build([each], true))) : [];
  const libraries = all.filter(canShare);
  const neighbours = libraries.filter(({ files }) => path.dirname(files[0]) === path.dirname(file));
  for (const members of new Map([libraries, neighbours].map((group) => [group.length, group])).values()) {
    if (members.length < 2) break;
    const files = members.map(({ files }) => files[0]);
    const roots = builder.rootsOf(files);
    const canTry = projectOf(file).isListed || members.every((member) => keepsImports(member, roots));
    const home = canTry ? await builder.build(files) : undefined;
    if (home?.output) return { alone, home };
    const reason =
      home?.diagnostics.find(({ severity }) => severity !== "warning")?.message ??
      "they import different modules of one name";
    warn(`${files.join(", ")} cannot all share an instance: ${reason}`);
  }
  return { alone, home: await builder.build([file]) };
}
