// A running program never yields, so its output cannot wait for a timer. Each write is sent at once while that is
// cheap. A flood goes in batches, of which only as much is sent as the page keeps.
import { OUTPUT_LIMIT, type Piece, type Report } from "./protocol.ts";

/** A write costs one credit, and one more for each thousand characters. */
const MOST_CREDITS = 3000;
const CREDITS_PER_MILLISECOND = 0.5;
const BATCH_MILLISECONDS = 100;

export class Throttle {
  readonly #send: (report: Report) => void;
  #pieces: Piece[] = [];
  #size = 0;
  #followsGap = false;
  #credits = MOST_CREDITS;
  #lastWrite = 0;
  #lastFlush = 0;

  constructor(send: (report: Report) => void) {
    this.#send = send;
  }

  write(stream: number, text: string): void {
    const now = performance.now();
    const earned = Math.min(this.#credits + (now - this.#lastWrite) * CREDITS_PER_MILLISECOND, MOST_CREDITS);
    this.#credits = Math.max(earned - 1 - text.length / 1000, 0);
    this.#lastWrite = now;

    const last = this.#pieces.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.#pieces.push({ stream, text });
    this.#size += text.length;
    if (this.#size > 2 * OUTPUT_LIMIT) this.#trim();
    if (this.#credits > 0 || now - this.#lastFlush >= BATCH_MILLISECONDS) this.flush();
  }

  flush(): void {
    if (this.#size === 0) return;
    this.#trim();
    this.#send({ kind: "output", pieces: this.#pieces, followsGap: this.#followsGap });
    [this.#pieces, this.#size, this.#followsGap, this.#lastFlush] = [[], 0, false, performance.now()];
  }

  #trim(): void {
    let excess = this.#size - OUTPUT_LIMIT;
    if (excess <= 0) return;
    this.#pieces = this.#pieces.flatMap(({ stream, text }) => {
      const kept = text.slice(Math.max(excess, 0));
      excess -= text.length;
      return kept ? { stream, text: kept } : [];
    });
    [this.#size, this.#followsGap] = [OUTPUT_LIMIT, true];
  }
}
