// Holds a session of the REPL. Its entries run on the compiler's virtual machine, which lets them reach no script.
import { type Answer, createRepl, type Repl } from "xo-wasm";
import { serve } from "../remote.ts";
import type { Report } from "../run/protocol.ts";
import { Throttle } from "../run/throttle.ts";

/** An entry's answer comes the same way as its output, so that it cannot overtake that. */
export type Message = Report | { kind: "answer"; answer: Answer };
export type Session = Omit<Repl, "enter"> & { enter: (...values: Parameters<Repl["enter"]>) => void };

const send = (message: Message) => postMessage(message);
const output = new Throttle(send);

async function start(): Promise<Session> {
  const repl = await createRepl((stream, text) => output.write(stream, text));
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
