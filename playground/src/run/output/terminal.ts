// Turns what a program writes into styled text. Of a terminal's escape sequences it obeys those of colour and emphasis,
// and drops the rest.
import { afterRendition, styleOfClass } from "./style.ts";
import { OUTPUT_LIMIT, Tail } from "./tail.ts";

const STANDARD_ERROR = 2;
const ERROR_STYLE = styleOfClass("standard-error");

/* eslint-disable no-control-regex -- They are what this file is about. */
const CONTROL = /[\0-\x08\x0b-\x1f]/;
/** A control sequence, a command to the system, a short escape, or one control character. */
const ESCAPE =
  /\x1b\[([0-?]{0,200})[ -/]*([@-~])|\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\0-\x08\x0b-\x1f]/g;
const UNFINISHED_ESCAPE = /\x1b(?:\[[ -?]{0,200}|\][^\x07\x1b\n]{0,2000}\x1b?)?$/;
/* eslint-enable no-control-regex */

/** How the runtime's first write for a failure or an `echo` begins. */
const REPORT = /^(?:[\w/.]{1,200}\.(?:gleam|xo)(?:$|:\d)|out of memory\n)/;

export class Terminal {
  readonly output = new Tail();
  readonly #streams = [0, 1, 2].map(() => ({ style: 0, unfinished: "" }));
  #isLineOpen = false;

  write(descriptor: number, written: string): void {
    const stream = this.#streams[descriptor];
    const base = descriptor === STANDARD_ERROR ? ERROR_STYLE : 0;
    if (base && this.#isLineOpen && REPORT.test(written)) this.#add("\n", 0);
    // So much is more than is kept, even if most of it is escapes.
    const text = stream.unfinished + written.slice(-50 * OUTPUT_LIMIT);
    if (!CONTROL.test(text)) return this.#add(text, base | stream.style);

    stream.unfinished = UNFINISHED_ESCAPE.exec(text)?.[0] ?? "";
    const whole = text.slice(0, text.length - stream.unfinished.length);
    let start = 0;
    for (const { 0: escape, 1: parameters, 2: command, index } of whole.matchAll(ESCAPE)) {
      this.#add(whole.slice(start, index), base | stream.style);
      start = index + escape.length;
      if (command === "m" && /^[\d:;]*$/.test(parameters)) stream.style = afterRendition(stream.style, parameters);
      // Unicode has a picture of each control character.
      if (escape.length === 1 && escape !== "\r") this.#add(String.fromCharCode(0x2400 + escape.charCodeAt(0)), base);
    }
    this.#add(whole.slice(start), base | stream.style);
  }

  #add(text: string, style: number): void {
    if (!text) return;
    this.output.add(text, style);
    this.#isLineOpen = !text.endsWith("\n");
  }
}
