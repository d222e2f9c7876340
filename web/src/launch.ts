// How the command's worker, which cannot leave the compiler's call, asks the main thread to start a program.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export interface Launch {
  words: string[];
  /** What the program finds at each descriptor after the third. */
  files: (Uint8Array | null)[];
  /** Without this, the program takes the place of the command. `litter` is a directory to remove after a signal. */
  child?: { output: number | "inherit"; directory: string; variables: Record<string, string>; litter?: string };
  /** A `Phase`, and then the number of an error or the exit status. */
  progress: Int32Array<SharedArrayBuffer>;
}

export const Phase = { asked: 0, running: 1, failed: 2, ended: 3 } as const;

/** A descriptor of a file that has no name, and holds the bytes. */
export function anonymousFile(bytes: Uint8Array): number {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "xo-"));
  const file = path.join(directory, "contents");
  fs.writeFileSync(file, bytes);
  const descriptor = fs.openSync(file, "r+");
  fs.rmSync(directory, { recursive: true });
  return descriptor;
}
