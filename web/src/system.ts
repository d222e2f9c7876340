// What a program on the virtual machine can ask of the system: the functions of runtime/native/, made with Node's.
// Text that need not be UTF-8 is kept in strings of one byte for each character.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { isatty, WriteStream } from "node:tty";
import { machinePath } from "./disk.ts";
import type { Calls } from "./machine.ts";
import { connect, hasInputWithin, SERVICES } from "./services.ts";
import { codeOf, readSome, writeAll, writeSome } from "./streams.ts";
import type { Instance } from "./xo-wasm.mjs";

const STATUS_OF_FAILURE = 101;
/** As WASI numbers them. */
const ERRNO = { inputOutput: 29, notSupported: 58, notTerminal: 59 };
/** What `xo_await` gives. */
const NEWS = { none: 0, inputIsReady: 1, allAreStuck: 2 };
/** By `XoOpening`. */
const OPENINGS = ["r", "w", "a"];
/** As in `XoMode`. Node cannot ask whether a pipe is ready, so a file always waits. */
const MODES = { reads: 1, writes: 2, empties: 4, appends: 8, isExclusive: 16 };
/** By `XoFileChange`. */
const FILE_CHANGES: ((descriptor: number, size: number) => number | void)[] = [
  fs.ftruncateSync,
  () => -ERRNO.notSupported,
  fs.fsyncSync,
  fs.fdatasyncSync,
];

/** A failure is an error that Node throws. */
type Functions = Record<string, (...words: number[]) => number | bigint | void>;

const asBytes = (text: string) => Buffer.from(text).toString("latin1");
const withZeros = (strings: string[]) => Buffer.from(strings.map((string) => `${string}\0`).join(""), "latin1");
const record = (...numbers: (number | bigint)[]) => Buffer.from(BigInt64Array.from(numbers, BigInt).buffer);

function statusRecord(file: fs.BigIntStats): Buffer {
  const times = [file.atimeMs, file.mtimeMs, file.ctimeMs].map((milliseconds) => milliseconds / 1000n);
  return record(file.size, file.mode, file.nlink, file.ino, file.uid, file.gid, file.dev, ...times);
}

function flagsOf(modes: number): number {
  const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_TRUNC, O_WRONLY } = fs.constants;
  const when = (mode: number, flags: number) => (modes & mode ? flags : 0);
  const access = when(MODES.writes, O_CREAT | (modes & MODES.reads ? O_RDWR : O_WRONLY));
  return access | when(MODES.empties, O_TRUNC) | when(MODES.appends, O_APPEND) | when(MODES.isExclusive, O_EXCL);
}

/** Node has replaced each byte that is not UTF-8 in the arguments and the environment, but Linux still has them. */
function exactly(decoded: string[], file: string): string[] {
  if (!decoded.join().includes("\ufffd") || !fs.existsSync(file)) return decoded.map(asBytes);
  return fs.readFileSync(file, "latin1").split("\0").slice(0, -1).slice(-decoded.length);
}

function print(descriptor: number, bytes: Uint8Array): void {
  try {
    writeAll(descriptor, bytes);
  } catch (error) {
    // A stream that was closed beforehand is taken to be unwanted, and a failure of standard error cannot be told.
    if (descriptor !== 1 || codeOf(error) === "EBADF") return;
    const reason = codeOf(error) === "ENOSPC" ? ": the disk is full" : "";
    print(2, Buffer.from(`error: cannot write to standard output${reason}\n`));
    process.exit(STATUS_OF_FAILURE);
  }
}

/** Only `Date` follows changes to the system's clock, and only `performance` is finer than a millisecond. */
function nanosecondsSince1970(): bigint {
  const milliseconds = Date.now();
  const fraction = Math.min(Math.max(performance.timeOrigin - milliseconds + performance.now(), 0), 1);
  return BigInt(milliseconds) * 1_000_000n + BigInt(Math.floor(fraction * 999_999));
}

let zone = { second: 0, offset: 0 };

