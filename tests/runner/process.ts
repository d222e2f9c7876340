// Starts programs, and collects what they print.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";

export const root = path.resolve(import.meta.dirname, "../..");
export const binaries = path.join(root, "build/native/bin");
export const compiler = path.join(binaries, "xo-wasm");
export const nativeCompiler = path.join(binaries, "xo");

const TIME_LIMIT_MILLISECONDS = 120_000;

export interface Outcome {
  /** The exit status, or the name of the signal that ended the program. */
  status: number | string;
  stdout: string;
  stderr: string;
}

export interface Options {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
  /** Whether it starts a process group of its own. */
  isGroup?: boolean;
}

/** The developer's own settings must not change a result. */
function environment(additions: Options["env"]): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(XO_|NODE_|NO_COLOR$)/.test(name));
  return { ...Object.fromEntries(inherited), ...additions };
}

/** Starts a program. It is killed if it outlasts the time limit. */
export function start(program: string, args: string[], { cwd, env, isGroup }: Options = {}) {
  return spawn(program, args, {
    cwd,
    env: environment(env),
    detached: isGroup,
    timeout: TIME_LIMIT_MILLISECONDS,
    killSignal: "SIGKILL",
  });
}

export async function execute(program: string, args: string[], options: Options = {}): Promise<Outcome> {
  const child = start(program, args, options);
  child.stdin.end(options.input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status: child.exitCode ?? String(child.signalCode), stdout, stderr };
}

/** Runs a program that must succeed, and gives its standard output. */
export async function succeed(program: string, args: string[], options: Options = {}): Promise<string> {
  const { status, stdout, stderr } = await execute(program, args, options);
  if (status !== 0) throw new Error(`${[program, ...args].join(" ")} ended with ${status}\n${stdout}${stderr}`);
  return stdout;
}
