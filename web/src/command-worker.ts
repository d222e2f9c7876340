// Runs the command line that command.ts was given.
import fs from "node:fs";
import { isatty } from "node:tty";
import { parentPort, workerData } from "node:worker_threads";
import { machinePath, startOnDisk } from "./disk.ts";
import { withTools } from "./tools.ts";
import type { Files } from "./xo-wasm.mjs";

const STATUS_OF_CLOSED_PIPE = 141;

export interface Execution {
  words: string[];
  /** What the program finds at each descriptor. */
  files: (Uint8Array | null)[];
  /** Gets the number of an error if the program cannot be started. */
  failure: Int32Array<SharedArrayBuffer>;
}

const cell = () => new Int32Array(new SharedArrayBuffer(4));

function execute(words: string[], files: Files): number {
  const failure = cell();
  const contents = files.streams.map((stream) => (stream && stream.fd > 2 ? files.readFile(stream.path) : null));
  parentPort!.postMessage({ words, files: contents, failure } satisfies Execution);
  Atomics.wait(failure, 0, 0);
  return failure[0];
}

function write(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE") process.exit(STATUS_OF_CLOSED_PIPE);
      if (code !== "EAGAIN") throw error;
      Atomics.wait(cell(), 0, 0, 1);
    }
  }
}

const given = workerData as string[];
const ours = given.includes("--") ? given.indexOf("--") : given.length;
const words = given.map((word, index) => (index < ours ? machinePath(word, process.cwd()) : word));

process.exitCode = await withTools(async () => {
  const machine = await startOnDisk(process.cwd(), execute);
  if (!isatty(2)) delete machine.files.streams[2]!.tty;
  return machine.main(words, write);
});
