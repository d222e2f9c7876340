// The script that Emscripten writes, as far as this package uses it.

export interface FileNode {
  parent: FileNode;
}

/** Gives how many bytes it moved. */
type Move = (stream: Stream, heap: Int8Array, offset: number, length: number) => number;

export interface Stream {
  fd: number;
  path: string;
  tty?: object;
  stream_ops: { read?: Move; write?: Move };
}

export type Backend = object;

export interface Files {
  root: FileNode | null;
  filesystems: {
    MEMFS: Backend;
    NODEFS: Backend & { staticInit(): void; convertNodeCode(error: Error): number | undefined };
  };
  streams: (Stream | null)[];
  mount(backend: Backend, options: { root?: string }, path: string): FileNode;
  unmount(path: string): void;
  lookupPath(path: string): { node: FileNode };
  hashAddNode(node: FileNode): void;
  symlink(target: string, path: string): void;
  cwd(): string;
  close(stream: Stream): void;
  chdir(path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  isDir(mode: number): boolean;
  stat(path: string): { mode: number };
  open(path: string, flags: string | number, mode?: number): Stream;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, contents: Uint8Array): void;
}

export interface Heap {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(size: number): number;
  _free(address: number): void;
}

export interface Instance extends Heap {
  ENV: Record<string, string | undefined>;
  FS: Files;
  HEAPU32: Uint32Array;
  UTF8ToString(address: number): string;
  stringToNewUTF8(text: string): number;
  _main(count: number, words: number): number;
  _xo_query(...values: number[]): number;
  _xo_repl(...values: number[]): number;
}

/** A C function, with its types as its header spells them. */
export interface Signature {
  name: string;
  parameters: string[];
  result: string;
}

export interface Settings {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  callHost(signature: Signature, values: number[]): unknown;
  preRun: ((instance: Instance) => void)[];
  /** The modules with which NODEFS reaches the disk. */
  node?: object;
}

export default function instantiate(settings: Settings): Promise<Instance>;
