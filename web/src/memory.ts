// A program's files, in the memory of a machine for the length of one call.
import type { Program } from "./types.ts";
import type { Files } from "./xo-wasm.mjs";

const ROOT = "/program";

export function checkPath(path: string): void {
  if (path.includes("\0") || path.split("/").some((part) => part === "" || part === "." || part === "..")) {
    throw new TypeError(`${JSON.stringify(path)} is not a relative path such as "shapes/circle.gleam"`);
  }
}

export function withFiles<Result>(files: Files, sources: Program["files"], action: () => Result): Result {
  files.mkdirTree(ROOT);
  files.mount(files.filesystems.MEMFS, {}, ROOT);
  files.chdir(ROOT);
  for (const [path, contents] of Object.entries(sources)) {
    try {
      makeParent(files, path);
      files.writeFile(path, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
    } catch (cause) {
      throw new TypeError(`${JSON.stringify(path)} cannot be a file beside the others, or has no contents`, { cause });
    }
  }
  const result = action();
  files.chdir("/");
  files.unmount(ROOT);
  return result;
}

export function makeParent(files: Files, path: string): void {
  files.mkdirTree(`${ROOT}/${path.slice(0, path.lastIndexOf("/") + 1)}`);
}

/** The paths of the files under a directory, which is "" or ends in a slash. */
export function listFiles(files: Files, directory = ""): string[] {
  return files
    .readdir(`./${directory}`)
    .filter((name) => name !== "." && name !== "..")
    .map((name) => directory + name)
    .flatMap((path) => (files.isDir(files.stat(path).mode) ? listFiles(files, `${path}/`) : [path]));
}
