// The API runs the very command line of `xo-wasm`. This file turns options into its words, and its output into data.
import type { Machine } from "./machine.ts";
import type { BuildOptions, Diagnostic, Printed, Range } from "./types.ts";

/** Any other option's flag is its name in kebab case. */
const SHORT_FLAGS: Record<string, string> = { debug: "-g", output: "-o" };

/** An object of `--message-format json`. */
export interface WrittenPlace {
  file: string | null;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  label: string;
}
type WrittenDiagnostic = WrittenPlace & Omit<Diagnostic, "range" | "related"> & { related: WrittenPlace[] };

export function wordsOf(options: BuildOptions & { stage?: string }, searchPath: readonly string[] = []): string[] {
  const words = Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    const flag = SHORT_FLAGS[name] ?? `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    if (Array.isArray(value)) return value.flatMap((each) => [flag, String(each)]);
    if (typeof value === "string" || typeof value === "number") return [flag, String(value)];
    return value ? [flag] : [];
  });
  return [...words, ...searchPath.flatMap((directory) => ["-I", directory])];
}

function rangeOf({ file, line, column, end_line: endLine, end_column: endColumn }: WrittenPlace): Range | null {
  return file === null ? null : { file, line, column, endLine, endColumn };
}

function diagnosticOf(written: WrittenDiagnostic): Diagnostic {
  const { code, severity, message, label, notes, hint, rendered } = written;
  const related = written.related.map((place) => ({ range: rangeOf(place), label: place.label }));
  return { code, severity, message, range: rangeOf(written), label, related, notes, hint, rendered };
}

const linesOf = (text: string) => text.split("\n").slice(0, -1);

/** From lines of JSON. */
export function diagnosticsOf(text: string): Diagnostic[] {
  return linesOf(text).map((line) => diagnosticOf(JSON.parse(line) as WrittenDiagnostic));
}

function collect(machine: Machine, words: string[]): { status: number; output: string; messages: string } {
  const streams = { 1: { decoder: new TextDecoder(), text: "" }, 2: { decoder: new TextDecoder(), text: "" } };
  const status = machine.main(words, (stream, bytes) => {
    streams[stream].text += streams[stream].decoder.decode(bytes, { stream: true });
  });
  return { status, output: streams[1].text, messages: streams[2].text };
}

/** What a command prints for people. */
export function outputOf(machine: Machine, command: string, words: string[]): string {
  return collect(machine, [command, ...words]).output;
}

/** Runs a command, and collects what it prints. */
export function runCommand(machine: Machine, command: string, words: string[]): Printed {
  const { status, output, messages } = collect(machine, [command, "--message-format", "json", "--timings", ...words]);
  const result: Printed = { ok: status === 0, diagnostics: [], timings: [], text: output };
  for (const line of linesOf(messages)) {
    const message = JSON.parse(line) as WrittenDiagnostic | Printed["timings"][number];
    if ("phase" in message) result.timings.push(message);
    else result.diagnostics.push(diagnosticOf(message));
  }
  return result;
}
