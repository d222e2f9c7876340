#!/usr/bin/env node
// The `xo-wasm` command. The compiler runs in a worker, which can have a deep stack. This thread starts the programs
// that it asks for, and has the REPL's terminal and the services. For `run`, it stands in for the program as if it had
// become it.
import { type ChildProcess, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { Worker } from "node:worker_threads";
import { anonymousFile, type Launch, Phase } from "./launch.ts";
import type { Opening } from "./prompt.ts";
import { serve, type Serving } from "./services.ts";

const STACK_MEGABYTES = 256;
const STATUS_OF_BUG = 70;
/** As WASI and Emscripten number them. */
const ERRNO = { denied: 2, missing: 44 };
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2"] as const;

const statusAfter = (signal: NodeJS.Signals) => 128 + os.constants.signals[signal];

let started: ChildProcess;

function launch({ words: [program, ...words], files, child, progress }: Launch): void {
  const report = (phase: number, value = 0) => {
    progress[1] = value;
    Atomics.store(progress, 0, phase);
    Atomics.notify(progress, 0);
  };
  const output = child?.output ?? "inherit";
  const descriptors = files.map((bytes) => (bytes ? anonymousFile(bytes) : "ignore"));
  const env = { ...process.env, ...child?.variables };
  started = spawn(program, words, {
    stdio: ["inherit", output, output, ...descriptors],
    cwd: child?.directory,
    env,
  });
  for (const descriptor of descriptors) if (descriptor !== "ignore") fs.closeSync(descriptor);

  for (const signal of SIGNALS) {
    process.removeAllListeners(signal).on(signal, () => {
      started.kill(signal);
      if (child?.litter) fs.rmSync(child.litter, { recursive: true, force: true });
      if (child) process.exit(statusAfter(signal));
    });
  }
  started.on("error", ({ code }: NodeJS.ErrnoException) =>
    report(Phase.failed, code === "ENOENT" ? ERRNO.missing : ERRNO.denied),
  );
  if (!child) return void started.on("exit", (status, signal) => process.exit(status ?? statusAfter(signal!)));
  started.on("spawn", () => report(Phase.running));
  started.on("exit", (status, signal) => report(Phase.ended, status ?? -os.constants.signals[signal!]));
}

let finish = (status: number): void => process.exit(status);

// With its own `stdout` and `stderr`, a worker leaves those of the process alone, which would turn non-blocking.
const options = { workerData: process.argv.slice(2), stdout: true, stderr: true };
new Worker(new URL("./command-worker.js", import.meta.url), {
  ...options,
  resourceLimits: { stackSizeMb: STACK_MEGABYTES },
})
  .on("message", (request: Launch | Opening | Serving | { signal: NodeJS.Signals }) => {
    if ("words" in request) launch(request);
    else if ("signal" in request) started.kill(request.signal);
    else if ("line" in request) finish = serve(request);
    else void import("./terminal.ts").then(({ openTerminal }) => openTerminal(request));
  })
  .on("exit", (status) => finish(status))
  .on("error", (error: Error) => {
    console.error(`error[internal-error]: the compiler crashed: ${error.message}`);
    console.error("hint: this is a bug in xo; please report it with this message, the command and its sources");
    process.exit(STATUS_OF_BUG);
  });
