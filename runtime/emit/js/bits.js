// The operations behind `<<...>>` expressions and patterns. Offsets and sizes are in bits.
import {
  BitArray,
  bitArraySliceToFloat,
  Error,
  Ok,
  sizedFloat,
  stringToUtf16,
  stringToUtf32,
} from "../../host/ffi/prelude.js";
import { decode, decodeStrictly, encode as encodeText, sequenceSize } from "./encoding.js";
import { fail, fail_overflow } from "./failures.js";
import { is_small, normal, saturate } from "./integers.js";
import { overflow } from "./settings.js";

/** @typedef {import("./integers.js").Int} Int */
/** @typedef {import("./failures.js").Site} Site */
/** @typedef {[bits: BitArray, offset: number, size: number, isSigned: boolean, isLittle: boolean]} Segment */

/** An engine keeps so few bytes inside the array, where a copy costs less than a view. */
const SHORT = 64;

/** For a buffer with room to append in: the bit at which its longest array ends. @type {WeakMap<ArrayBufferLike, number>} */
const ends = new WeakMap();

/** @type {(bytes: number[], size: number) => BitArray} */
export const literal = (bytes, size) => new BitArray(new Uint8Array(bytes), size);
/** @type {(bits: BitArray) => number} */
export const size = (bits) => bits.bitSize;
/** @type {(count: number) => BitArray} */
export const allocate = (count) => new BitArray(new Uint8Array(Math.ceil(count / 8)), count);
/** @type {(text: string) => BitArray} */
export const from_string = (text) => new BitArray(encodeText(text));

/** Filled up with zeros. @type {(bits: BitArray) => Uint8Array} */
export const bytesOf = (bits) =>
  bits.bitOffset === 0 && bits.bitSize === bits.rawBuffer.length * 8 ? bits.rawBuffer : bits.toBytes();
/** @type {(bits: BitArray) => string} */
export const to_bytes = (bits) => decode(bytesOf(bits));

/** @type {(bits: BitArray) => Ok | Error} */
export function to_text(bits) {
  const text = bits.bitSize % 8 === 0 ? decodeStrictly(bytesOf(bits)) : undefined;
  return text === undefined ? new Error(undefined) : new Ok(text);
}

/** @type {(bits: BitArray, offset: number, count: number) => BitArray} */
export function slice(bits, offset, count) {
  const start = bits.bitOffset + offset;
  const [first, end] = [Math.floor(start / 8), Math.ceil((start + count) / 8)];
  if (end - first > 16) return new BitArray(bits.rawBuffer.subarray(first, end), count, start % 8);
  const copy = new Uint8Array(end - first);
  for (let index = first; index < end; index++) copy[index - first] = bits.rawBuffer[index];
  return new BitArray(copy, count, start % 8);
}

/** Up to 8 bits. @type {(bits: BitArray, offset: number, width: number) => number} */
function getPiece({ rawBuffer, bitOffset }, offset, width) {
  const at = Math.floor((bitOffset + offset) / 8);
  const end = ((bitOffset + offset) % 8) + width;
  const pair = end > 8 ? (rawBuffer[at] << 8) | rawBuffer[at + 1] : rawBuffer[at] << 8;
  return (pair >> (16 - end)) & ((1 << width) - 1);
}

/** It clears the rest of the last byte. @type {(bits: BitArray, offset: number, width: number, piece: number) => void} */
function putPiece({ rawBuffer, bitOffset }, offset, width, piece) {
  const at = Math.floor((bitOffset + offset) / 8);
  const used = (bitOffset + offset) % 8;
  const pair = (piece & ((1 << width) - 1)) << (16 - used - width);
  rawBuffer[at] = (rawBuffer[at] & (0xff00 >> used)) | (pair >> 8);
  if (used + width > 8) rawBuffer[at + 1] = pair;
}

/** @type {(target: BitArray, offset: number, source: BitArray) => void} */
export function put_bits(target, offset, source) {
  const at = target.bitOffset + offset;
  let done = 0;
  if (at % 8 === 0 && source.bitOffset === 0 && source.bitSize > 64) {
    const count = Math.floor(source.bitSize / 8);
    target.rawBuffer.set(
      count === source.rawBuffer.length ? source.rawBuffer : source.rawBuffer.subarray(0, count),
      at / 8,
    );
    done = count * 8;
  }
  for (; done < source.bitSize; done += 8) {
    const width = Math.min(8, source.bitSize - done);
    putPiece(target, offset + done, width, getPiece(source, done, width));
  }
}

