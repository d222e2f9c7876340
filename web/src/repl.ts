// A session of the REPL, on a machine of its own.
import { diagnosticsOf } from "./command-line.ts";
import { Machine, type Parts } from "./machine.ts";
import { checkPath, withFiles } from "./memory.ts";
import { withTools } from "./tools.ts";
import type { Answer, Print, Repl, Words } from "./types.ts";

export async function replOf(parts: Parts, print: Print, pulse?: () => void): Promise<Repl> {
  // An entry cannot be abandoned and made again.
  await withTools(() => Promise.resolve(parts.rest()));
  const machine = await Machine.start(parts);
  machine.pulse = pulse;
  const decoders = { 1: new TextDecoder(), 2: new TextDecoder() };
  machine.redirect((stream, bytes) => print(stream, decoders[stream].decode(bytes, { stream: true })));
  return {
    enter(text, files = {}) {
      Object.keys(files).forEach(checkPath);
      const answer = withFiles(machine.files, files, () => machine.call("_xo_repl", "enter", text));
      const { diagnostics, ...rest } = answer as Omit<Answer, "diagnostics"> & { diagnostics: string };
      return { diagnostics: diagnosticsOf(diagnostics), ...rest };
    },
    isComplete: (text) => machine.call("_xo_repl", "isComplete", text) as boolean,
    complete: (before) => machine.call("_xo_repl", "complete", before) as Words,
  };
}
