// What `xo-wasm run` grants: all that a native program could reach. The other side is xo/internal/os/wasi_grants.xo.
/** @import { SystemCalls } from "./types.ts" */

const ROOT_DESCRIPTOR = 3;
const REQUEST_DESCRIPTOR = 0x7fff_ffff;

/** @type {Record<string, number>} */
const WASI_ERRORS = {
  EACCES: 2,
  EEXIST: 20,
  EINVAL: 28,
  EIO: 29,
  ELOOP: 32,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOSPC: 51,
  ENOTDIR: 54,
  EPERM: 63,
  EROFS: 69,
};

const fileSystem = () => require("node:fs");

/** @param {(number | bigint)[]} numbers */
function packedNumbers(numbers) {
  return Buffer.from(BigInt64Array.from(numbers, BigInt).buffer);
}

/** @param {import("node:fs").BigIntStats} file */
function statusRecord(file) {
  const times = [file.atimeMs, file.mtimeMs, file.ctimeMs].map((milliseconds) => milliseconds / 1000n);
  return packedNumbers([file.size, file.mode, file.nlink, file.ino, file.uid, file.gid, file.dev, ...times]);
}

/**
 * Node's WASI takes `..` to undo the name before it, even a link's. So it is given paths with no link before the last
 * name.
 * @param {Buffer} path
 */
function placeOf(path) {
  const start = path.toString("latin1").search(/(?<![^/])[^/]+\/*$/);
  if (start < 0) return path;
  const parent = fileSystem().realpathSync.native(start > 0 ? path.subarray(0, start) : ".", "buffer");
  return Buffer.concat([parent, Buffer.from("/"), path.subarray(start)]);
}

function terminalRecord() {
  const { isatty, WriteStream } = require("node:tty");
  if (!isatty(1)) throw new Error("not a terminal");
  const terminal = new WriteStream(1);
  const { rows, columns } = terminal;
  terminal.destroy();
  return packedNumbers([rows, columns]);
}

/**
 * @param {Buffer} request A word, and then perhaps a space and its subject.
 * @returns {[string, Buffer]}
 */
function splitRequest(request) {
  const space = request.includes(" ") ? request.indexOf(" ") : request.length;
  return [request.toString("latin1", 0, space), request.subarray(space + 1)];
}

/** @type {Record<string, (subject: Buffer) => Buffer>} */
const requestAnswers = {
  directory: () => fileSystem().realpathSync.native(".", "buffer"),
  place: placeOf,
  status: (path) => statusRecord(fileSystem().statSync(path, { bigint: true })),
  "link-status": (path) => statusRecord(fileSystem().lstatSync(path, { bigint: true })),
  terminal: terminalRecord,
  zone: () => packedNumbers([Math.round(new Date().getTimezoneOffset() * -60)]),
  mode(subject) {
    const [mode, path] = splitRequest(subject);
    fileSystem().chmodSync(path, Number(mode));
    return Buffer.alloc(0);
  },
};

/** @param {() => void} action */
function errorOf(action) {
  try {
    action();
    return 0;
  } catch (error) {
    return WASI_ERRORS[/** @type {NodeJS.ErrnoException} */ (error).code ?? ""] ?? WASI_ERRORS.EIO;
  }
}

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
        view(result, 4).writeUInt32LE(requestAnswers[verb](subject).copy(view(target, capacity)));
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
