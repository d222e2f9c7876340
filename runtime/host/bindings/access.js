// What `xo-wasm run` grants: all that a native program could reach. The other side is xo/internal/os/wasi_grants.xo.
/** @import { SystemCalls } from "./types.ts" */

// @piece ROOT_DESCRIPTOR()
const ROOT_DESCRIPTOR = 3;
// @piece REQUEST_DESCRIPTOR()
const REQUEST_DESCRIPTOR = 0x7fff_ffff;

// @piece WASI_ERRORS()
/** @type {Record<string, number>} */
const WASI_ERRORS = {
  EACCES: 2,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EILSEQ: 25,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  EMLINK: 34,
  ENAMETOOLONG: 37,
  ENFILE: 41,
  ENOENT: 44,
  ENOMEM: 48,
  ENOSPC: 51,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTSUP: 58,
  EOVERFLOW: 61,
  EPERM: 63,
  EROFS: 69,
  ESTALE: 72,
  ETXTBSY: 74,
  EXDEV: 75,
};

// @piece fileSystem()
const fileSystem = () => require("node:fs");

// @piece packedNumbers()
/** @param {(number | bigint)[]} numbers */
function packedNumbers(numbers) {
  return Buffer.from(BigInt64Array.from(numbers, BigInt).buffer);
}

// @piece statusRecord(packedNumbers)
/** @param {import("node:fs").BigIntStats} file */
function statusRecord(file) {
  const times = [file.atimeMs, file.mtimeMs, file.ctimeMs].map((milliseconds) => milliseconds / 1000n);
  return packedNumbers([file.size, file.mode, file.nlink, file.ino, file.uid, file.gid, file.dev, ...times]);
}

// @piece placeOf(fileSystem)
/**
 * Node's WASI takes `..` to undo the name before it, even a link's. So it is given paths with no link before the last
 * name.
 * @param {Buffer} path
 */
