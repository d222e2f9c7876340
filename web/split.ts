// Splits the compiler's module in two, so that a page can run a program at -O0 before it has all of the compiler.
//
//   node split.ts LINKED DIRECTORY NAME=DEFERRED...
//
// It writes xo-wasm.wasm, and xo-wasm-rest.wasm, which also has each deferred file of the runtime as a custom section.
// A call of a function that was moved loads the rest, so a wrong choice here costs time and is never an error.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

/** How the names of the functions begin that lead to each optional feature. */
const OPTIONAL = {
  "editor's queries and the REPL": /xo_(query|repl)$|xo::(query|repl)::/,
  "format, new, doc, lsp and --watch":
    /xo::(format::(?!Release)|doc::|lsp::)|.*2xo6format|xo::cli::(format_files|make_project|write_documentation|serve_editor|watch)\(/,
  "virtual machine": /xo::bytecode::(?!compute_constants|.*is_plain_data)/,
  "--vm and the prompt": /xo::cli::vm::|xo::cli::run_or_test/,
  projects: /toml::|xo::project::Workspace::open|xo::cli::Disk::list/,
  "FFI files": /xo::project::ScriptFinder::(link|candidates)\(|xo::wasm::FfiDirectory::/,
  "imports and exports": /xo::core::Boundary::(wrap_offered|wrap_import)\(/,
  components:
    /xo::wit::|xo::core::(make_component_boundary|\(anonymous namespace\)::ComponentGlue::|CanonicalValues::|ComponentPlan)|xo::wasm::(build_component|print_world|write_world_bindings)|xo::cli::.*settle_world/,
  Erlang: /xo::(core::Erlang|erlang::|project::(ErlangFiles::(own|bundled|header)|find_applications))/,
  casts: /xo::core::(derive_(restore|recover|dispatch)|cast_(around|uniform_fields))\(/,
  "--also": /xo::project::.*load_further_entries/,
  "finding tests": /xo::project::select_tests/,
  processes: /xo::core::add_polls|xo::mir::(trim_polls|decide_threads)/,
  "listings and --verify": /xo::\w+::(print\w*|verify)\(|xo::check::JsonNodes::/,
  optimiser: /xo::mir::(\(anonymous namespace\)::Simplifier::|(clean_up|hoist_reads|drop_needless_checks)\()/,
  "the optimiser's other passes":
    /xo::mir::(simplify|ration_optimiser|fold_program|share_updates|merge_functions|inline_heap_routines)\(/,
  "long chains of lambdas": /xo::core::\(anonymous namespace\)::Bundler::/,
  Binaryen: /xo::wasm::binaryen::optimise/,
  WasmGC: /xo::wasm::(GcModule|GcFunction|HeapTypes)::/,
  "--emit":
    /xo::(source|c_abi)::|.*2xo6source|xo::wasm::emit_source|xo::driver::compile_generic|xo::core::(offer|import)_directly/,
  "--split": /xo::wasm::split\(/,
  "source maps": /xo::wasm::add_source_map/,
  "a game's page": /xo::wasm::copy_assets/,
  "casts, by their source":
    /xo::project::(ForeignCode::identities_in_file|tokenise_script|ScriptFinder::link_imports)\(/,
  "run and test": /xo::cli::run_tests|xo::wasm::(run_in_node|serve_page)/,
  "shell completions": /xo::cli::completion_script/,
  "help, and what CLI11 brings":
    /CLI::(Formatter::make_|ConfigBase::\w+_config|App::_parse_config)|strtold|std::__2::(money|time|num)_(get|put)<.*::do_/,
};
const FEATURES = [
  "bulk-memory",
  "exception-handling",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
].map((feature) => `--enable-${feature}`);

// The lowest addresses are the far end of the stack.
const SMALLEST = ["-Oz", "-Oz", "--traps-never-happen", "--low-memory-unused", "--zero-filled-memory"];

/** Binaryen's programs lie beside this Node. */
async function binaryen(tool: string, ...words: string[]): Promise<string> {
  const program = path.join(path.dirname(process.execPath), tool);
  return (await promisify(execFile)(program, [...FEATURES, ...words], { maxBuffer: Infinity })).stdout;
}

const unescaped = (name: string) =>
  name.replace(/\\(\w\w)/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** The functions that only optional features reach, in a call graph in Graphviz's format. */
function optionalFunctions(graph: string): string[] {
  const mentioned = new RegExp(
    Object.values(OPTIONAL)
      .map(({ source }) => source)
      .join("|"),
  );
  const isOptional = (name: string) => unescaped(name).search(mentioned) === 0;
  const named = (pattern: RegExp) => Array.from(graph.matchAll(pattern), ([, name]) => name);
  const calls = Map.groupBy(graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm), ([, caller]) => caller);

  // What is exported, or called through a pointer. The name of a lambda's wrapper has that of its function inside.
  const entries = named(/^ {2}"(.*)" \[.*(?:gray|rounded)/gm);
  const needed = new Set(entries.filter((name) => !mentioned.test(unescaped(name))));
  for (const caller of needed) {
    for (const [, , callee] of calls.get(caller) ?? []) if (!isOptional(callee)) needed.add(callee);
  }
  return named(/^ {2}"(.*)" \[.*white/gm).filter((name) => !needed.has(name));
}

/** In LEB128. */
const encoded = (size: number): number[] => (size < 128 ? [size] : [(size & 127) | 128, ...encoded(size >> 7)]);
const sized = (...pieces: Buffer[]) => Buffer.concat([Buffer.from(encoded(Buffer.concat(pieces).length)), ...pieces]);

function customSection(namedFile: string): Buffer {
  const [name, file] = namedFile.split(/=(.*)/s);
  return Buffer.concat([Buffer.of(0), sized(sized(Buffer.from(name)), fs.readFileSync(file))]);
}

const [linked, directory, ...deferred] = process.argv.slice(2);
const [list, first, rest] = ["optional.txt", "xo-wasm.wasm", "xo-wasm-rest.wasm"].map((name) =>
  path.join(directory, name),
);
fs.writeFileSync(
  list,
  optionalFunctions(await binaryen("wasm-opt", "--quiet", "--print-call-graph", linked)).join("\n"),
);
// Functions with like names have like code, which compresses best side by side.
await binaryen("wasm-opt", "-g", "--reorder-functions-by-name", linked, "-o", first);
await binaryen("wasm-split", first, `--split-funcs=@${list}`, "--export-prefix=%", "-o1", first, "-o2", rest);
await Promise.all([
  binaryen("wasm-opt", ...SMALLEST, first, "-o", first),
  binaryen("wasm-opt", "-O1", rest, "-o", rest),
]);
fs.appendFileSync(rest, Buffer.concat(deferred.map(customSection)));
