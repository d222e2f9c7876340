// Runs a WASI preview 1 command for `xo-wasm run`, which embeds this file and starts Node with:
//
//   node --eval SCRIPT -- module|bundle DESCRIPTOR WORKER_STACK_MEGABYTES SERVICES NAME ARGUMENTS...
//
// A bundle is a module with its bindings. A worker stack of 0 means that the main thread's stack is already large.
// SERVICES is the descriptor of the files of services/, or 0 for a module that imports none.
// Every run waits for this script, so it loads little. It never touches process.stdout or process.stderr, which would
// make a pipe non-blocking.
"use strict";

const fs = require("node:fs");
const { WASI } = require("node:wasi");

const { missingGc, withSourceLines, currentStack, callsOf, nativeAccess } = globalThis.xoPieces;

/** @type {WebAssembly.Module[]} */
const modules = [];

/** @type {ReturnType<typeof globalThis.xoOutput.newOutputBuffer> | undefined} */
let output;

const STATUS = { cannotRun: 1, failure: 101, closedPipe: 141 };
const ERRNO = { success: 0, again: 6, io: 29 };
const STANDARD_INPUT = 0;
const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;
const SERVICES = ["streams", "sockets", "commands", "signals", "tls", "http", "zlib", "sqlite", "ciphers"];

// A worker's arguments come after a made-up script name.
const isWorker = process.argv[1] === "[worker eval]";

/** @import { SystemCalls } from "./bindings/types.ts" */

// The most that Node writes in one call.
const LONGEST_WRITE = 2 ** 31 - 1;

/**
 * Another process may have made a shared pipe non-blocking, and Node has no synchronous way to wait for one.
 * @param {number} attempts How many have failed in a row.
 */
function pause(attempts) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.min(attempts, 16));
}

/**
 * Writes every byte, and gives a WASI error number.
 * @param {number} descriptor
 * @param {Uint8Array} bytes
 * @returns {number}
 */
function writeAll(descriptor, bytes) {
  output?.flush();
  for (let written = 0, attempts = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written, Math.min(bytes.length - written, LONGEST_WRITE));
      attempts = 0;
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      // A socket whose reader left data unread is reset, not closed.
      if (code === "EPIPE" || code === "ECONNRESET") process.exit(STATUS.closedPipe);
      if (code === "EAGAIN") {
        pause(++attempts);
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
      for (let attempts = 0; ; pause(++attempts)) {
        const errno = read(descriptor, vectors, count, result);
        if (errno !== ERRNO.again || descriptor !== STANDARD_INPUT) return errno;
      }
    },
    fd_write(descriptor, vectors, count, result) {
      if (descriptor !== STANDARD_OUTPUT && descriptor !== STANDARD_ERROR) {
        return write(descriptor, vectors, count, result);
      }
      // This is how a test that goes on after a failure asks for its trace.
      if (count === 0) return writeAll(descriptor, Buffer.from(traceOf(currentStack())));
      const view = new DataView(memory().buffer);
      const bytes = gather(view, vectors >>> 0, count);
      view.setUint32(result >>> 0, bytes.length, true);
      return writeAll(descriptor, bytes);
    },
  };
}

/**
 * What is buffered of standard output is written before any call by which the world could tell.
 * @template {Record<string, (...words: never[]) => unknown>} Calls
 * @param {Calls} calls
 * @returns {Calls}
 */
function flushingFirst(calls) {
  const flushing = { ...calls };
  for (const [name, call] of Object.entries(calls)) {
    if (name === "clock_time_get" || name === "random_get") continue;
    Reflect.set(flushing, name, (/** @type {never[]} */ ...words) => {
      output?.flush();
      return call(...words);
    });
  }
  return flushing;
}

/** @param {string[]} args The program's name, then its arguments. */
function newWasi(args) {
  return new WASI({ version: "preview1", args, env: process.env, preopens: { "/": "/" }, returnOnExit: true });
}

/**
 * An address above 2 GiB leaves the module as a negative number, which Node's WASI refuses.
 * @param {SystemCalls} system
 * @returns {SystemCalls}
 */