/** `first`, and `extra` bits that are yet to be written. Appending again and again is linear. @type {(first: BitArray, extra: number) => BitArray} */
export function extend(first, extra) {
  const total = first.bitSize + extra;
  const count = Math.ceil(total / 8);
  let made;
  if (count <= SHORT) {
    made = allocate(total);
  } else {
    const { buffer, byteOffset } = first.rawBuffer;
    const isLast = first.bitOffset === 0 && ends.get(buffer) === byteOffset * 8 + first.bitSize;
    if (isLast && byteOffset + count <= buffer.byteLength) {
      ends.set(buffer, byteOffset * 8 + total);
      return new BitArray(new Uint8Array(buffer, byteOffset, count), total);
    }
    made = new BitArray(new Uint8Array(new ArrayBuffer(isLast ? 2 * count : count), 0, count), total);
    ends.set(made.rawBuffer.buffer, total);
  }
  put_bits(made, 0, first);
  return made;
}

/** @type {(parts: Iterable<BitArray>) => BitArray} */
export function concat(parts) {
  const all = [...parts];
  const made = allocate(all.reduce((total, part) => total + part.bitSize, 0));
  all.reduce((offset, part) => (put_bits(made, offset, part), offset + part.bitSize), 0);
  return made;
}

/** @type {(target: BitArray, offset: number, value: Int, count: number, isLittle: boolean) => void} */
export function put_int(target, offset, value, count, isLittle) {
  // The digits of a long number are read from its text, so that it is not shifted for each byte.
  const digits =
    typeof value === "number" && count <= 53
      ? ""
      : BigInt.asUintN(count, BigInt(value)).toString(2).padStart(count, "0");
  for (let done = 0; done < count; done += 8) {
    const width = Math.min(8, count - done);
    const shift = isLittle ? done : count - done - width;
    const number = shift < 24 ? Number(value) >> shift : Math.floor(Number(value) / 2 ** shift);
    putPiece(
      target,
      offset + done,
      width,
      digits ? parseInt(digits.slice(count - shift - width, count - shift), 2) : number,
    );
  }
}

/** @type {(count: number) => boolean} */
const isFloatSize = (count) => count === 16 || count === 32 || count === 64;

/** Engines differ in the sign that they give it. @type {(count: number, isLittle: boolean) => Uint8Array} */
function quietNan(count, isLittle) {
  const bytes = new Uint8Array(count / 8);
  bytes.set(count === 16 ? [0x7e] : [0x7f, count === 32 ? 0xc0 : 0xf8]);
  return isLittle ? bytes.reverse() : bytes;
}

/** @type {(target: BitArray, offset: number, value: number, count: number, isLittle: boolean, site?: Site) => void} */
export function put_float(target, offset, value, count, isLittle, site) {
  if (!isFloatSize(count)) fail(site, "panic", "a float segment must have 16, 32 or 64 bits");
  put_bits(
    target,
    offset,
    new BitArray(value === value ? sizedFloat(value, count, !isLittle) : quietNan(count, isLittle)),
  );
}

/** @type {(...segment: Segment) => Int} */
function read(bits, offset, count, isSigned, isLittle) {
  if (count > 48) return readLong(bits, offset, count, isSigned, isLittle);
  let value = 0;
  for (let done = 0; done < count; done += 8) {
    const width = Math.min(8, count - done);
    const piece = getPiece(bits, offset + done, width);
    value = isLittle ? value + piece * 2 ** done : value * (1 << width) + piece;
  }
  return isSigned && count > 0 && value >= 2 ** (count - 1) ? value - 2 ** count : value;
}

/** @type {typeof read} */
function readLong(bits, offset, count, isSigned, isLittle) {
  const pieces = Array.from({ length: Math.ceil(count / 8) }, (_, index) => {
    const width = Math.min(8, count - 8 * index);
    return getPiece(bits, offset + 8 * index, width)
      .toString(2)
      .padStart(width, "0");
  });
  const value = BigInt(`0b${(isLittle ? pieces.reverse() : pieces).join("")}`);
  return normal(isSigned ? BigInt.asIntN(count, value) : value);
}

/** @type {(...segmentAndSite: [...Segment, site?: Site]) => Int} */
export function get_int(bits, offset, count, isSigned, isLittle, site) {
  const value = read(bits, offset, count, isSigned, isLittle);
  const isTooLarge =
    !is_small(value) && (overflow !== "grow" || (value < 0 ? -BigInt(value) : BigInt(value)) >> 4_194_304n !== 0n);
  return isTooLarge ? fail_overflow(site) : value;
}

/** @type {(...segment: Segment) => Ok | Error} */
export function get_long(...segment) {
  const value = read(...segment);
  return is_small(value) ? new Ok(value) : new Error(undefined);
}

/** @type {(left: Int, right: Int) => number} */
const order = (left, right) => (left < right ? -1 : left > right ? 1 : 0);

/** @type {typeof read} */
export const get_clamped = (...segment) => saturate(read(...segment));
/** @type {(...segmentAndOther: [...Segment, other: Int]) => boolean} */
export const is_int = (bits, offset, count, isSigned, isLittle, other) =>
  read(bits, offset, count, isSigned, isLittle) === other;
