// An Int is a number if that holds it exactly, and otherwise a bigint. So `===` and `<` work on any two, and none is -0.
// The runtime's Words are the same, but wrap at 64 bits.
import { Error, Ok } from "../../host/ffi/prelude.js";
import { fail, fail_overflow } from "./failures.js";
import { overflow } from "./settings.js";

/** @typedef {number | bigint} Int */
/** @typedef {import("./failures.js").Site} Site */

const SAFE = Number.MAX_SAFE_INTEGER;
const MOST_BITS = 4_194_304;
const LARGEST_WORD = 2n ** 63n - 1n;

/** @type {(value: bigint) => Int} */
export const normal = (value) => (value <= SAFE && value >= -SAFE ? Number(value) : value);

/** @type {(value: Int) => boolean} */
export const is_small = (value) => typeof value === "number" || BigInt.asIntN(64, value) === value;

/** The low 64 bits. @type {(value: Int) => Int} */
export const wrap = (value) => (typeof value === "number" ? value : normal(BigInt.asIntN(64, value)));

/** @type {(word: Int) => Int} */
export const unsigned = (word) => (word >= 0 ? word : normal(BigInt.asUintN(64, BigInt(word))));

/** @type {(value: Int) => number} */
export const low32 = (value) => (typeof value === "number" ? value | 0 : Number(BigInt.asIntN(32, value)));

/** @type {(value: Int) => Int} */
export const saturate = (value) => (is_small(value) ? value : value > 0 ? LARGEST_WORD : ~LARGEST_WORD);

/** A result, as the build's kind of overflow has it. @type {(value: bigint, site?: Site) => Int} */
export function settle(value, site) {
  if (BigInt.asIntN(64, value) === value) return normal(value);
  if (overflow === "wrap") return wrap(value);
  if (overflow === "trap" || (value < 0 ? -value : value) >> BigInt(MOST_BITS) !== 0n) fail_overflow(site);
  return value;
}

/** @type {(left: Int, right: Int, site?: Site) => Int} */
export function add(left, right, site) {
  if (typeof left === "number" && typeof right === "number") {
    const sum = left + right;
    if (Math.abs(sum) <= SAFE) return sum;
  }
  return settle(BigInt(left) + BigInt(right), site);
}

/** @type {typeof add} */
export function subtract(left, right, site) {
  if (typeof left === "number" && typeof right === "number") {
    const difference = left - right;
    if (Math.abs(difference) <= SAFE) return difference;
  }
  return settle(BigInt(left) - BigInt(right), site);
}

/** @type {typeof add} */
export function multiply(left, right, site) {
  if (typeof left === "number" && typeof right === "number") {
    const product = left * right;
    if (Math.abs(product) <= SAFE) return product + 0;
  }
  return settle(BigInt(left) * BigInt(right), site);
}

/** @type {typeof add} */
export function divide(left, right, site) {
  if (right === 0) return 0;
  if (typeof left === "number" && typeof right === "number") return Math.trunc(left / right) + 0;
  if (overflow === "grow") return normal(BigInt(left) / BigInt(right));
  return settle(BigInt(left) / BigInt(right), site);
}

/** @type {(left: Int, right: Int) => Int} */
export function remainder(left, right) {
  if (right === 0) return 0;
  if (typeof left === "number" && typeof right === "number") {
    // Engines note the kind of numbers that each operator has seen, and `%` is slow for all but the smallest.
    if ((left | 0) === left && (right | 0) === right) return ((left | 0) % (right | 0)) | 0;
    const rest = left - Math.trunc(left / right) * right + 0;
    return Math.abs(left) < 2 ** 52 ? rest : (left % right) + 0;
  }
  return normal(BigInt(left) % BigInt(right));
}

/** @type {(dividend: number, divisor: number) => number} */
export const float_divide = (dividend, divisor) => (Math.abs(divisor) > 0 ? dividend / divisor : divisor);

/** @type {(value: number) => number} */
const high32 = (value) => Math.floor(value / 2 ** 32);

/** @type {(high: number, low: number) => Int} */
function joined(high, low) {
  const value = high * 2 ** 32 + (low >>> 0);
  return value < -SAFE ? BigInt(value) : value;
}

/** @type {typeof remainder} */
export function and(left, right) {
  if (typeof left !== "number" || typeof right !== "number") return normal(BigInt(left) & BigInt(right));
  return (right & 0x7fffffff) === right ? left & right : joined(high32(left) & high32(right), left & right);
}

