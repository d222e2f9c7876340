#!/usr/bin/env node
// The `xo-wasm` command. The compiler runs in a worker, which can have a deep stack. This thread starts the program
// that `run` asks for, and stands in for it as if it had become that program.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Worker } from "node:worker_threads";
import type { Execution } from "./command-worker.ts";

const STACK_MEGABYTES = 256;
const STATUS_OF_BUG = 70;
/** As WASI and Emscripten number them. */
const ERRNO = { denied: 2, missing: 44 };

/** A descriptor of a file that has no name, and holds the bytes. */
function anonymousFile(bytes: Uint8Array): number {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "xo-"));
  const file = path.join(directory, "contents");
  fs.writeFileSync(file, bytes);
  const descriptor = fs.openSync(file, "r");
  fs.rmSync(directory, { recursive: true });
  return descriptor;
}

function execute({ words: [program, ...words], files, failure }: Execution): void {
  const stdio = files.map((bytes, descriptor) =>
    descriptor <= 2 ? "inherit" : bytes ? anonymousFile(bytes) : "ignore",
  );
  const child = spawn(program, words, { stdio });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (status, signal) => process.exit(status ?? 128 + os.constants.signals[signal!]));
  child.on("error", ({ code }: NodeJS.ErrnoException) => {
    Atomics.store(failure, 0, code === "ENOENT" ? ERRNO.missing : ERRNO.denied);
    Atomics.notify(failure, 0);
  });
}

// With its own `stdout` and `stderr`, a worker leaves those of the process alone, which would turn non-blocking.
const options = { workerData: process.argv.slice(2), stdout: true, stderr: true };
new Worker(new URL("./command-worker.js", import.meta.url), {
  ...options,
  resourceLimits: { stackSizeMb: STACK_MEGABYTES },
})
  .on("message", execute)
  .on("exit", (status) => process.exit(status))
  .on("error", (error: Error) => {
    console.error(`error[internal-error]: the compiler crashed: ${error.message}`);
    console.error("hint: this is a bug in xo; please report it with this message, the command and its sources");
    process.exit(STATUS_OF_BUG);
  });
