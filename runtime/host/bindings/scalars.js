// The codecs of the types that have no parts.
/** @import { Codec, Word } from "./types.ts" */
/** @import { Writer } from "./messages.js" */
import { textDecoder } from "./instance.js";

// @piece nilCodec()
/** @type {Codec<undefined>} */
export const nilCodec = {
  expected: "undefined",
  accepts: (value) => value === undefined || value === null,
  isNil: true,
  write() {},
  read: () => undefined,
};

// @piece wideInt()
const wideInt = new BigInt64Array(1);

// @piece intHalves(wideInt)
const intHalves = new Int32Array(wideInt.buffer);

// @piece narrowInt(intHalves, wideInt)
// By way of a typed array, V8 never makes the bigint, and a call is ten times as fast as with `Number`.
/** @type {(value: bigint) => number | bigint} */
function narrowInt(value) {
  wideInt[0] = value;
  if (intHalves[1] === intHalves[0] >> 31) return intHalves[0];
  const number = intHalves[1] * 2 ** 32 + (intHalves[0] >>> 0);
  return Number.isSafeInteger(number) ? number : wideInt[0];
}

// @piece intCodec(narrowInt)
/** @type {Codec<number | bigint>} */
export const intCodec = {
  expected: "a safe integer or a 64-bit bigint",
  accepts: (value) => Number.isSafeInteger(value) || (typeof value === "bigint" && BigInt.asIntN(64, value) === value),
  lower: (value) => BigInt(value),
  lift: narrowInt,
  write(writer, value) {
    const at = writer.extend(8);
    if (typeof value === "bigint") return writer.view.setBigInt64(at, value, true);
    writer.view.setUint32(at, value, true);
    writer.view.setInt32(at + 4, Math.floor(value / 2 ** 32), true);
  },
  read(reader) {
    const at = reader.skip(8);
    const number = reader.view.getInt32(at + 4, true) * 2 ** 32 + reader.view.getUint32(at, true);
    return Number.isSafeInteger(number) ? number : reader.view.getBigInt64(at, true);
  },
};

// @piece safeInt()
/** @type {(value: unknown) => number} */
function safeInt(value) {
  if (typeof value === "number") return value;
  throw new RangeError(`Gleam gave the Int ${String(value)}, which is not a safe integer`);
}

// @piece numberIntCodec(intCodec, safeInt)
/** @type {Codec<number>} */
export const numberIntCodec = {
  expected: "a safe integer",
  accepts: Number.isSafeInteger,
  lower: (value) => BigInt(value),
  lift: (word) => safeInt(intCodec.lift?.(word)),
  write: (writer, value) => intCodec.write(writer, value),
  read: (reader) => safeInt(intCodec.read?.(reader)),
};

// @piece floatCodec()
/** @type {Codec<number>} */
export const floatCodec = {
  expected: "a number",
  accepts: (value) => typeof value === "number",
  lower: (value) => value,
  lift: Number,
  write(writer, value) {
    const at = writer.extend(8);
    writer.view.setFloat64(at, value, true);
  },
  read: (reader) => reader.view.getFloat64(reader.skip(8), true),
};

// @piece wordCodec()
/**
 * @template Value
 * @param {string} expected
 * @param {(value: unknown) => boolean} accepts
 * @param {(value: Value, writer: Writer) => number} lower
 * @param {(word: number) => Value} lift
 * @returns {Codec<Value>}
 */
export function wordCodec(expected, accepts, lower, lift) {
  return {
    expected,
    accepts,
    lower,
    lift: /** @type {(word: Word) => Value} */ (lift),
    write: (writer, value) => writer.word(lower(value, writer)),
    read: (reader) => lift(reader.word()),
  };
}

// @piece boolCodec(wordCodec)
export const boolCodec = wordCodec("a boolean", (value) => typeof value === "boolean", Number, Boolean);

// @piece codepointCodec(wordCodec)
export const codepointCodec = wordCodec(
  "a string of one code point",
  (value) => typeof value === "string" && /^\P{Cs}$/u.test(value),
  (/** @type {string} */ value) => value.codePointAt(0) ?? 0,
  String.fromCodePoint,
);

// @piece enumerationOf(wordCodec)
/** @type {(...names: string[]) => Codec<string>} */
export function enumerationOf(...names) {
  const indices = new Map(names.map((name, index) => [name, index]));
  return wordCodec(
    `one of "${names.join('", "')}"`,
    (value) => typeof value === "string" && indices.has(value),
    (value) => indices.get(value) ?? 0,
    (index) => names[index],
  );
}

// @piece textEncoder()
const textEncoder = new TextEncoder();

// @piece stringCodec(textDecoder, textEncoder)
/** @type {Codec<string>} */
export const stringCodec = {
  expected: "a well-formed string",
  accepts: (value) => typeof value === "string" && value.isWellFormed(),
  fromBytes: (bytes) => textDecoder.decode(bytes),
  write(writer, value) {
    const at = writer.extend(4 + value.length * 3);
    const { written } = textEncoder.encodeInto(value, writer.bytes.subarray(at + 4));
    writer.view.setUint32(at, written, true);
    writer.size = at + 4 + written;
  },
  read: (reader) => textDecoder.decode(reader.take(reader.word())),
};

// @piece bitsCodec(intCodec)
/** @type {Codec<Uint8Array & { bitSize?: number }>} */
export const bitsCodec = {
  expected: "a Uint8Array",
  accepts: (value) =>
    value instanceof Uint8Array &&
    (!("bitSize" in value) ||
      (Number.isInteger(value.bitSize) &&
        Number(value.bitSize) >= 0 &&
        Math.ceil(Number(value.bitSize) / 8) === value.length)),
  write(writer, value) {
    intCodec.write(writer, value.bitSize ?? value.length * 8);
    const at = writer.extend(value.length);
    writer.bytes.set(value, at);
  },
  read(reader) {
    const bitSize = Number(intCodec.read?.(reader));
    const bytes = reader.take(Math.ceil(bitSize / 8)).slice();
    return bitSize % 8 ? Object.assign(bytes, { bitSize }) : bytes;
  },
};
