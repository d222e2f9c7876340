// The virtual machine's services. The build copies runtime/host/services/ here, and the main thread serves them.
import { createRequire } from "node:module";
import { type MessagePort, parentPort } from "node:worker_threads";

export const SERVICES = ["streams", "sockets", "commands", "signals", "tls", "http", "zlib", "sqlite", "ciphers"];

/** A longer wait would keep a Ctrl-C waiting. */
const LONGEST_WAIT_NANOSECONDS = 100e6;

interface Line {
  port: MessagePort;
}

export interface Serving {
  line: Line;
  /** The program's, or empty if it is the process's. */
  directory: string;
}

type Call = (service: string, memory: ArrayBufferLike, address: number) => bigint;

interface Files {
  caller: {
    newLine(): [Line, Line];
    newCaller(line: Line, longestWait: number): Call;
    hasInputWithin(nanoseconds: number): boolean;
  };
  server: { serve(line: Line, crash: (error: Error) => void): void; finish(status: number): void };
}

const require = createRequire(import.meta.url);
const load = <Name extends keyof Files>(name: Name) => require(`./services/${name}.cjs`) as Files[Name];

/** It may give up sooner. */
export function hasInputWithin(nanoseconds: number): boolean {
  return load("caller").hasInputWithin(Math.min(nanoseconds < 0 ? Infinity : nanoseconds, LONGEST_WAIT_NANOSECONDS));
}

/** For the worker. */
export function connect(directory: string): Call {
  const [ours, line] = load("caller").newLine();
  parentPort!.postMessage({ line, directory } satisfies Serving, [line.port]);
  return load("caller").newCaller(ours, LONGEST_WAIT_NANOSECONDS);
}

/** For the main thread. Gives the way to end the process. */
export function serve({ line, directory }: Serving): (status: number) => void {
  // That a module of Node's is experimental is not for xo's users.
  process.removeAllListeners("warning");
  if (directory) process.chdir(directory);
  const server = load("server");
  server.serve(line, ({ message }) => {
    console.error(`error: ${message}`);
    process.exit(101);
  });
  return (status) => server.finish(status);
}
