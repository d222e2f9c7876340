// A machine that sees the real disk, for the command and the Vite plug-in.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Machine, type Parts, type System } from "./machine.ts";

let first: WebAssembly.Module | undefined;
let rest: WebAssembly.Module | undefined;

const compile = (url: URL) => new WebAssembly.Module(fs.readFileSync(url));

export function loadParts(): Parts {
  first ??= compile(new URL("./xo-wasm.wasm", import.meta.url));
  return { first, rest: () => (rest ??= compile(new URL("./xo-wasm-rest.wasm", import.meta.url))) };
}

/** A path as the machine spells it: with slashes, and on Windows without the drive that it is mounted on. */
export function machinePath(file: string, directory: string): string {
  const { root } = path.parse(directory);
  return (file.startsWith(root) ? `/${file.slice(root.length)}` : file).replaceAll(path.sep, "/");
}

/** It remembers which files exist, so it serves for one command. */
export async function startOnDisk(directory: string, command?: Pick<System, "programs" | "calls">): Promise<Machine> {
  const { size, mtimeMs } = fs.statSync(new URL("./xo-wasm.wasm", import.meta.url));
  const build = `${size} ${mtimeMs}`;
  const system = { node: { fs, path }, environment: process.env, processId: process.pid, build, ...command };
  const machine = await Machine.start(loadParts(), system);
  const { files } = machine;
  // The command finds itself here, to rebuild a page that it serves.
  files.symlink(fileURLToPath(new URL("./command.js", import.meta.url)), "/proc/self/exe");
  // Emscripten's own stay, because it cannot open the real devices.
  const kept = ["/dev", "/proc"].map((name) => files.lookupPath(name).node);
  files.filesystems.NODEFS.staticInit();
  files.root = null;
  const root = files.mount(files.filesystems.NODEFS, { root: path.parse(directory).root }, "/");
  for (const node of kept) files.hashAddNode(Object.assign(node, { parent: root }));
  files.chdir(machinePath(directory, directory));
  return machine;
}