/** `TZ` may hold a rule or a path, which the C library reads and Node does not. */
function utcOffset(): number {
  if (process.env.TZ === undefined || process.platform === "win32") return new Date().getTimezoneOffset() * -60;
  const second = Math.floor(Date.now() / 1000);
  if (zone.second !== second) {
    const hoursAndMinutes = Number(execFileSync("/bin/sh", ["-c", "command -p date +%z"], { encoding: "utf8" }));
    zone = { second, offset: Math.trunc(hoursAndMinutes / 100) * 3600 + (hoursAndMinutes % 100) * 60 };
  }
  return zone.offset;
}

interface Program {
  words: string[];
  variables: string[];
  /** With a slash at its end, or empty if it is the process's. A worker cannot change that. */
  directory: string;
  hasTerminal: boolean;
}

function functionsFor(instance: Instance, program: Program, interruption: Int32Array): Functions {
  const bytesAt = (address: number, size: number) => Buffer.from(instance.HEAPU8.buffer, address, size);
  const textAt = (address: number) => bytesAt(address, instance.HEAPU8.indexOf(0, address) - address);
  const pathAt = (address: number) => {
    const path = textAt(address);
    return /^[^/]/.test(path.toString()) ? Buffer.concat([Buffer.from(program.directory), path]) : path;
  };
  const answer = (address: number, capacity: number, bytes: Buffer) => {
    bytes.copy(bytesAt(address, capacity));
    return bytes.length;
  };
  const setVariable = (name: string, value?: string) => {
    program.variables = program.variables.filter((variable) => !variable.startsWith(`${name}=`));
    if (value !== undefined) program.variables.push(`${name}=${value}`);
  };
  /** By `XoChange`. */
  const changes: ((path: Buffer, operand: number) => void)[] = [
    (path) => fs.mkdirSync(path),
    (path) => fs.rmdirSync(path),
    (path) => fs.unlinkSync(path),
    (path) => fs.utimesSync(path, new Date(), new Date()),
    (path, mode) => fs.chmodSync(path, mode & 0o7777),
    (path, old) => fs.renameSync(pathAt(old), path),
    (path, old) => fs.linkSync(pathAt(old), path),
    (path, target) => fs.symlinkSync(textAt(target), path),
  ];
  return {
    xo_write: (descriptor, address, size, lineFeeds) =>
      print(descriptor, Buffer.concat([bytesAt(address, size), Buffer.alloc(lineFeeds, "\n")])),
    xo_random_bits: () => crypto.getRandomValues(new BigInt64Array(1))[0],
    xo_arguments: (address, capacity) => answer(address, capacity, withZeros(program.words)),
    xo_environment: (address, capacity) => answer(address, capacity, withZeros(program.variables)),
    xo_set_variable: (name, value) =>
      setVariable(textAt(name).toString("latin1"), value === 0 ? undefined : textAt(value).toString("latin1")),
    xo_list_directory: (path, address, capacity) =>
      answer(address, capacity, withZeros(fs.readdirSync(pathAt(path), "latin1"))),
    xo_terminal_size(address, capacity) {
      if (!program.hasTerminal) return -ERRNO.notTerminal;
      const terminal = new WriteStream(1);
      const { rows, columns } = terminal;
      terminal.destroy();
      return answer(address, capacity, record(rows, columns));
    },
    xo_status(path, followsLink, address, capacity) {
      const file = (followsLink ? fs.statSync : fs.lstatSync)(pathAt(path), { bigint: true });
      return answer(address, capacity, statusRecord(file));
    },
    xo_working_directory: (address, capacity) =>
      answer(address, capacity, fs.realpathSync.native(program.directory || ".", "buffer")),
    xo_read_link: (path, address, capacity) => answer(address, capacity, fs.readlinkSync(pathAt(path), "buffer")),
    xo_clock: nanosecondsSince1970,
    xo_monotonic_clock: () => process.hrtime.bigint(),
    xo_utc_offset: utcOffset,
    xo_pause: (nanoseconds) => void Atomics.wait(interruption, 0, 0, nanoseconds / 1e6),
    xo_await(nanoseconds, wantsInput) {
      if (wantsInput) return hasInputWithin(nanoseconds) ? NEWS.inputIsReady : NEWS.none;
      if (nanoseconds < 0) return NEWS.allAreStuck;
      Atomics.wait(interruption, 0, 0, nanoseconds / 1e6);
      return NEWS.none;
    },
    xo_read: (descriptor, address, capacity) => readSome(descriptor, bytesAt(address, capacity)),
    xo_write_some: (descriptor, address, size) => writeSome(descriptor, bytesAt(address, size)),
    xo_open: (path, opening) => fs.openSync(pathAt(path), OPENINGS[opening]),
    xo_close: (descriptor) => fs.closeSync(descriptor),
    xo_change_path: (change, path, operand) => changes[change](pathAt(path), operand),
    xo_set_times: (path, accessed, modified) =>
      fs.utimesSync(pathAt(path), new Date(accessed * 1000), new Date(modified * 1000)),
    xo_set_owner: (path, user, group) => fs.chownSync(pathAt(path), user, group),
    xo_open_file: (path, modes) => fs.openSync(pathAt(path), flagsOf(modes)),
    xo_read_at: (descriptor, address, capacity, offset) =>
      fs.readSync(descriptor, bytesAt(address, capacity), 0, capacity, offset < 0 ? null : offset),
    xo_write_at: (descriptor, address, size, offset) =>
      fs.writeSync(descriptor, bytesAt(address, size), 0, size, offset < 0 ? null : offset),
    xo_file_status: (descriptor, address, capacity) =>
      answer(address, capacity, statusRecord(fs.fstatSync(descriptor, { bigint: true }))),
    xo_change_file: (change, descriptor, size) => FILE_CHANGES[change](descriptor, size),
  };
}

