// The end of a stream of styled text. A style is a number for each character, so that the cost of a flood does not
// depend on how often the style changes.

/** How much of the output is kept, in UTF-16 units. */
export const OUTPUT_LIMIT = 200_000;

export interface Output {
  text: string;
  /** As style.ts packs them. */
  styles: Uint32Array;
  /** Whether text before this was dropped. */
  followsGap: boolean;
}

export class Tail {
  #text = "";
  readonly #styles = new Uint32Array(2 * OUTPUT_LIMIT);
  #followsGap = false;

  get isEmpty(): boolean {
    return this.#text === "";
  }

  add(text: string, style: number | Uint32Array): void {
    const excess = Math.max(text.length - OUTPUT_LIMIT, 0);
    if (excess > 0) this.clear(true);
    if (this.#text.length + text.length - excess > this.#styles.length) this.#trim();
    const start = this.#text.length;
    this.#text += text.slice(excess);
    if (typeof style === "number") this.#styles.fill(style, start, this.#text.length);
    else this.#styles.set(style.subarray(excess), start);
  }

  read(): Output {
    this.#trim();
    return { text: this.#text, styles: this.#styles.slice(0, this.#text.length), followsGap: this.#followsGap };
  }

  clear(followsGap = false): void {
    [this.#text, this.#followsGap] = ["", followsGap];
  }

  #trim(): void {
    const excess = this.#text.length - OUTPUT_LIMIT;
    if (excess <= 0) return;
    this.#styles.copyWithin(0, excess, this.#text.length);
    [this.#text, this.#followsGap] = [this.#text.slice(excess), true];
  }
}