function withUnsignedWords(system) {
  /** @type {(word: number | bigint) => number} */
  const unsigned = (word) => /** @type {number} */ (typeof word === "number" ? word >>> 0 : word);
  /** @type {SystemCalls} */
  const calls = {};
  for (const [name, call] of Object.entries(system)) calls[name] = (...words) => call(...words.map(unsigned));
  return calls;
}

/**
 * Node has replaced each byte that is not UTF-8 in the arguments and the environment, but Linux still has them.
 * @param {string[]} args
 * @param {() => WebAssembly.Memory} memory
 * @returns {SystemCalls}
 */
function exactStrings(args, memory) {
  /** @type {SystemCalls} */
  const calls = {};
  /** @type {(call: string, decoded: unknown[], file: string, first: number) => void} */
  const restore = (call, decoded, file, first) => {
    if (!decoded.join().includes("\ufffd") || !fs.existsSync(file)) return;
    const strings = fs
      .readFileSync(file, "latin1")
      .split(/(?<=\0)/)
      .slice(first);
    calls[`${call}_sizes_get`] = (count, size) => {
      const bytes = Buffer.from(memory().buffer);
      bytes.writeUInt32LE(strings.length, count >>> 0);
      bytes.writeUInt32LE(strings.join("").length, size >>> 0);
      return ERRNO.success;
    };
    calls[`${call}_get`] = (table, start) => {
      const bytes = Buffer.from(memory().buffer);
      let at = start >>> 0;
      strings.forEach((string, index) => {
        bytes.writeUInt32LE(at, (table >>> 0) + 4 * index);
        at += Buffer.from(string, "latin1").copy(bytes, at);
      });
      return ERRNO.success;
    };
  };
  restore("args", args, "/proc/self/cmdline", -args.length);
  restore("environ", Object.values(process.env), "/proc/self/environ", 0);
  return calls;
}

