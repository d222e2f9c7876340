// The API over files in memory.
import { outputOf, runCommand, wordsOf } from "./command-line.ts";
import { Machine, type Parts } from "./machine.ts";
import { checkPath, listFiles, makeParent, withFiles } from "./memory.ts";
import { withTools } from "./tools.ts";
import type { BuildOptions, Compiler, Completions, Definition, Hover, Position, Printed, Program } from "./types.ts";

const SOURCE_EXTENSION = /\.(gleam|xo)$/;

/** The names under which one file can import the others. */
function isInProject(files: Program["files"], path: string): boolean {
  return Array.from(path.matchAll(/(?<=^|\/)(?:src|dev|test)\//g)).some(
    ({ index }) => `${path.slice(0, index)}gleam.toml` in files,
  );
}

/** Those outside any project. The compiler lists a project's own. */
function importableModules({ files, entry, searchPath = [] }: Program, importer: string): string[] {
  const roots = searchPath.map((directory) => directory.replace(/\/?$/, "/"));
  if (SOURCE_EXTENSION.test(entry) && !isInProject(files, entry)) roots.unshift(entry.replace(/[^/]*$/, ""));
  return Object.keys(files)
    .filter((path) => SOURCE_EXTENSION.test(path) && path !== importer && path !== entry)
    .flatMap((path) => roots.filter((root) => path.startsWith(root)).map((root) => path.slice(root.length)))
    .map((path) => path.replace(SOURCE_EXTENSION, ""));
}

export async function compilerOf(parts: Parts): Promise<Compiler> {
  let idle: Machine | undefined = await Machine.start(parts);
  let queue: Promise<unknown> = Promise.resolve();

  /** Calls take turns on one machine. One that throws leaves its machine in no state to go on. */
  function using<Result>(program: Program, action: (machine: Machine) => Result): Promise<Result> {
    const result = queue.then(() =>
      withTools(async () => {
        Object.keys(program.files).forEach(checkPath);
        const machine = idle ?? (await Machine.start(parts));
        idle = undefined;
        const value = withFiles(machine.files, program.files, () => action(machine));
        idle = machine;
        return value;
      }),
    );
    queue = result.catch(() => {});
    return result;
  }

  function run(
    machine: Machine,
    command: string,
    program: Program,
    options: BuildOptions & { stage?: string },
  ): Printed {
    return runCommand(machine, command, [program.entry, ...wordsOf(options, program.searchPath)]);
  }

  function ask<Answer>(question: string, program: Program, { file, line, column }: Position): Promise<Answer> {
    const { entry, searchPath = [] } = program;
    const values = [question, entry, searchPath, importableModules(program, file), file, line, column];
    return using(program, (machine) => machine.call("_xo_query", ...values) as Answer);
  }

  return {
    check: (program, options = {}) =>
      using(program, (machine) => {
        const { ok, diagnostics, timings } = run(machine, "check", program, options);
        return { ok, diagnostics, timings };
      }),
    build: (program, options = {}) =>
      using(program, (machine) => {
        if (options.output !== undefined) {
          checkPath(options.output);
          makeParent(machine.files, options.output);
        }
        const nodeOf = (path: string) => machine.files.lookupPath(path).node;
        // An output may take the place of an input, but then it is a new file.
        const inputs = new Set(Object.keys(program.files).map(nodeOf));
        const { ok, diagnostics, timings } = run(machine, "build", program, options);
        const outputs = listFiles(machine.files).filter((path) => !inputs.has(nodeOf(path)));
        const files = Object.fromEntries(outputs.map((path) => [path, machine.files.readFile(path)]));
        return { ok, diagnostics, timings, files };
      }),
    print: (program, stage, { json, ...options } = {}) =>
      using(program, (machine) => {
        const printed = run(machine, "ir", program, { ...options, stage });
        // The flag that makes diagnostics JSON does the same to these stages.
        if (json || !printed.ok || (stage !== "typed" && stage !== "interface")) return printed;
        const words = [program.entry, ...wordsOf({ ...options, stage }, program.searchPath)];
        return { ...printed, text: outputOf(machine, "ir", words) };
      }),
    format: (file, text) =>
      using({ files: { [file]: text }, entry: file }, (machine) => {
        const outcome = runCommand(machine, "format", [file]);
        return { ...outcome, text: outcome.ok ? new TextDecoder().decode(machine.files.readFile(file)) : "" };
      }),
    hover: (program, position) => ask<Hover | null>("hover", program, position),
    definition: (program, position) => ask<Definition | null>("definition", program, position),
    completions: (program, position) => ask<Completions>("completions", program, position),
  };
}
