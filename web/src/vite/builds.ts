// Builds Gleam files with `--js` or `--emit js` into Vite's cache.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { normalizePath, type ResolvedConfig } from "vite";
import { runCommand, wordsOf } from "../command-line.ts";
import { machinePath, startOnDisk } from "../disk.ts";
import { withTools } from "../tools.ts";
import type { Checked, Diagnostic, Options } from "../types.ts";

export interface Build {
  /** The entry first. */
  files: readonly string[];
  /** Where it looks for imports outside a project, in order. */
  roots: readonly string[];
  diagnostics: Diagnostic[];
  /** The files that it read or looked for. */
  inputs: Set<string>;
  /** The path of its files, without an extension. A build that failed has none. */
  output?: string;
  declarations: string;
}

export const digest = (...parts: (string | Uint8Array)[]) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 16);

/** Runs `build`, and adds each file that it tries to read to `inputs`, whether or not that exists. */
function compile(root: string, words: string[], inputs: Set<string>): Promise<Checked> {
  return withTools(async () => {
    const machine = await startOnDisk(root);
    const { files } = machine;
    const open = files.open.bind(files);
    files.open = (file, flags, mode) => {
      const isForReading = typeof flags === "number" && (flags & 3) === 0;
      if (isForReading) inputs.add(normalizePath(path.resolve(root, file)));
      return open(file, flags, mode);
    };
    return runCommand(machine, "build", words);
  });
}

/** Vite takes a file in its cache never to change, so a build is named after its contents. It replaces the last. */
function publish(draft: string): string {
  const entries = fs.readdirSync(draft, { recursive: true, encoding: "utf8" }).sort();
  const files = entries.map((entry) => path.join(draft, entry)).filter((file) => fs.statSync(file).isFile());
  const name = digest(...entries, ...files.map((file) => fs.readFileSync(file)));
  const parent = path.dirname(draft);
  if (!fs.existsSync(path.join(parent, name))) fs.renameSync(draft, path.join(parent, name));
  for (const other of fs.readdirSync(parent)) {
    if (other !== name && !other.startsWith("draft"))
      fs.rmSync(path.join(parent, other), { recursive: true, force: true });
  }
  return path.join(parent, name);
}

/** What the names of a file's exports start with. */
export function prefixOf(build: Pick<Build, "files">, file: string): string {
  const index = build.files.indexOf(file);
  return index === 0
    ? ""
    : `${
        path
          .parse(file)
          .name.replace(/[^a-z0-9_]/g, "")
          .replace(/^[^a-z]*/, "") || "file"
      }_${index}$`;
}

export class Builder {
  readonly #config: ResolvedConfig;
  readonly #options: Options;
  readonly #searchPath: readonly string[];
  readonly #known = new Map<string, { inputs: Set<string>; build: Promise<Build> }>();

  constructor(config: ResolvedConfig, options: Options, searchPath: readonly string[]) {
    this.#config = config;
    this.#options = { optLevel: config.isProduction ? 2 : 0, ...options };
    this.#searchPath = searchPath.map((directory) => normalizePath(path.resolve(config.root, directory)));
  }

  /** Where a build of these files would look for imports. */
  rootsOf(files: readonly string[]): string[] {
    const [first, ...others] = files.map((file) => path.posix.dirname(file));
    return [...new Set([first, ...this.#searchPath, ...others])];
  }

  /** One library of all the files. A quick one is not optimised. */
  build(files: readonly string[], isQuick = false): Promise<Build> {
    return this.#build(files, { ...this.#options, js: true, ...(isQuick && { optLevel: 0 }) });
  }

  /** The same, as JavaScript. */
  emit(files: readonly string[]): Promise<Build> {
    const { overflow, verify } = this.#options;
    return this.#build(files, { emit: "js", lib: true, overflow, verify });
  }

  #build(files: readonly string[], options: Options): Promise<Build> {
    const key = digest(JSON.stringify([files, options, this.#searchPath]));
    const inputs = new Set<string>();
    const known = this.#known.get(key) ?? { inputs, build: this.#run(files, options, key, inputs) };
    this.#known.set(key, known);
    // What mends a build may be a file that nothing watches.
    return known.build.then((build) => (build.output || this.#known.delete(key), build));
  }

  /** Drops the builds that depend on a file, or else all. */
  forget(file?: string): void {
    for (const [key, { inputs }] of this.#known) if (!file || inputs.has(file)) this.#known.delete(key);
  }

  async #run(files: readonly string[], options: Options, key: string, inputs: Set<string>): Promise<Build> {
    const { root, cacheDir } = this.#config;
    const near = (file: string) => normalizePath(path.relative(root, file)) || ".";
    const [entry, ...others] = files;
    const roots = this.rootsOf(files);
    const also = others.map((file) => `${prefixOf({ files }, file).slice(0, -1)}=${near(file)}`);
    const searched = projectOf(entry).isListed ? this.#searchPath : roots.slice(1);
    const words = wordsOf({ ...options, also }, searched.map(near));
    const name = options.emit ? "entry" : path.parse(entry).name;
    const parent = path.join(cacheDir, "xo", key);
    fs.mkdirSync(parent, { recursive: true });
    const draft = fs.mkdtempSync(path.join(parent, "draft"));
    try {
      const target = machinePath(path.join(draft, `${name}.${options.emit ? "mjs" : "wasm"}`), root);
      const { ok, diagnostics } = await compile(root, [near(entry), "-o", target, ...words], inputs);
      // The compiler also looks at the files that it is about to write.
      for (const file of inputs) if (file.startsWith(normalizePath(draft))) inputs.delete(file);
      if (!ok) return { files, roots, diagnostics, inputs, declarations: "" };
      const output = normalizePath(path.join(publish(draft), name));
      const declarations = options.emit ? "" : fs.readFileSync(`${output}.d.ts`, "utf8");
      return { files, roots, diagnostics, inputs, output, declarations };
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
  }
}

/** The nearest directory with a `gleam.toml`, and whether the file is one of that project's modules. */
export function projectOf(file: string): { directory?: string; isListed: boolean } {
  for (let inner = file, outer = path.dirname(file); inner !== outer; [inner, outer] = [outer, path.dirname(outer)]) {
    if (fs.existsSync(path.join(outer, "gleam.toml")))
      return { directory: outer, isListed: ["src", "dev", "test"].includes(path.basename(inner)) };
  }
  return { isListed: false };
}
