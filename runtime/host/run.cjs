// Runs a WASI preview 1 command for `xo-wasm run`, which embeds this file and starts Node with:
//
//   node --eval SCRIPT -- module|bundle DESCRIPTOR WORKER_STACK_MEGABYTES NAME ARGUMENTS...
//
// A bundle is a module with its bindings. A worker stack of 0 means that the main thread's stack is already large.
// Every run waits for this script, so it loads little. It never touches process.stdout or process.stderr, which would
// make a pipe non-blocking.
"use strict";

const fs = require("node:fs");
const { WASI } = require("node:wasi");

const { missingGc, withSourceLines, currentStack, callsOf, nativeAccess } = globalThis.xoPieces;

/** @type {WebAssembly.Module[]} */
const modules = [];

const STATUS = { cannotRun: 1, failure: 101, closedPipe: 141 };
const ERRNO = { success: 0, again: 6, io: 29 };
const STANDARD_INPUT = 0;
const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;

/** @import { SystemCalls } from "./bindings/types.ts" */

// Another process may have made a shared pipe non-blocking, and Node has no synchronous way to wait for one.
function pause() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/**
 * Writes every byte, and gives a WASI error number.
 * @param {number} descriptor
 * @param {Uint8Array} bytes
 * @returns {number}
 */
function writeAll(descriptor, bytes) {
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      // A socket whose reader left data unread is reset, not closed.
      if (code === "EPIPE" || code === "ECONNRESET") process.exit(STATUS.closedPipe);
      if (code === "EAGAIN") {
        pause();
        continue;
      }
      // A stream that was closed beforehand is taken to be unwanted, and a failure of standard error cannot be told.
      if (descriptor !== STANDARD_OUTPUT || code === "EBADF") return ERRNO.io;
      fail(STATUS.failure, `error: cannot write to standard output${code === "ENOSPC" ? ": the disk is full" : ""}`);
    }
  }
  return ERRNO.success;
}

/**
 * @param {number} status
 * @param {string[]} lines
 * @returns {never}
 */
function fail(status, ...lines) {
  writeAll(STANDARD_ERROR, Buffer.from(lines.join("\n") + "\n"));
  process.exit(status);
}

/**
 * Makes the standard streams behave as blocking ones, whatever they are.
 * @param {SystemCalls} system Node's WASI functions.
 * @param {() => WebAssembly.Memory} memory
 * @returns {SystemCalls}
 */
function blockingStreams(system, memory) {
  const { fd_read: read, fd_write: write } = system;
  return {
    fd_read(descriptor, vectors, count, result) {
      for (; ; pause()) {
        const errno = read(descriptor, vectors, count, result);
        if (errno !== ERRNO.again || descriptor !== STANDARD_INPUT) return errno;
      }
    },
    fd_write(descriptor, vectors, count, result) {
      if (descriptor !== STANDARD_OUTPUT && descriptor !== STANDARD_ERROR) {
        return write(descriptor, vectors, count, result);
      }
      const view = new DataView(memory().buffer);
      const bytes = gather(view, vectors >>> 0, count);
      view.setUint32(result >>> 0, bytes.length, true);
      return writeAll(descriptor, bytes);
    },
  };
}

/** @param {string[]} args The program's name, then its arguments. */
function newWasi(args) {
  return new WASI({ version: "preview1", args, env: process.env, preopens: { "/": "/" }, returnOnExit: true });
}

/** @type {(wasi: WASI, memory: () => WebAssembly.Memory) => SystemCalls} */
function systemCalls({ wasiImport }, memory) {
  return { ...wasiImport, ...blockingStreams(wasiImport, memory), ...nativeAccess(wasiImport, memory) };
}

/**
 * The bytes that an array of WASI `ciovec`s points at.
 * @param {DataView} view
 * @param {number} vectors
 * @param {number} count
 * @returns {Uint8Array}
 */
function gather(view, vectors, count) {
  const pieces = [];
  for (let at = vectors; at < vectors + 8 * count; at += 8) {
    pieces.push(new Uint8Array(view.buffer, view.getUint32(at, true), view.getUint32(at + 4, true)));
  }
  return Buffer.concat(pieces);
}

/**
 * @param {string} name
 * @returns {never}
 */
function refuseLibrary(name) {
  fail(
    STATUS.cannotRun,
    `error[cannot-run]: \`${name}\` is a library, so there is nothing to run`,
    "hint: a command has a `pub fn main()`, and is built without `--lib`",
  );
}

/**
 * @param {number} descriptor
 * @param {string} name
 * @param {WASI} wasi
 * @returns {WebAssembly.Instance}
 */
function instantiate(descriptor, name, wasi) {
  const bytes = fs.readFileSync(descriptor);
  fs.closeSync(descriptor);
  try {
    const module = new WebAssembly.Module(bytes);
    const exported = WebAssembly.Module.exports(module).map((item) => item.name);
    if (!exported.includes("_start")) refuseLibrary(name);
    if (!exported.includes("memory")) throw new Error("it exports no memory");
    const calls = systemCalls(wasi, () => /** @type {WebAssembly.Memory} */ (instance.exports.memory));
    modules.push(module);
    /** @param {number} status */
    const proc_exit = (status) => {
      if (status === STATUS.failure) writeAll(STANDARD_ERROR, Buffer.from(traceOf(currentStack())));
      process.exit(status);
    };
    const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: { ...calls, proc_exit } });
    return instance;
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const advice = error instanceof WebAssembly.CompileError && missingGc() ? [`hint: ${missingGc()}`] : [];
    fail(STATUS.cannotRun, `error[cannot-run]: Node ${process.version} cannot load \`${name}\`: ${message}`, ...advice);
  }
}