/** @type {typeof remainder} */
export function or(left, right) {
  if (typeof left !== "number" || typeof right !== "number") return normal(BigInt(left) | BigInt(right));
  return (left | 0) === left && (right | 0) === right
    ? left | right
    : joined(high32(left) | high32(right), left | right);
}

/** @type {typeof remainder} */
export function xor(left, right) {
  if (typeof left !== "number" || typeof right !== "number") return normal(BigInt(left) ^ BigInt(right));
  return (left | 0) === left && (right | 0) === right
    ? left ^ right
    : joined(high32(left) ^ high32(right), left ^ right);
}

/** @type {(value: Int, count: Int, site?: Site) => Int} */
export function shift_left(value, count, site) {
  if (value === 0) return 0;
  return count > MOST_BITS ? fail_overflow(site) : settle(BigInt(value) << BigInt(count), site);
}

/** @type {typeof remainder} */
export const shift_right = (value, count) => normal(BigInt(value) >> BigInt(count));

/** @type {(value: Int, isForSingle: boolean, site?: Site) => number} */
export function to_float(value, isForSingle, site) {
  if (typeof value === "number") return value;
  const magnitude = value < 0 ? -value : value;
  // Rounding to odd first keeps the second rounding right.
  const dropped = BigInt(isForSingle ? magnitude.toString(2).length - 53 : 0);
  const kept = (magnitude >> dropped) | (magnitude % (1n << dropped) === 0n ? 0n : 1n);
  const nearest = Number(kept << dropped);
  if (nearest === Infinity) fail(site, "panic", "the number is too large for a Float");
  return value < 0 ? -nearest : nearest;
}

/** @type {(value: number, site?: Site) => Int} */
export const from_float = (value, site) =>
  Number.isFinite(value) ? normal(BigInt(Math.trunc(value))) : fail_overflow(site);

// Text

/** @type {(value: Int) => string} */
export const decimal = (value) => `${value}`;

/** @type {(value: Int, base: number) => string} */
export const in_base = (value, base) => value.toString(base).toUpperCase();

/** By halves, so that it is not quadratic. @type {(digits: string, base: number) => bigint} */
function valueOf(digits, base) {
  if (digits.length <= 10) return BigInt(parseInt(digits, base));
  const half = digits.length >> 1;
  return valueOf(digits.slice(0, -half), base) * BigInt(base) ** BigInt(half) + valueOf(digits.slice(-half), base);
}

/** @type {(text: string, base: number, site?: Site) => Int} */
export function parse_large(text, base, site) {
  const digits = text.replace(/^[+-]?0*(?=.)/, "");
  if ((digits.length - 1) * Math.log2(base) > MOST_BITS) fail_overflow(site);
  const value = text[0] === "-" ? -valueOf(digits, base) : valueOf(digits, base);
  return overflow === "wrap" && !is_small(value) ? fail_overflow(site) : settle(value, site);
}

/** @type {(text: string, base: number, site?: Site) => Ok | Error} */
export function parse(text, base, site) {
  const start = text[0] === "-" || text[0] === "+" ? 1 : 0;
  if (base < 2 || base > 36 || text.length === start) return new Error(undefined);
  let value = 0;
  for (let index = start; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const digit = code <= 0x39 ? code - 0x30 : (code | 0x20) >= 0x61 ? (code | 0x20) - 0x57 : -1;
    if (digit < 0 || digit >= base) return new Error(undefined);
    value = value * base + digit;
  }
  return new Ok(value > SAFE ? parse_large(text, base, site) : text[0] === "-" ? 0 - value : value);
}

// Chance

export const fraction = Math.random;

/** @type {(count: Int) => Int} */
export function below(count) {
  if (count <= 2 ** 24) return Math.floor(Math.random() * Number(count));
  // With 64 bits to spare, no value is favoured by more than 1 in 2^64.
  let digits = "0x";
  for (const wanted = count.toString(16).length + 18; digits.length < wanted;)
    digits += below(2 ** 24)
      .toString(16)
      .padStart(6, "0");
  return normal(BigInt(digits) % BigInt(count));
}

/** @type {(bound: Int) => Int} */
export const random = (bound) => (bound < 0 ? add(bound, below(-bound)) : below(bound));