function placeOf(path) {
  const start = path.toString("latin1").search(/(?<![^/])[^/]+\/*$/);
  if (start < 0 || /^\.\.?$|\/$/.test(path.toString("latin1", start)))
    return fileSystem().realpathSync.native(path, "buffer");
  const parent = fileSystem().realpathSync.native(start > 0 ? path.subarray(0, start) : ".", "buffer");
  return Buffer.concat([parent, Buffer.from("/"), path.subarray(start)]);
}

// @piece terminalRecord(packedNumbers)
function terminalRecord() {
  const { isatty, WriteStream } = require("node:tty");
  if (!isatty(1)) throw new Error("not a terminal");
  const terminal = new WriteStream(1);
  const { rows, columns } = terminal;
  terminal.destroy();
  return packedNumbers([rows, columns]);
}

// @piece zoneFileRecord(packedNumbers)
/**
 * The offset that a TZif file (RFC 8536) gives for now. After its last change, its rule follows.
 * @param {Buffer} file
 */
function zoneFileRecord(file) {
  if (file.toString("latin1", 0, 4) !== "TZif") throw new Error("not a time zone");
  /** @type {(header: number, width: number) => { count: number, start: number, end: number }} */
  const block = (header, width) => {
    const [universal, standard, leaps, count, types, letters] = [20, 24, 28, 32, 36, 40].map((at) =>
      file.readUInt32BE(header + at),
    );
    const size = count * (width + 1) + types * 6 + letters + leaps * (width + 4) + standard + universal;
    return { count, start: header + 44, end: header + 44 + size };
  };
  // From version 2, the data comes a second time, with wider times.
  const width = file[4] === 0 ? 4 : 8;
  const { count, start, end } = block(width === 4 ? 0 : block(0, 4).end, width);
  /** @param {number} index */
  const timeOf = (index) =>
    width === 4 ? file.readInt32BE(start + index * 4) : file.readBigInt64BE(start + index * 8);
  let past = 0;
  while (past < count && timeOf(past) <= Date.now() / 1000) past++;
  const type = past === 0 ? 0 : file[start + count * width + past - 1];
  const offset = packedNumbers([file.readInt32BE(start + count * (width + 1) + type * 6)]);
  return past < count ? offset : Buffer.concat([offset, file.subarray(end + 1, -1)]);
}

// @piece zoneRecord(fileSystem, packedNumbers, zoneFileRecord)
/**
 * The C library finds a zone in a file. Node knows the usual names on a system that has no such files.
 * @param {Buffer} name
 */
function zoneRecord(name) {
  const directory = process.env.TZDIR || "/usr/share/zoneinfo";
  const path = require("node:path").resolve(directory, name.toString() || "/etc/localtime");
  if (fileSystem().existsSync(path)) return zoneFileRecord(fileSystem().readFileSync(path));
  return packedNumbers([Math.round(new Date().getTimezoneOffset() * -60)]);
}

// @piece splitPaths()
/**
 * Two paths, with a zero between them.
 * @param {Buffer} paths
 * @returns {[Buffer, Buffer]}
 */
function splitPaths(paths) {
  return [paths.subarray(0, paths.indexOf(0)), paths.subarray(paths.indexOf(0) + 1)];
}

// @piece splitRequest()
/**
 * @param {Buffer} request A word, and then perhaps a space and its subject.
 * @returns {[string, Buffer]}
 */
function splitRequest(request) {
  const space = request.includes(" ") ? request.indexOf(" ") : request.length;
  return [request.toString("latin1", 0, space), request.subarray(space + 1)];
}

// @piece requestAnswers(fileSystem, placeOf, splitPaths, splitRequest, statusRecord, terminalRecord, zoneRecord)
/** @type {Record<string, (subject: Buffer) => Buffer | void>} */
const requestAnswers = {
  directory: () => fileSystem().realpathSync.native(".", "buffer"),
  place: placeOf,
  status: (path) => statusRecord(fileSystem().statSync(path, { bigint: true })),
  "link-status": (path) => statusRecord(fileSystem().lstatSync(path, { bigint: true })),
  terminal: terminalRecord,
  zone: zoneRecord,
  "make-directory": (path) => fileSystem().mkdirSync(path),
  "remove-directory": (path) => fileSystem().rmdirSync(path),
  remove: (path) => fileSystem().unlinkSync(path),
  rename: (paths) => fileSystem().renameSync(...splitPaths(paths)),
  link: (paths) => fileSystem().linkSync(...splitPaths(paths)),
  "symbolic-link": (paths) => fileSystem().symlinkSync(...splitPaths(paths)),
  mode(subject) {
    const [mode, path] = splitRequest(subject);
    fileSystem().chmodSync(path, Number(mode));
  },
  owner(subject) {
    const [user, rest] = splitRequest(subject);
    const [group, path] = splitRequest(rest);
    fileSystem().chownSync(path, Number(user), Number(group));
  },
};

// @piece errorOf(WASI_ERRORS)
/** @param {() => void} action */
function errorOf(action) {
  try {
    action();
    return 0;
  } catch (error) {
    return WASI_ERRORS[/** @type {NodeJS.ErrnoException} */ (error).code ?? ""] ?? WASI_ERRORS.EIO;
  }
}

// @piece nativeAccess(REQUEST_DESCRIPTOR, ROOT_DESCRIPTOR, errorOf, fileSystem, requestAnswers, splitRequest)
/**
 * The calls to use in place of Node's own.
 * @param {SystemCalls} system Node's WASI functions, with `/` as their one directory.
 * @param {() => WebAssembly.Memory} moduleMemory
 * @returns {SystemCalls}
 */
export function nativeAccess(system, moduleMemory) {
  /** @type {(address: number, size: number) => Buffer} */
  const view = (address, size) => Buffer.from(moduleMemory().buffer, address >>> 0, size >>> 0);
  return {
    path_readlink(directory, path, size, target, capacity, result) {
      if (directory !== REQUEST_DESCRIPTOR)
        return system.path_readlink(directory, path, size, target, capacity, result);
      return errorOf(() => {
        const [verb, subject] = splitRequest(view(path, size));
        const answer = requestAnswers[verb](subject);
        view(result, 4).writeUInt32LE(answer ? answer.copy(view(target, capacity)) : 0);
      });
    },
    // Node would follow a link by itself, and lose one like /dev/stdin. The system follows it in any case.
    path_open: (directory, _lookup, ...rest) => system.path_open(directory, 0, ...rest),
    // Node refuses an absolute target.
    path_symlink(target, targetSize, directory, path, size) {
      if (directory !== ROOT_DESCRIPTOR) return system.path_symlink(target, targetSize, directory, path, size);
      const link = Buffer.concat([Buffer.from("/"), view(path, size)]);
      return errorOf(() => fileSystem().symlinkSync(view(target, targetSize), link));
    },
  };
}