/** @type {(...segmentAndOther: [...Segment, other: Int]) => number} */
export const compare_with = (bits, offset, count, isSigned, isLittle, other) =>
  order(read(bits, offset, count, isSigned, isLittle), other);
/** @type {(...segments: [...Segment, ...Segment]) => number} */
export const compare_segments = (bits, offset, count, isSigned, isLittle, ...other) =>
  compare_with(bits, offset, count, isSigned, isLittle, read(...other));

/** @type {(bits: BitArray, offset: number, count: number, isLittle: boolean) => number} */
export const get_float = (bits, offset, count, isLittle) =>
  bitArraySliceToFloat(bits, offset, offset + count, !isLittle);
/** @type {(...segment: Parameters<typeof get_float>) => boolean} */
export const is_finite_float = (bits, offset, count, isLittle) =>
  isFloatSize(count) && Number.isFinite(get_float(bits, offset, count, isLittle));

/** @type {(bits: BitArray, offset: number, other: BitArray, count?: number) => number} */
export function compare_at(bits, offset, other, count = other.bitSize) {
  for (let done = 0; done < count; done += 8) {
    const width = Math.min(8, count - done);
    const difference = getPiece(bits, offset + done, width) - getPiece(other, done, width);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** @type {(bits: BitArray, offset: number, expected: BitArray) => boolean} */
export const has_bits_at = (bits, offset, expected) => compare_at(bits, offset, expected) === 0;

// UTF-8, UTF-16 and UTF-32, told apart by the bits in their `unit`

/** @type {(text: string, unit: number, isLittle: boolean) => BitArray} */
export const encode_text = (text, unit, isLittle) =>
  new BitArray(unit === 8 ? encodeText(text) : (unit === 16 ? stringToUtf16 : stringToUtf32)(text, !isLittle));

/** @type {(codepoint: { value: number }, unit: number, isLittle: boolean) => BitArray} */
export const encode_codepoint = ({ value }, unit, isLittle) => encode_text(String.fromCodePoint(value), unit, isLittle);

/** @type {(value: number, unit: number) => number} */
export const codepoint_size = (value, unit) =>
  Math.max(unit, value < 0x80 ? 8 : value < 0x800 || (unit > 8 && value < 0x10000) ? 16 : value < 0x10000 ? 24 : 32);

/** Gives -1 if the encoding is invalid or cut short. @type {typeof get_float} */
export function get_codepoint(bits, offset, unit, isLittle) {
  const left = bits.bitSize - offset;
  if (left < unit) return -1;
  const first = Number(read(bits, offset, unit, false, isLittle));
  if (unit === 8) {
    const count = 8 * sequenceSize(first);
    return first < 0x80
      ? first
      : left < count
        ? -1
        : (decodeStrictly(bytesOf(slice(bits, offset, count)))?.codePointAt(0) ?? -1);
  }
  const second = unit === 16 && left >= 32 ? Number(read(bits, offset + 16, 16, false, isLittle)) : 0;
  const value = unit === 16 ? (String.fromCharCode(first, second).codePointAt(0) ?? 0) : first;
  return value > 0x10ffff || value >> 11 === 27 ? -1 : value;
}

// Base 16 and base 64

/** A character for each `width` bits, of which the last is filled with zeros. @type {(bytes: string, alphabet: string, width: number) => string} */
export function encode(bytes, alphabet, width) {
  const bits = from_string(bytes);
  let text = "";
  for (let done = 0; done < bits.bitSize; done += width) {
    const count = Math.min(width, bits.bitSize - done);
    text += alphabet[getPiece(bits, done, count) << (width - count)];
  }
  return text;
}

/** @type {(text: string) => Ok | Error} */
export function decode_base16(text) {
  if (text.length % 2 === 1 || /[^\da-f]/i.test(text)) return new Error(undefined);
  return new Ok(
    new BitArray(new Uint8Array(text.length / 2).map((_, index) => parseInt(text.slice(2 * index, 2 * index + 2), 16))),
  );
}

/** As on Erlang, missing padding is made up first, and then whitespace is skipped. @type {(text: string, isUrl: boolean) => Ok | Error} */
export function decode_base64(text, isUrl) {
  const padded = text.padEnd(Math.ceil(text.length / 4) * 4, "=").replace(/[ \t\n\r]/g, "");
  const standard = isUrl ? padded.replaceAll("-", "+").replaceAll("_", "/") : padded;
  if (standard.length % 4 !== 0 || !/^[a-z\d+/]*={0,2}$/i.test(standard)) return new Error(undefined);
  return new Ok(new BitArray(Uint8Array.from(atob(standard), (letter) => letter.charCodeAt(0))));
}
