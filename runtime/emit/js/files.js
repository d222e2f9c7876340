// Arguments, the environment, clocks, standard input and files. A page has only the clocks.
import { Error, Ok, toList } from "../../host/ffi/prelude.js";
import { decode, encode } from "./encoding.js";
import { normal } from "./integers.js";
import { codeOf, fs, node, sleep } from "./system.js";

/** Their numbers in WASI. @type {Record<string, number | undefined>} */
const ERRORS = {
  EACCES: 2,
  EBADF: 8,
  EEXIST: 20,
  ERR_INVALID_ARG_VALUE: 28,
  EINVAL: 28,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOSPC: 51,
  ENOSYS: 52,
  ENOTDIR: 54,
  EPERM: 63,
  EROFS: 69,
};
const INPUT_OUTPUT = 29;

/** @type {(act: (files: typeof import("node:fs")) => unknown) => Ok | Error} */
function attempt(act) {
  try {
    return fs ? new Ok(act(fs)) : new Error(ERRORS.ENOSYS);
  } catch (error) {
    return new Error(ERRORS[codeOf(error)] ?? INPUT_OUTPUT);
  }
}

/** @type {(texts: string[]) => Ok} */
const withZeros = (texts) => new Ok(texts.map((text) => `${text}\0`).join(""));

export const command_line = () => withZeros(node?.argv?.slice(1) ?? []);
export const environment = () => withZeros(Object.entries(node?.env ?? {}).map((entry) => entry.join("=")));
export const working_directory = () => attempt(() => node?.cwd());

export const clock = () => normal(BigInt(Date.now()) * 1_000_000n);
export const monotonic_clock = () => Math.round(performance.now() * 1e6);
export const utc_offset = () => 0 - 60 * new Date().getTimezoneOffset();

/** A page's own thread cannot sleep, so there its caller spins. @type {(nanoseconds: number | bigint) => void} */
export const pause = (nanoseconds) => void (fs && sleep(Number(nanoseconds) / 1e6));

/** @type {(path: string) => Ok | Error} */
export const read = (path) => attempt((files) => decode(files.readFileSync(path)));

/** @type {typeof read} */
export const list_directory = (path) => attempt((files) => toList(files.readdirSync(path, "buffer").map(decode)));

/** @type {(path: string, opening: object, bytes: string, openings: { ToAppend: new () => object }) => Ok | Error} */
export const write = (path, opening, bytes, { ToAppend }) =>
  attempt((files) => files.writeFileSync(path, encode(bytes), { flag: opening instanceof ToAppend ? "a" : "w" }));

// Standard input

let waiting = new Uint8Array(1 << 16);
let [start, end] = [0, 0];
let hasTaken = false;

export const is_at_start = () => !hasTaken;

/** Says whether more came. @type {(files: typeof import("node:fs")) => boolean} */
function fetchMore(files) {
  if (end === waiting.length) {
    const larger = new Uint8Array(Math.max(1 << 16, 2 * (end - start)));
    larger.set(waiting.subarray(start, end));
    [waiting, start, end] = [larger, 0, end - start];
  }
  for (;;) {
    try {
      const count = files.readSync(0, waiting, end, waiting.length - end, null);
      end += count;
      return count > 0;
    } catch (error) {
      if (codeOf(error) === "EOF") return false;
      if (codeOf(error) !== "EAGAIN") throw error;
      sleep(1);
    }
  }
}

/** @type {(count: number) => string} */
function take(count) {
  hasTaken ||= count > 0;
  return decode(waiting.subarray(start, (start += count)));
}

export const line = () =>
  attempt((files) => {
    for (let searched = 0; ;) {
      const found = waiting.subarray(start, end).indexOf(0x0a, searched);
      searched = end - start;
      if (found >= 0 || !fetchMore(files)) return take(found < 0 ? searched : found + 1);
    }
  });

/** @type {(count: number | bigint) => Ok | Error} */
export const bytes = (count) =>
  attempt((files) => {
    while (end - start < count && fetchMore(files)) continue;
    return take(Math.min(Number(count), end - start));
  });
