// Choices that depend only on a seed.
import { hash } from "node:crypto";

export class Random {
  #block = Buffer.alloc(0);
  #used = 0;

  constructor(seed: number) {
    this.#refill(String(seed));
  }

  #refill(from: string | Buffer): void {
    this.#block = hash("sha512", from, "buffer");
    this.#used = 0;
  }

  /** From 0 up to, but not including, a small `limit`. */
  below(limit: number): number {
    if (this.#used === this.#block.length) this.#refill(this.#block);
    this.#used += 2;
    return this.#block.readUInt16LE(this.#used - 2) % limit;
  }

  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Favours the end of the list. */
  pickRecent<Item>(items: readonly Item[]): Item {
    return items[Math.max(this.below(items.length), this.below(items.length))];
  }

  some<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }

  /** Tries the options, the heavier ones sooner, until one gives something. */
  attempt<Item>(options: [weight: number, make: () => Item | undefined][]): Item {
    const rest = options.filter(([weight]) => weight > 0);
    for (;;) {
      let mark = this.below(rest.reduce((total, [weight]) => total + weight, 0));
      const index = rest.findIndex(([weight]) => (mark -= weight) < 0);
      const [[, make]] = rest.splice(index, 1);
      const made = make();
      if (made !== undefined) return made;
    }
  }
}
