// Ints of any size. One that does not fit in 64 bits crosses as an *escape*: the smallest 64-bit number plus a handle.
// So do the numbers that would be taken for escapes. See runtime/xo/internal/boundary/ints.xo.
/** @import { Writer } from "./messages.js" */
import { addValue, takeValue } from "./handles.js";
import { intCodec } from "./scalars.js";

// @piece crossingInt()
/** The hexadecimal digits of the two's complement of the one that is on its way. */
const crossingInt = { digits: "" };

// @piece openInt(crossingInt, takeValue)
/** @type {(handle: number) => number} */
export function openInt(handle) {
  const value = /** @type {bigint} */ (takeValue(handle));
  const words = (value.toString(16).length >> 4) + 1;
  crossingInt.digits = BigInt.asUintN(words * 64, value)
    .toString(16)
    .padStart(words * 16, "0");
  return words;
}

// @piece intWord(crossingInt)
/** @type {(index: number) => bigint} */
export const intWord = (index) => BigInt("0x" + crossingInt.digits.slice(index * 16, index * 16 + 16));

// @piece addIntWord(crossingInt)
/** @type {(word: bigint, index: number) => void} */
export function addIntWord(word, index) {
  if (index === 0) crossingInt.digits = "";
  crossingInt.digits += BigInt.asUintN(64, word).toString(16).padStart(16, "0");
}

// @piece finishInt(addValue, crossingInt)
export const finishInt = () =>
  addValue(BigInt.asIntN(crossingInt.digits.length * 4, BigInt("0x" + crossingInt.digits)));

// @piece growInts(addValue, intCodec, takeValue)
export function growInts() {
  const fixed = /** @type {Required<typeof intCodec>} */ ({ ...intCodec });
  const firstEscape = -(2n ** 63n);
  const afterEscapes = firstEscape + 2n ** 32n;
  /** @type {(value: number | bigint, writer?: Writer) => number | bigint} */
  function escape(value, writer) {
    if (Number.isSafeInteger(value) || (value >= afterEscapes && value < -firstEscape)) return value;
    const handle = addValue(BigInt(value));
    writer?.undo.push(() => takeValue(handle));
    return firstEscape + BigInt(handle);
  }
  /** @type {(value: number | bigint) => unknown} */
  const unescape = (value) =>
    typeof value === "bigint" && value < afterEscapes ? takeValue(Number(value - firstEscape)) : value;
  Object.assign(intCodec, {
    expected: "a safe integer or a bigint",
    accepts: (/** @type {unknown} */ value) => Number.isSafeInteger(value) || typeof value === "bigint",
    lower: (/** @type {number | bigint} */ value, /** @type {Writer} */ writer) => BigInt(escape(value, writer)),
    lift: (/** @type {bigint} */ word) => unescape(fixed.lift(word)),
    write: (/** @type {Writer} */ writer, /** @type {number | bigint} */ value) =>
      fixed.write(writer, escape(value, writer)),
    read: (/** @type {Parameters<typeof fixed.read>[0]} */ reader) => unescape(fixed.read(reader)),
  });
}
