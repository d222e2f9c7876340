// Lets a Vite project import Gleam. The imported files are built as one library, and each stands for a module that
// exports its own part of that library's instance.
import fs from "node:fs";
import path from "node:path";
import { type DevEnvironment, normalizePath, perEnvironmentState, type Plugin, type Rollup } from "vite";
import type { Options } from "./types.ts";
import { type Build, Builder, digest, prefixOf } from "./vite/builds.ts";
import { exportsOf, writeDeclarations } from "./vite/declarations.ts";
import { importedInBuild, importedInServer, INSTANCE, SOURCE } from "./vite/graph.ts";
import { emittedModuleOf, place, placeEmitted, type Placement } from "./vite/sharing.ts";

export interface PluginOptions extends Omit<Options, "js" | "also" | "html" | "split" | "emit"> {
  /** Makes JavaScript, in place of wasm, of every imported file or of those for which the function says so. */
  emit?: "js" | ((file: string) => "js" | "wasm");
  /** Further directories in which to look for imports, relative to Vite's root. */
  searchPath?: readonly string[];
  /** Writes `NAME.d.gleam.ts` beside each imported file, for TypeScript's `allowArbitraryExtensions`. */
  declarations?: boolean;
}

/** What `xo-wasm-declare` asks of the plug-in. */
export interface PluginApi {
  /** Writes the declarations of these files, and gives the compiler's errors. */
  declare(files: ReadonlySet<string>): Promise<string[]>;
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

/** A module whose default export is `load`. A server's bundle has no assets, so there it holds the bytes. */
function loaderOf(output: string, isServer: boolean): string {
  const imported = `import bindings from ${JSON.stringify(normalizePath(`${output}.mjs`))};\n`;
  if (!isServer) return `${imported}export default bindings;\n`;
  const bytes = `Uint8Array.from(atob("${fs.readFileSync(`${output}.wasm`, "base64")}"), (c) => c.charCodeAt(0))`;
  return `${imported}export default (imports, source = ${bytes}) => bindings(imports, source);\n`;
}

const shown = ({ diagnostics }: Build, isWarning: boolean) =>
  diagnostics.filter(({ severity }) => (severity === "warning") === isWarning).map(({ rendered }) => rendered);

/** Reloads the page if it has any of a build's files from another build, as when it has come to import one more. */
function replaceEarlier(environment: DevEnvironment, home: Build, served: Map<string, string | undefined>): void {
  const stale = home.files
    .filter((file) => served.has(file) && served.get(file) !== home.output)
    .flatMap((file) => environment.moduleGraph.getModuleById(file) ?? [])
    .filter((module) => module.transformResult);
  for (const module of stale) environment.moduleGraph.invalidateModule(module);
  if (stale.length > 0) environment.hot.send({ type: "full-reload" });
}

export default function xo({ searchPath = [], declarations, emit, ...options }: PluginOptions = {}): Plugin<PluginApi> {
  let builder: Builder;
  /** For each module's id, the files that its last builds read or looked for. */
  const inputsOf = new Map<string, Set<string>>();
  /** The entry of each build, by its directory. */
  const sources = new Map<string, string>();
  /** The output of each build, by the id of the module that makes its instance. */
  const instances = new Map<string, string>();
  const stateOf = perEnvironmentState(() => ({
    imported: undefined as Promise<Set<string>> | undefined,
    /** The output that each file was last loaded from. */
    served: new Map<string, string | undefined>(),
  }));

  const isEmitted = (file: string) => (typeof emit === "function" ? emit(file) : emit) === "js";

  function placeAmong(file: string, imported: Iterable<string>, warn: (text: string) => void): Promise<Placement> {
    const alike = new Set([...imported].filter((other) => isEmitted(other) === isEmitted(file)));
    return isEmitted(file) ? placeEmitted(builder, file, alike) : place(builder, file, alike, warn);
  }

  async function placeInSite(context: Rollup.PluginContext, source: string): Promise<Placement> {
    const { environment } = context;
    const state = stateOf(context);
    const warn = (text: string) => context.warn(text);
    if (environment.mode !== "dev") {
      const imported = await (state.imported ??= importedInBuild(context));
      if (imported.has(source)) return placeAmong(source, imported, warn);
      if (imported.size > 0) warn(`${source} was imported too late to share an instance with the other Gleam files`);
      return placeAmong(source, [source], warn);
    }
    const placement = await placeAmong(source, (await importedInServer(environment)).add(source), warn);
    state.served.set(source, placement.home.output);
    replaceEarlier(environment, placement.home, state.served);
    return placement;
  }

  return {
    name: "xo-wasm",
    enforce: "pre",
    configResolved: (config) => void (builder = new Builder(config, options, searchPath)),
    watchChange: (file) => builder.forget(normalizePath(file)),
    buildStart() {
      stateOf(this).imported = undefined;
      builder.forget();
    },

    api: {
      async declare(files) {
        const errors = new Set<string>();
        for (const file of files) {
          const placement = await placeAmong(file, files, console.warn);
          if (placement.home.output) writeDeclarations(file, placement, isEmitted(file));
          for (const error of shown(placement.home, false)) errors.add(error);
        }
        return [...errors];
      },
    },

    // Vite turns a CommonJS package into a module only for an importer outside node_modules, where its cache is.
    async resolveId(specifier, importer, resolveOptions) {
      if (specifier.startsWith(INSTANCE)) return `\0${specifier}`;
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
      const isServer = this.environment.config.consumer === "server";
      const instance = instances.get(id);
      if (instance) {
        const loader = loaderOf(instance, isServer).replace("export default", "const load =");
        return { code: `${loader}export default await load();\n`, map: null };
      }
      const [, source, wantsLoader] = SOURCE.exec(id) ?? [];
      if (!source) return;
      const own = wantsLoader ? await builder.build([source]) : undefined;
      const { alone, home } = own ? { alone: own, home: own } : await placeInSite(this, source);
      const inputs = new Set([...alone.inputs, ...home.inputs]);
      inputsOf.set(id, inputs);
      for (const file of inputs) if (file !== source && fs.existsSync(file)) this.addWatchFile(file);
      for (const warning of shown(alone, true)) this.warn(warning);
      if (!home.output) return this.error({ message: shown(home, false).join("\n"), id: source, stack: "" });

      sources.set(normalizePath(fs.realpathSync(path.dirname(home.output))), home.files[0]);
      if (wantsLoader) return { code: loaderOf(home.output, isServer), map: null };
      if (declarations) writeDeclarations(source, { alone, home }, isEmitted(source));
      if (isEmitted(source))
        return { code: `export * from ${JSON.stringify(emittedModuleOf(source, home))};\n`, map: null };
      const specifier = INSTANCE + digest(home.output);
      instances.set(`\0${specifier}`, home.output);
      const prefix = prefixOf(home, source);
      const members = exportsOf(alone.declarations).map(({ name }) => {
        const property = prefix ? prefix + name.replace(/\$$/, "") : name;
        return `const $${name} = instance.${property};\nexport { $${name} as ${name} };\n`;
      });
      return { code: `import instance from "${specifier}";\n${members.join("")}`, map: null };
    },

    // Vite knows nothing of a file that was missing, or of the inputs of a build that failed.
    hotUpdate({ file, modules }) {
      const ids = [...inputsOf].filter(([, inputs]) => inputs.has(file)).map(([id]) => id);
      if (ids.length > 0)
        return [...modules, ...ids.flatMap((id) => this.environment.moduleGraph.getModuleById(id) ?? [])];
    },
  };
}
