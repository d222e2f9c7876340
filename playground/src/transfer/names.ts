import { faultOfName, moduleOf, type Project } from "../project.ts";

/** What tools and systems leave among a user's files. */
export const isClutter = (name: string) => /^(\.|node_modules$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(name);

/** The last part of a path, without its extension. */
export const stemOf = (path: string) => moduleOf(path).replace(/^.*\//, "");

/** Some words, as a name that any file system takes. */
export function slugOf(words: string): string {
  return (
    words
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("_")
      .slice(0, 60) ?? ""
  );
}

/** Some words as the name of a module, or "main" if they make none. */
export function moduleNameOf(words: string): string {
  const name = slugOf(words);
  return faultOfName(`${name}.gleam`, []) ? "main" : name;
}

/** A program goes by the name of its entry, unless that is only `main`. */
export function programName({ files, title }: Project): string {
  const stem = stemOf(files[0].name);
  return (stem === "main" && slugOf(title)) || stem;
}
