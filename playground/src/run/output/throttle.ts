// A running program never yields, so its output cannot wait for a timer. Each write is sent at once while that is
// cheap. A flood goes in batches, of which only as much is sent as the page keeps.
import type { Output } from "./tail.ts";
import { Terminal } from "./terminal.ts";

/** A write costs one credit, and one more for each thousand characters. */
const MOST_CREDITS = 500;
const CREDITS_PER_MILLISECOND = 0.2;
const BATCH_MILLISECONDS = 50;

export class Throttle {
  readonly #send: (output: Output) => void;
  readonly #terminal = new Terminal();
  #credits = MOST_CREDITS;
  #lastWrite = 0;
  #lastFlush = 0;

  constructor(send: (output: Output) => void) {
    this.#send = send;
  }

  /** While this is set, the program must call `pulse` now and then, since it may never write again. */
  get isHolding(): boolean {
    return !this.#terminal.output.isEmpty;
  }

  write(stream: number, text: string): void {
    const now = performance.now();
    const earned = Math.min(this.#credits + (now - this.#lastWrite) * CREDITS_PER_MILLISECOND, MOST_CREDITS);
    this.#credits = Math.max(earned - 1 - text.length / 1000, 0);
    this.#lastWrite = now;
    this.#terminal.write(stream, text);
    if (this.#credits > 0 || now - this.#lastFlush >= BATCH_MILLISECONDS) this.flush();
  }

  pulse(): void {
    if (this.isHolding && performance.now() - this.#lastFlush >= BATCH_MILLISECONDS) this.flush();
  }

  flush(): void {
    if (!this.isHolding) return;
    // The stack may overflow in the sending, so nothing is forgotten before it.
    this.#send(this.#terminal.output.read());
    this.#terminal.output.clear();
    this.#lastFlush = performance.now();
  }
}
