// The worker's side of the REPL's terminal. Only the main thread can have that, so this one asks and waits.
import { MessageChannel, type MessagePort, parentPort, receiveMessageOnPort } from "node:worker_threads";
import type { Calls } from "./machine.ts";
import { cells } from "./streams.ts";
import type { Words } from "./types.ts";

/** `XoInput` of ../emscripten/host.hpp. */
export const Input = { line: 0, completion: 1, interruption: 2, end: 3, lineBeforePipe: 4 } as const;

export interface Typed {
  input: number;
  /** The line, or for a completion its part before the cursor. */
  text: string;
}

/** One end of a channel on which a thread can wait. Each bell counts the messages to one end. */
export interface End {
  port: MessagePort;
  ownBell: Int32Array;
  otherBell: Int32Array;
}

export interface Opening {
  terminal: End;
  historyPath: string;
  interruption: Int32Array;
}

export function send(end: End, message: Typed | Words | string): void {
  end.port.postMessage(message);
  Atomics.add(end.otherBell, 0, 1);
  Atomics.notify(end.otherBell, 0);
}

export function receive(end: End): unknown {
  for (;;) {
    const count = Atomics.load(end.ownBell, 0);
    const received = receiveMessageOnPort(end.port);
    if (received) return received.message;
    Atomics.wait(end.ownBell, 0, count);
  }
}

/** @param interruption Its first cell becomes 1 at a Ctrl-C. */
export function promptCalls(interruption: Int32Array): Calls {
  let end: End;
  return {
    xo_host_open_terminal({ instance }, path) {
      const { port1, port2 } = new MessageChannel();
      end = { port: port1, ownBell: cells(), otherBell: cells() };
      const terminal = { port: port2, ownBell: end.otherBell, otherBell: end.ownBell };
      const opening: Opening = { terminal, historyPath: instance.UTF8ToString(path), interruption };
      parentPort!.postMessage(opening, [port2]);
    },
    xo_host_prompt: ({ instance }, prompt) => send(end, instance.UTF8ToString(prompt)),
    xo_host_wait_for_input({ instance }, result) {
      const { input, text } = receive(end) as Typed;
      const address = instance.stringToNewUTF8(text);
      instance.HEAPU32[result / 4] = address;
      return input;
    },
    xo_host_offer_words: ({ listAt }, typed, words) => send(end, { typed, words: listAt(words) }),
    xo_host_was_interrupted: () => Atomics.load(interruption, 0),
  };
}
