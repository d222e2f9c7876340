// The states of a game's last ten seconds.
import type { Snapshot } from "./protocol.ts";

export const HISTORY_SECONDS = 10;
const MOST_BYTES = 128 << 20;

export class History {
  #moments: { time: number; snapshot: Snapshot }[] = [];
  #bytes = 0;
  /** The moment that is shown. */
  #index = -1;

  get current(): Snapshot | undefined {
    return this.#moments[this.#index]?.snapshot;
  }

  /** The seconds from the oldest moment to the newest. */
  get span(): number {
    return this.#moments.length === 0 ? 0 : this.#moments.at(-1)!.time - this.#moments[0].time;
  }

  /** The seconds from the moment that is shown to the newest. */
  get rewound(): number {
    return this.#moments.length === 0 ? 0 : this.#moments.at(-1)!.time - this.#moments[this.#index].time;
  }

  /** Adds a moment after the one that is shown, in place of any that followed it. */
  record(snapshot: Snapshot, seconds: number): void {
    for (const undone of this.#moments.splice(this.#index + 1)) this.#bytes -= undone.snapshot.bytes.length;
    this.#moments.push({ time: (this.#moments.at(-1)?.time ?? 0) + seconds, snapshot });
    this.#bytes += snapshot.bytes.length;
    while (this.#moments.length > 1 && (this.span > HISTORY_SECONDS || this.#bytes > MOST_BYTES)) {
      this.#bytes -= this.#moments.shift()!.snapshot.bytes.length;
    }
    this.#index = this.#moments.length - 1;
  }

  rewind(seconds: number): void {
    const time = (this.#moments.at(-1)?.time ?? 0) - seconds;
    this.#index = Math.min(
      Math.max(
        this.#moments.findLastIndex((moment) => moment.time <= time),
        0,
      ),
      this.#moments.length - 1,
    );
  }
}
