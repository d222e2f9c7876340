// The runtime against simple models, on seeded random data. The programs are in properties/.
import assert from "node:assert/strict";
import path from "node:path";
import { assertStatus, group } from "../runner/harness.ts";

const test = group("fuzz/properties");

function property(name: string, judge: (output: string) => void): void {
  const args = ["run", path.join(import.meta.dirname, "properties", `${name}.xo`)];
  for (const flag of ["--check-leaks", "--gc", "--vm"]) {
    test(`${name} ${flag}`, async (scratch) => {
      const outcome = await (flag === "--vm" ? scratch.native([...args, flag]) : scratch.xo([...args, flag]));
      assertStatus(outcome, 0);
      judge(outcome.stdout);
    });
  }
}

for (const name of ["strings", "bit_arrays", "dicts"]) property(name, (output) => assert.equal(output, "all hold\n"));

const fromBits = (hexadecimal: string): number => Buffer.from(hexadecimal, "hex").readDoubleBE();
const significantDigits = (text: string): string => text.replace(/e.*|\D/g, "").replace(/^0+|0+$/g, "");

// JavaScript also prints the fewest digits that give the float back, and reads the nearest float.
property("floats", (output) => {
  const lines = output.trimEnd().split("\n");
  assert.equal(lines.length, 10_000);
  for (const line of lines) {
    const [bits, text, decimal, read] = line.split(" ");
    assert.equal(Number(text), fromBits(bits), line);
    assert.equal(significantDigits(text), significantDigits(String(fromBits(bits))), line);
    assert.equal(read === "refused" ? Infinity : fromBits(read), Number(decimal), line);
  }
});

/** The two corners of runtime/xo/internal/text/grapheme_rules.xo, in which the rules are not quite Unicode's. */
const AS_ON_ERLANG = /[\p{ExtPict}\u0915\u0937].*(\u200C|\u0903|\u0E33)|\p{ExtPict}.*\u200D\P{ExtPict}/u;

property("unicode", (output) => {
  const segmenter = new Intl.Segmenter("en", { granularity: "grapheme" });
  const codes = (text: string) => Array.from(text, (character) => character.codePointAt(0)).join();
  const textOf = (line: string) => String.fromCodePoint(...line.split(" ")[0].split(",").map(Number));
  const lines = output
    .trimEnd()
    .split("\n")
    .filter((line) => !AS_ON_ERLANG.test(textOf(line)));
  assert.ok(lines.length > 10_000);
  for (const line of lines) {
    const text = textOf(line);
    const graphemes = Array.from(segmenter.segment(text), ({ segment }) => segment);
    // As on Erlang, a sigma at the end of a word is like any other.
    const lower = Array.from(text, (character) => character.toLowerCase()).join("");
    assert.equal(line, [text, text.toUpperCase(), lower, ...graphemes].map(codes).join(" "));
  }
});
