// The primitives on Words and Floats that are not JavaScript's own operators.
import { normal, saturate, unsigned, wrap } from "./integers.js";

/** @typedef {import("./integers.js").Int} Word */

const SAFE = Number.MAX_SAFE_INTEGER;
const bytes = new DataView(new ArrayBuffer(8));

export const { abs, ceil, floor, fround, imul, sqrt, trunc } = Math;

/** @type {(left: Word, right: Word) => Word} */
export function add(left, right) {
  if (typeof left === "number" && typeof right === "number" && Math.abs(left + right) <= SAFE) return left + right;
  return wrap(BigInt(left) + BigInt(right));
}

/** @type {typeof add} */
export function subtract(left, right) {
  if (typeof left === "number" && typeof right === "number" && Math.abs(left - right) <= SAFE) return left - right;
  return wrap(BigInt(left) - BigInt(right));
}

/** @type {typeof add} */
export function multiply(left, right) {
  if (typeof left === "number" && typeof right === "number" && Math.abs(left * right) <= SAFE) return left * right + 0;
  return wrap(BigInt(left) * BigInt(right));
}

/** @type {(word: Word) => bigint} */
const magnitude = (word) => BigInt.asUintN(64, BigInt(word));

/** @type {(count: Word) => number} */
const distance = (count) => (typeof count === "number" ? count & 63 : Number(count & 63n));

/** @type {typeof add} */
export const unsigned_multiply_high = (left, right) => wrap((magnitude(left) * magnitude(right)) >> 64n);

/** @type {typeof add} */
export function unsigned_quotient(left, right) {
  if (typeof left === "number" && typeof right === "number" && left >= 0 && right > 0) return Math.trunc(left / right);
  return wrap(magnitude(left) / magnitude(right));
}

/** @type {typeof add} */
export function unsigned_remainder(left, right) {
  if (typeof left === "number" && typeof right === "number" && left >= 0 && right > 0) return left % right;
  return wrap(magnitude(left) % magnitude(right));
}

/** @type {(left: Word, right: Word) => boolean} */
export const unsigned_less = (left, right) => (left < 0 === right < 0 ? left < right : right < 0);

const POWERS = Float64Array.from({ length: 64 }, (_, count) => 2 ** count);

/** @type {typeof add} */
export function shift_left(value, count) {
  const shifted = Number(value) * POWERS[distance(count)];
  return Math.abs(shifted) <= SAFE ? shifted : wrap(BigInt(value) << BigInt(distance(count)));
}

/** @type {typeof add} */
export function shift_right(value, count) {
  return typeof value === "number"
    ? Math.floor(value / POWERS[distance(count)])
    : normal(value >> BigInt(distance(count)));
}

/** @type {typeof add} */
export const unsigned_shift_right = (value, count) => wrap(shift_right(unsigned(value), count));

/** @type {typeof add} */
export function rotate_left(value, count) {
  const shifted = magnitude(value) << BigInt(distance(count));
  return wrap(shifted | (shifted >> 64n));
}

/** @type {(value: Word) => string} */
const binary = (value) => magnitude(value).toString(2).padStart(64, "0");

/** @type {(value: Word) => number} */
export const leading_zeros = (value) => (value === 0 ? 64 : binary(value).indexOf("1"));

/** @type {typeof leading_zeros} */
export const trailing_zeros = (value) => 63 - binary(value).lastIndexOf("1");

/** @type {typeof leading_zeros} */
export const count_ones = (value) => binary(value).replaceAll("0", "").length;

/** @type {(value: Word) => number} */
export const int_to_float = (value) => Number(value);

/** @type {(value: number) => Word} */
export function float_to_int(value) {
  if (Math.abs(value) <= SAFE) return Math.trunc(value) + 0;
  return Number.isNaN(value) ? 0 : saturate(BigInt(Math.max(-1e19, Math.min(value, 1e19))));
}

/** @type {typeof float_to_int} */
export function float_to_bits(value) {
  bytes.setFloat64(0, value);
  return normal(bytes.getBigInt64(0));
}

/** @type {typeof int_to_float} */
export function float_from_bits(bits) {
  bytes.setBigInt64(0, BigInt(bits));
  return bytes.getFloat64(0);
}

/** @type {(length: number) => unknown[]} */
export const slots_new = (length) => new Array(length);

/** @type {(row: unknown[], index: number, remove: number, insert: number) => unknown[]} */
export const slots_splice = (row, index, remove, insert) =>
  row.slice(0, index).concat(slots_new(insert), row.slice(index + remove));