function servicesFor(instance: Instance, program: Program): Functions {
  let call: ReturnType<typeof connect> | undefined;
  const service = (name: string) => (address: number) =>
    (call ??= connect(program.directory))(name, instance.HEAPU8.buffer, address);
  return Object.fromEntries(SERVICES.map((name) => [`xo_${name}`, service(name)]));
}

/** @param interruption Its first cell becomes 1 at a Ctrl-C. */
export function systemCalls(interruption: Int32Array): Calls {
  let functions: [string, Functions[string]][] = [];
  return {
    xo_host_open_system({ instance, listAt }, words, added, isCopy) {
      const [name, ...given] = listAt(words);
      const inherited = Object.entries(process.env).map(([key, value]) => `${key}=${value}`);
      const directory = instance.FS.cwd();
      const program: Program = {
        words: [asBytes(name), ...exactly(given, "/proc/self/cmdline")],
        // Of two with one name, the runtime takes the last.
        variables: [...exactly(inherited, "/proc/self/environ"), ...listAt(added).map(asBytes)],
        directory: directory === machinePath(process.cwd(), process.cwd()) ? "" : `${directory}/`,
        hasTerminal: !isCopy && isatty(1),
      };
      functions = Object.entries({
        ...functionsFor(instance, program, interruption),
        ...servicesFor(instance, program),
      });
    },
    xo_host_find_function({ instance }, address) {
      return functions.findIndex(([name]) => name === instance.UTF8ToString(address));
    },
    xo_host_call_function({ instance }, index, address) {
      const words = new BigInt64Array(instance.HEAPU8.buffer, address, 4);
      try {
        words[0] = BigInt(functions[index][1](...Array.from(words, Number)) ?? 0);
      } catch (error) {
        if (!(error instanceof Error && "errno" in error)) throw error;
        words[0] = BigInt(-(instance.FS.filesystems.NODEFS.convertNodeCode(error) ?? ERRNO.inputOutput));
      }
    },
    xo_host_exit: (_, status) => process.exit(status),
  };
}
