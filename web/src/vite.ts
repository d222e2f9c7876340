// Lets a Vite project import Gleam. Each imported file is built with `--js` into Vite's cache, and stands for a module
// that loads those bindings and exports what they give.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { normalizePath, type Plugin, type ResolvedConfig } from "vite";
import { runCommand, wordsOf } from "./command-line.ts";
import { machinePath, startOnDisk } from "./disk.ts";
import { withTools } from "./tools.ts";
import type { Checked, Options } from "./types.ts";

export interface PluginOptions extends Omit<Options, "js" | "html" | "split"> {
  /** Further directories in which to look for imports, relative to Vite's root. */
  searchPath?: readonly string[];
  /** Writes `NAME.d.gleam.ts` beside each imported file, for TypeScript's `allowArbitraryExtensions`. */
  declarations?: boolean;
}

const SOURCE = /^([^?]*\.(?:gleam|xo))(\?init)?$/;

const digest = (...parts: (string | Uint8Array)[]) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 16);

/** Runs `build`, and adds each file that it tries to read to `inputs`, whether or not that exists. */
function build(root: string, words: string[], inputs: Set<string>): Promise<Checked> {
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

const isCommonJs = (file: string) =>
  file.endsWith(".cjs") || (file.endsWith(".js") && !/^\s*(?:import|export)\b/m.test(fs.readFileSync(file, "utf8")));

/**
 * Vite bundles a CommonJS file again whenever it finds a new dependency, so the file must outlast its build. This gives
 * a copy that does, among all that it could require.
 */
function lastingCopy(file: string, build: string): string {
  const entries = fs.readdirSync(build, { recursive: true, encoding: "utf8" }).sort();
  const kept = entries.filter((entry) => /\.(?:c?js|json)$/.test(entry));
  const name = digest(...kept, ...kept.map((entry) => fs.readFileSync(path.join(build, entry))));
  const copy = `${path.dirname(build)}-${name}`;
  for (const entry of kept) fs.cpSync(path.join(build, entry), path.join(copy, entry), { force: false });
  return normalizePath(path.join(copy, path.relative(build, file)));
}

/** The members of `Exports` in the bindings' declarations, each with the comment before it. */
function exportsOf(declarations: string): { name: string; comment: string }[] {
  const members = declarations.slice(declarations.indexOf("\nexport interface Exports {\n"));
  const found = members.matchAll(/^((?: {2,3}\/?\*.*\n)*) {2}readonly ([\w$]+):/gm);
  return Array.from(found, ([, comment, name]) => ({ name, comment: comment.replace(/^ {2}/gm, "") }));
}

function writeDeclarations(source: string, declarations: string): void {
  const file = source.replace(/\.(\w+)$/, ".d.$1.ts");
  const members = exportsOf(declarations).map(
    ({ name, comment }) => `${comment}declare const $${name}: Exports["${name}"];\nexport { $${name} as ${name} };\n`,
  );
  const text = declarations.replace(/^\/\*\*.*\nexport default .*\n/m, "") + members.join("");
  if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text) fs.writeFileSync(file, text);
}

/** A module whose default export is `load`. A server's bundle has no assets, so there it holds the bytes. */
function loaderOf(output: string, isServer: boolean): string {
  const imported = `import bindings from ${JSON.stringify(normalizePath(`${output}.mjs`))};\n`;
  if (!isServer) return `${imported}export default bindings;\n`;
  const bytes = `Uint8Array.from(atob("${fs.readFileSync(`${output}.wasm`, "base64")}"), (c) => c.charCodeAt(0))`;
  return `${imported}export default (imports, source = ${bytes}) => bindings(imports, source);\n`;
}

export default function xo({ searchPath, declarations, ...options }: PluginOptions = {}): Plugin {
  let config: ResolvedConfig;
  /** For each module's id, the files that its last build read or looked for. */
  const inputsOf = new Map<string, Set<string>>();
  /** The source of each build, by its directory. */
  const sources = new Map<string, string>();

  return {
    name: "xo-wasm",
    enforce: "pre",
    configResolved: (resolved) => void (config = resolved),

    // Vite turns a CommonJS package into a module only for an importer outside node_modules, where its cache is.
    async resolveId(specifier, importer, resolveOptions) {
      const [build, source] = [...sources].find(([directory]) => importer?.startsWith(`${directory}/`)) ?? [];
      if (!importer || !build) return;
      if (!specifier.startsWith(".")) return this.resolve(specifier, source, resolveOptions);
      const optimizer = this.environment.mode === "dev" && this.environment.depsOptimizer;
      const file = path.resolve(path.dirname(importer), specifier);
      if (!optimizer || !fs.existsSync(file) || !isCommonJs(file)) return;
      const copy = lastingCopy(file, build);
      return optimizer.getOptimizedDepId(optimizer.registerMissingImport(`xo-${digest(copy)}`, copy));
    },

    async load(id) {
      const [, source, wantsLoader] = SOURCE.exec(id) ?? [];
      if (!source) return;
      const { root, cacheDir, isProduction } = config;
      const ssr = this.environment.config.consumer === "server";
      const words = wordsOf({ optLevel: isProduction ? 2 : 0, ...options, js: true }, searchPath);
      const name = path.parse(source).name;
      const parent = path.join(cacheDir, "xo", digest(source, ...words));
      fs.mkdirSync(parent, { recursive: true });
      const draft = fs.mkdtempSync(path.join(parent, "draft"));
      try {
        const inputs = new Set<string>();
        inputsOf.set(id, inputs);
        const entry = normalizePath(path.relative(root, source));
        const output = machinePath(path.join(draft, `${name}.wasm`), root);
        const { ok, diagnostics } = await build(root, [entry, "-o", output, ...words], inputs);
        // The compiler also looks at the files that it is about to write.
        for (const file of inputs) if (file.startsWith(normalizePath(draft))) inputs.delete(file);
        for (const file of inputs) if (file !== source && fs.existsSync(file)) this.addWatchFile(file);
        const shown = (severity: string) =>
          diagnostics.filter((each) => each.severity === severity).map((each) => each.rendered);
        for (const warning of shown("warning")) this.warn(warning);
        if (!ok) this.error({ message: shown("error").join("\n"), id: source, stack: "" });

        const built = path.join(publish(draft), name);
        sources.set(normalizePath(fs.realpathSync(path.dirname(built))), source);
        const types = fs.readFileSync(`${built}.d.ts`, "utf8");
        if (wantsLoader) return { code: loaderOf(built, ssr), map: null };
        if (declarations) writeDeclarations(source, types);
        const members = exportsOf(types).map(
          ({ name }) => `const $${name} = instance.${name};\nexport { $${name} as ${name} };\n`,
        );
        const loader = loaderOf(built, ssr).replace("export default", "const load =");
        return { code: `${loader}const instance = await load();\n${members.join("")}`, map: null };
      } finally {
        fs.rmSync(draft, { recursive: true, force: true });
      }
    },

    // Vite knows nothing of a file that was missing, or of the inputs of a build that failed.
    hotUpdate({ file, modules }) {
      const ids = [...inputsOf].filter(([, inputs]) => inputs.has(file)).map(([id]) => id);
      if (ids.length > 0)
        return [...modules, ...ids.flatMap((id) => this.environment.moduleGraph.getModuleById(id) ?? [])];
    },
  };
}