/** @type {(wasi: WASI, args: string[], memory: () => WebAssembly.Memory) => SystemCalls} */
function systemCalls({ wasiImport }, args, memory) {
  const system = withUnsignedWords(wasiImport);
  const exact = exactStrings(args, memory);
  return { ...system, ...exact, ...blockingStreams(system, memory), ...nativeAccess(system, memory) };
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
 * @param {string[]} exported
 * @returns {never}
 */
function refuseLibrary(name, exported) {
  const isGame = exported.includes("init") && (exported.includes("update") || exported.includes("draw"));
  fail(
    STATUS.cannotRun,
    `error[cannot-run]: \`${name}\` is a library, so there is nothing to run`,
    isGame
      ? "hint: play a game with `xo-wasm run --html`"
      : "hint: a command is built without `--lib`, and has a `pub fn main()` in Gleam or top-level statements in `.xo`",
  );
}

/**
 * Reads a line of JSON that gives each file's name and size, and then their bytes.
 * @param {number} descriptor
 * @returns {Map<string, Buffer>}
 */
function readFiles(descriptor) {
  const bytes = fs.readFileSync(descriptor);
  fs.closeSync(descriptor);
  let at = bytes.indexOf("\n") + 1;
  /** @type {unknown} */
  const sizes = JSON.parse(bytes.toString("utf8", 0, at));
  return new Map(
    /** @type {[string, number][]} */ (sizes).map(([name, size]) => [name, bytes.subarray(at, (at += size))]),
  );
}

/**
 * A `require` for the files of services/.
 * @param {Map<string, Uint8Array>} files
 */
function loaderOf(files) {
  /** @type {Map<string, { exports: unknown }>} */
  const loaded = new Map();
  /** @type {(name: string) => unknown} */
  const load = (name) => {
    if (!name.startsWith("./")) return require(name);
    if (!loaded.has(name)) {
      const [filename, module] = [`services/${name.slice(2)}`, { exports: {} }];
      if (!files.has(filename)) throw new Error(`the host has no ${filename}`);
      loaded.set(name, module);
      const text = new TextDecoder().decode(files.get(filename));
      const define = require("node:vm").compileFunction(text, ["module", "require"], { filename });
      Reflect.apply(define, undefined, [module, load]);
    }
    return loaded.get(name)?.exports;
  };
  return load;
}

/** @typedef {typeof import("./services/caller.cjs")} Caller */
/** @typedef {{ files: Map<string, Uint8Array>, line: import("./services/caller.cjs").Line }} Services */

/**
 * The imports of `xo_system`, in a worker whose main thread serves them.
 * @param {() => WebAssembly.Memory} [ownMemory] Bindings give theirs with each call.
 */
function serviceCalls(ownMemory) {
  /** @type {unknown} */
  const services = isWorker && require("node:worker_threads").workerData;
  if (!services) return {};
  const { files, line } = /** @type {Services} */ (services);
  const call = /** @type {Caller} */ (loaderOf(files)("./caller.cjs")).newCaller(line);
  /** @type {(name: string) => (address: bigint, memory: WebAssembly.Memory) => bigint} */
  const service = (name) => (address, memory) => call(name, (ownMemory?.() ?? memory).buffer, Number(address));
  return Object.fromEntries(SERVICES.map((name) => [name, service(name)]));
}

/**
 * @param {number} descriptor
 * @param {string[]} args The program's name, then its arguments.
 * @param {WASI} wasi
 * @returns {WebAssembly.Instance}
 */
function instantiate(descriptor, args, wasi) {
  const [name] = args;
  const bytes = fs.readFileSync(descriptor);
  fs.closeSync(descriptor);
  try {
    const module = new WebAssembly.Module(bytes);
    const exported = WebAssembly.Module.exports(module).map((item) => item.name);
    if (!exported.includes("_start")) refuseLibrary(name, exported);
    if (!exported.includes("memory")) throw new Error("it exports no memory");
    const memory = () => /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    const calls = systemCalls(wasi, args, memory);
    modules.push(module);
    /** @param {number} status */
    const proc_exit = (status) => {
      if (status === STATUS.failure) writeAll(STANDARD_ERROR, Buffer.from(traceOf(currentStack())));
      process.exit(status);
    };
    const { take } = (output = globalThis.xoOutput.newOutputBuffer(memory, (bytes) =>
      writeAll(STANDARD_OUTPUT, bytes),
    ));
    /** @type {SystemCalls[string]} */
    const fd_write = (stream, vectors, count, result) => {
      if (stream === STANDARD_OUTPUT && count > 0 && take(vectors >>> 0, count, result >>> 0)) return ERRNO.success;
      output?.flush();
      return calls.fd_write(stream, vectors, count, result);
    };
    const imports = {
      wasi_snapshot_preview1: { ...flushingFirst({ ...calls, proc_exit }), fd_write },
      xo_system: flushingFirst(serviceCalls(memory)),
    };
    /** @type {WebAssembly.Instance} */
    const instance = new WebAssembly.Instance(module, imports);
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
  const instance = instantiate(descriptor, args, wasi);
  try {
    const status = wasi.start(instance);
    output?.flush();
    process.exit(status);
  } catch (error) {
    reportTrap(/** @type {Error} */ (error));
  }
}

/**
 * A directory that goes when the process ends. Node cannot handle a signal while a module runs, so a shell waits for
 * this process's end too.
 */
function temporaryDirectory() {
  // Node would load its cryptography for every run, if this script so much as named that module.
  const name = `xo-run-${process.pid}-${Math.random().toString(36).slice(2)}`;
  const directory = require("node:path").resolve(require("node:os").tmpdir(), name);
  const script = 'read -r _; command -p rm -rf "$0"';
  const shell = require("node:child_process").spawn("/bin/sh", ["-c", script, directory], {
    detached: true,
    stdio: ["pipe", "ignore", STANDARD_ERROR],
  });
  shell.on("error", () => {}).unref();
  fs.mkdirSync(directory, 0o700);
  process.on("exit", () => fs.rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/**
 * Writes a bundle's files into a temporary directory. FFI files there find the packages that are
 * installed for the program.
 * @param {number} descriptor
 * @param {string} entry
 * @returns {string}
 */
function unpack(descriptor, entry) {
  const path = require("node:path");
  const files = readFiles(descriptor);
  const directory = temporaryDirectory();
  for (const [name, bytes] of files) {
    fs.mkdirSync(path.dirname(path.join(directory, name)), { recursive: true });
    fs.writeFileSync(path.join(directory, name), bytes);
  }
  const searched = require("node:module").createRequire(path.resolve(entry)).resolve.paths("package");
  const packages = searched?.find((candidate) => fs.existsSync(candidate));
  if (packages) fs.symlinkSync(packages, path.join(directory, "node_modules"), "junction");
  return require("node:url").pathToFileURL(path.join(directory, "program.mjs")).href;
}

/** @typedef {(imports: object) => Promise<{ main?: () => number }>} Load */

/** A worker's console would wait for its event loop, and so fall behind the program's own output. */
function writeConsoleAtOnce() {
  for (const [stream, descriptor] of /** @type {const} */ ([
    [process.stdout, STANDARD_OUTPUT],
    [process.stderr, STANDARD_ERROR],
  ])) {
    stream._writev = (/** @type {{ chunk: string, encoding: BufferEncoding }[]} */ parts, done) => {
      for (const { chunk, encoding } of parts) writeAll(descriptor, Buffer.from(chunk, encoding));
      done();
    };
  }
}

/**
 * Runs a command through its bindings, and then whatever its FFI code has left waiting.
 * @param {number} descriptor
 * @param {string[]} args The program's name, then its arguments.
 */
async function runBundle(descriptor, args) {
  process.argv = [process.execPath, ...args];
  if (isWorker) writeConsoleAtOnce();
  const write = (/** @type {number} */ stream, /** @type {string} */ text) => writeAll(stream, Buffer.from(text));
  /** @param {WebAssembly.Memory} memory */
  const system = (memory) => {
    const wasi = newWasi(args);
    wasi.initialize({ exports: { memory } });
    return systemCalls(wasi, args, () => memory);
  };
  let program;
  try {
    /** @type {unknown} */
    const bindings = await import(unpack(descriptor, args[0]));
    program = await /** @type {{ default: Load }} */ (bindings).default({
      xo: { write, system },
      xo_system: serviceCalls(),
    });
  } catch (error) {
    fail(STATUS.cannotRun, `error[cannot-run]: cannot load \`${args[0]}\`: ${/** @type {Error} */ (error).message}`);
  }
  if (!program.main) refuseLibrary(args[0], Object.keys(program));
  process.on("uncaughtException", (/** @type {Error & { exitStatus?: number }} */ error) => {
    if (error?.exitStatus !== undefined) process.exit(error.exitStatus);
    if (error instanceof WebAssembly.RuntimeError || /call stack/.test(error?.message)) reportTrap(error);
    fail(STATUS.failure, `error: JavaScript threw ${error?.stack ?? String(error)}`);
  });
  const status = program.main();
  if (status !== 0) process.exit(status);
}

/**
 * Serves on this thread. Gives what a worker needs to call it, and the way to end.
 * @param {number} descriptor
 */
function startServices(descriptor) {
  const files = readFiles(descriptor);
  const load = loaderOf(files);
  const [ours, line] = /** @type {Caller} */ (load("./caller.cjs")).newLine();
  const { serve, finish } = /** @type {typeof import("./services/server.cjs")} */ (load("./server.cjs"));
  serve(ours, (error) => fail(STATUS.failure, `error: ${error.message}`));
  return { options: { workerData: { files, line }, transferList: [line.port] }, finish };
}

/**
 * Starts this script again on a thread with a stack of the given size.
 * @param {number} stackSizeMb
 * @param {string[]} argv
 * @param {ReturnType<typeof startServices>} [services]
 */
function runInWorker(stackSizeMb, argv, services) {
  const { Worker } = require("node:worker_threads");
  const script = process.execArgv[process.execArgv.indexOf("--eval") + 1];
  const options = { eval: true, argv, stdout: true, stderr: true, trackUnmanagedFds: false, ...services?.options };
  const worker = new Worker(script, { ...options, resourceLimits: { stackSizeMb } });
  worker.on("exit", (status) => (services ? services.finish(status) : process.exit(status)));
  worker.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
    fail(STATUS.failure, error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "out of memory" : `error: ${error.message}`);
  });
}

const [kind, descriptor, workerStack, serviceFiles, ...args] = process.argv.slice(isWorker ? 2 : 1);
const services = serviceFiles === "0" ? undefined : startServices(Number(serviceFiles));
if (workerStack !== "0") runInWorker(Number(workerStack), [kind, descriptor, "0", "0", ...args], services);
else if (kind === "module") run(Number(descriptor), args);
else void runBundle(Number(descriptor), args);
