// Runs the command line that command.ts was given.
import fs from "node:fs";
import path from "node:path";
import { isatty } from "node:tty";
import { parentPort, workerData } from "node:worker_threads";
import { machinePath, startOnDisk } from "./disk.ts";
import { anonymousFile, type Launch, Phase } from "./launch.ts";
import type { Calls, Programs } from "./machine.ts";
import { promptCalls } from "./prompt.ts";
import { cells, readSome, writeAll } from "./streams.ts";
import { systemCalls } from "./system.ts";
import { withTools } from "./tools.ts";
import type { Files } from "./xo-wasm.mjs";

const POLL_MILLISECONDS = 20;
const PATIENCE_MILLISECONDS = 1000;

/** Waits until the program has started as a child, or cannot be started. It takes the machine's open files. */
function launch(words: string[], files: Files, child?: Launch["child"]): Launch["progress"] {
  const progress = cells();
  const streams = files.streams.slice(3);
  const contents = streams.map((stream) => stream && files.readFile(stream.path));
  for (const stream of streams) if (stream) files.close(stream);
  parentPort!.postMessage({ words, files: contents, child, progress } satisfies Launch);
  Atomics.wait(progress, 0, Phase.asked);
  return progress;
}

const variablesOf = (list: string[]) =>
  Object.fromEntries(list.map((each) => each.split(/=(.*)/s) as [string, string]));

/** Its output goes to a file, because Node cannot give both streams of a program the same pipe. */
let child: { output: number; position: number; progress: Launch["progress"] };

const programs: Programs = {
  execute: (words, files) => launch(words, files)[1],
  start(words, files, list) {
    const output = anonymousFile(new Uint8Array());
    const progress = launch(words, files, { output, directory: files.cwd(), variables: variablesOf(list) });
    child = { output, position: 0, progress };
    return progress[0] === Phase.failed ? progress[1] : 0;
  },
  read(bytes) {
    for (; ; Atomics.wait(child.progress, 0, Phase.running, POLL_MILLISECONDS)) {
      const hasEnded = Atomics.load(child.progress, 0) === Phase.ended;
      const count = fs.readSync(child.output, bytes, { position: child.position });
      child.position += count;
      if (count > 0 || hasEnded) return count;
    }
  },
  status() {
    fs.closeSync(child.output);
    return child.progress[1];
  },
};

/** The rounds of `--watch`. */
function watchCalls(): Calls {
  let progress = cells();
  const isRunning = () => Atomics.load(progress, 0) === Phase.running;
  return {
    xo_host_start_watched({ instance, listAt }, words, list) {
      const variables = variablesOf(listAt(list));
      const litter = path.dirname(variables.XO_INPUT_LOG);
      const command = [process.execPath, ...listAt(words)];
      progress = launch(command, instance.FS, { output: "inherit", directory: process.cwd(), variables, litter });
      return progress[0] === Phase.failed ? progress[1] : 0;
    },
    xo_host_watch({ instance }, milliseconds, status) {
      Atomics.wait(cells(), 0, 0, milliseconds);
      if (isRunning()) return 0;
      instance.HEAPU32[status / 4] = progress[1];
      return 1;
    },
    xo_host_stop_watched() {
      for (let signal = "SIGTERM"; isRunning(); signal = "SIGKILL") {
        parentPort!.postMessage({ signal });
        Atomics.wait(progress, 0, Phase.running, PATIENCE_MILLISECONDS);
      }
    },
  };
}

const given = workerData as string[];
const ours = given.includes("--") ? given.indexOf("--") : given.length;
const words = given.map((word, index) => (index < ours ? machinePath(word, process.cwd()) : word));

const interruption = cells();
const calls = { ...systemCalls(interruption), ...promptCalls(interruption), ...watchCalls() };

process.exitCode = await withTools(async () => {
  const machine = await startOnDisk(process.cwd(), { programs, calls });
  for (const stream of [0, 1, 2]) if (!isatty(stream)) delete machine.files.streams[stream]!.tty;
  machine.files.streams[0]!.stream_ops = {
    read: (_, heap, offset, length) => readSome(0, new Uint8Array(heap.buffer, offset, length)),
  };
  return machine.main(words, writeAll);
});
