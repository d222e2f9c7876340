// Holds a session of the REPL. Its entries run on the compiler's virtual machine, which lets them reach no script.
import { type Answer, createRepl, type Repl } from "xo-wasm";
import { serve } from "../remote.ts";
import type { Output } from "../run/output/tail.ts";
import { Throttle } from "../run/output/throttle.ts";

/** An entry's answer comes the same way as its output, so that it cannot overtake that. */
export type Message = { kind: "output"; output: Output } | { kind: "answer"; answer: Answer };
export type Served = Omit<Repl, "enter"> & { enter: (...values: Parameters<Repl["enter"]>) => void };

const send = (message: Message) => postMessage(message);
const output = new Throttle((output) => send({ kind: "output", output }));

async function start(): Promise<Served> {
  const repl = await createRepl(
    (stream, text) => output.write(stream, text),
    () => output.pulse(),
  );
  return {
    ...repl,
    enter(text, files) {
      const answer = repl.enter(text, files);
      output.flush();
      send({ kind: "answer", answer });
    },
  };
}

serve(start());