/**
 * Empty unless the module was built with -g.
 * @param {string} stack
 */
function traceOf(stack) {
  return callsOf(withSourceLines(stack, modules));
}

/**
 * @param {Error} error
 * @returns {never}
 */
function reportTrap(error) {
  // Only a module built with -g has names in its frames.
  const innermost = /^\s+at (.+) \(wasm:/m.exec(error.stack ?? "");
  const place = innermost ? ` in ${innermost[1]}` : "";
  if (error instanceof RangeError && error.message.includes("call stack")) {
    fail(
      STATUS.failure,
      `error: stack overflow${place}`,
      "hint: look for recursion that never ends, or make the recursive call a tail call",
    );
  }
  fail(STATUS.failure, `error: the program trapped${place}: ${error.message}`);
}

/**
 * @param {number} descriptor
 * @param {string[]} args The program's name, then its arguments.
 * @returns {never}
 */
function run(descriptor, args) {
  const wasi = newWasi(args);
  const instance = instantiate(descriptor, args[0], wasi);
  try {
    process.exit(wasi.start(instance));
  } catch (error) {
    reportTrap(/** @type {Error} */ (error));
  }
}

/**
 * Writes a bundle's files into a directory that goes when the process ends. FFI files there find the packages that are
 * installed for the program.
 * @param {number} descriptor
 * @param {string} entry
 * @returns {string}
 */
function unpack(descriptor, entry) {
  const path = require("node:path");
  const bytes = fs.readFileSync(descriptor);
  fs.closeSync(descriptor);
  const directory = fs.mkdtempSync(path.join(require("node:os").tmpdir(), "xo-run-"));
  process.on("exit", () => fs.rmSync(directory, { recursive: true, force: true }));
  let at = bytes.indexOf("\n") + 1;
  /** @type {unknown} */
  const files = JSON.parse(bytes.toString("utf8", 0, at));
  for (const [name, size] of /** @type {[string, number][]} */ (files)) {
    fs.mkdirSync(path.dirname(path.join(directory, name)), { recursive: true });
    fs.writeFileSync(path.join(directory, name), bytes.subarray(at, (at += size)));
  }
  const searched = require("node:module").createRequire(path.resolve(entry)).resolve.paths("package");
  const packages = searched?.find((candidate) => fs.existsSync(candidate));
  if (packages) fs.symlinkSync(packages, path.join(directory, "node_modules"), "junction");
  return require("node:url").pathToFileURL(path.join(directory, "program.mjs")).href;
}

/** @typedef {(imports: object) => Promise<{ main?: () => number }>} Load */

/**
 * Runs a command through its bindings, and then whatever its FFI code has left waiting.
 * @param {number} descriptor
 * @param {string[]} args The program's name, then its arguments.
 */
async function runBundle(descriptor, args) {
  process.argv = [process.execPath, ...args];
  const write = (/** @type {number} */ stream, /** @type {string} */ text) => writeAll(stream, Buffer.from(text));
  /** @param {WebAssembly.Memory} memory */
  const system = (memory) => {
    const wasi = newWasi(args);
    wasi.initialize({ exports: { memory } });
    return systemCalls(wasi, () => memory);
  };
  let program;
  try {
    /** @type {unknown} */
    const bindings = await import(unpack(descriptor, args[0]));
    program = await /** @type {{ default: Load }} */ (bindings).default({ xo: { write, system } });
  } catch (error) {
    fail(STATUS.cannotRun, `error[cannot-run]: cannot load \`${args[0]}\`: ${/** @type {Error} */ (error).message}`);
  }
  if (!program.main) refuseLibrary(args[0]);
  process.on("uncaughtException", (/** @type {Error & { exitStatus?: number }} */ error) => {
    if (error?.exitStatus !== undefined) process.exit(error.exitStatus);
    if (error instanceof WebAssembly.RuntimeError || /call stack/.test(error?.message)) reportTrap(error);
    fail(STATUS.failure, `error: JavaScript threw ${error?.stack ?? String(error)}`);
  });
  const status = program.main();
  if (status !== 0) process.exit(status);
}

/**
 * Starts this script again on a thread with a stack of the given size.
 * @param {number} stackSizeMb
 * @param {string[]} argv
 * @param {boolean} isQuiet Whether nothing will use the console.
 */
function runInWorker(stackSizeMb, argv, isQuiet) {
  const { Worker } = require("node:worker_threads");
  const script = process.execArgv[process.execArgv.indexOf("--eval") + 1];
  const options = { eval: true, argv, stdout: isQuiet, stderr: isQuiet, trackUnmanagedFds: false };
  const worker = new Worker(script, { ...options, resourceLimits: { stackSizeMb } });
  worker.on("exit", (status) => process.exit(status));
  worker.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
    fail(STATUS.failure, error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "out of memory" : `error: ${error.message}`);
  });
}

// A worker's arguments come after a made-up script name.
const [kind, descriptor, workerStack, ...args] = process.argv.slice(process.argv[1] === "[worker eval]" ? 2 : 1);
if (workerStack !== "0") runInWorker(Number(workerStack), [kind, descriptor, "0", ...args], kind === "module");
else if (kind === "module") run(Number(descriptor), args);
else void runBundle(Number(descriptor), args);
