// `==`, hashing and the order of keys, for any values. What came from elsewhere is compared as on the official target.
import { BitArray, CustomType, isEqual, List, NonEmpty, Result, UtfCodepoint } from "../../host/ffi/prelude.js";
import { isSealed } from "./settings.js";

/** @typedef {Record<string, unknown> & { $content?: () => unknown, $key?: () => unknown }} Parts */

/** Past this, the parts of a value wait in a list, and not on the stack. */
const DEEPEST = 200;

/** Floats are equal if they have the same bits, or are both NaN. */
export const same = Object.is;

/** @type {(value: unknown) => value is Parts} */
const isObject = (value) => typeof value === "object" && value !== null;

/** A Float within a `Dynamic`, where it must not pass for an Int. */
export class KnownFloat {
  /** @param {number} value */
  constructor(value) {
    this.value = value;
  }

  $content() {
    return this.value;
  }
}

/** @typedef {((...values: unknown[]) => unknown) & { $parts?: () => unknown[] }} Closure */

/** Two closures are equal if their parts are. @type {(closure: Closure, parts: () => unknown[]) => Closure} */
export function madeOf(closure, parts) {
  closure.$parts = parts;
  return closure;
}

/** @type {(left: Closure, right: Closure, depth: number) => boolean} */
const areOneFunction = (left, right, depth) =>
  !!(left.$parts ?? right.$parts) && areEqual(left.$parts?.() ?? [left], right.$parts?.() ?? [right], depth + 1);

/** @type {unknown[]} */
let waiting = [];

/** @type {(left: unknown, right: unknown, depth: number) => boolean} */
function areEqual(left, right, depth) {
  for (; left instanceof NonEmpty && right instanceof NonEmpty && left !== right; right = right.tail) {
    if (!areEqual(left.head, right.head, depth + 1)) return false;
    left = left.tail;
  }
  if (Object.is(left, right)) return true;
  if (typeof left === "function" && typeof right === "function")
    return areOneFunction(/** @type {Closure} */ (left), /** @type {Closure} */ (right), depth);
  if (!isObject(left) || !isObject(right) || left.constructor !== right.constructor) return false;
  if (depth > DEEPEST) return waiting.push(left, right) > 0;
  if (Array.isArray(left)) {
    for (let index = 0; index < left.length; index++) if (!areEqual(left[index], right[index], depth + 1)) return false;
    return left.length === right.length;
  }
  if (!isSealed && left instanceof Result) return areEqual(left[0], right[0], depth + 1);
  if (left instanceof CustomType) {
    for (const key in left) if (!areEqual(left[key], right[key], depth + 1)) return false;
    return true;
  }
  if (left.$content) return areEqual(left.$content(), right.$content?.(), depth + 1);
  return left instanceof List || isEqual(left, right);
}

/** @type {(left: unknown, right: unknown) => boolean} */
export function equal(left, right) {
  if (typeof left !== "object" && typeof left !== "function") return Object.is(left, right);
  // A class's own `equals` may call this again.
  const outer = waiting.length;
  let holds = areEqual(left, right, 0);
  while (holds && waiting.length > outer) holds = areEqual(waiting.pop(), waiting.pop(), 0);
  if (waiting.length > outer) waiting = waiting.slice(0, outer);
  return holds;
}

const floats = new Float64Array(1);
const halves = new Int32Array(floats.buffer);

/** @type {(state: number, part: number) => number} */
export function mix(state, part) {
  const product = Math.imul(state ^ part, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** @type {(text: string, state: number) => number} */
function hashText(text, state) {
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  return mix(state, text.length);
}

/** Equal values give equal results. It looks only so deep. @type {(value: unknown, state: number, depth?: number) => number} */
export function hash(value, state, depth = 0) {
  if (typeof value === "number") {
    if ((value | 0) === value || value !== value) return mix(state, value);
    floats[0] = value;
    return mix(mix(state, halves[0]), halves[1]);
  }
  if (typeof value === "string") return hashText(value, state);
  if (typeof value === "bigint") return hashText(value.toString(16), state);
  if (!isObject(value) || depth > DEEPEST) return mix(state, value === true ? 1 : 2);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) state = hash(value[index], state, depth + 1);
  } else if (value instanceof List) {
    for (let rest = /** @type {List} */ (value); rest instanceof NonEmpty; rest = rest.tail)
      state = hash(rest.head, state, depth + 1);
  } else if (value instanceof CustomType || value instanceof UtfCodepoint) {
    const before = state;
    for (const key in value) state = hash(value[key], state, depth + 1);
    if (state === before) state = hashText(value.constructor.name, state);
  } else if (value instanceof BitArray) {
    for (const byte of value.toBytes()) state = mix(state, byte);
  } else if (value.$content) {
    return hash(value.$content(), state, depth + 1);
  } else if (typeof value.hashCode === "function") {
    return mix(state, /** @type {{ hashCode(): number }} */ (value).hashCode());
  }
  return mix(state, 3);
}

/** In the order of code points, in which a surrogate is above all other units. @type {(left: string, right: string) => number} */
export function orderText(left, right) {
  if (left === right) return 0;
  for (let index = 0; index < left.length && index < right.length; index++) {
    const one = left.charCodeAt(index);
    const other = right.charCodeAt(index);
    if (one !== other) return (one >> 11 === 27 ? one + 0x2800 : one) - (other >> 11 === 27 ? other + 0x2800 : other);
  }
  return left.length - right.length;
}

/** The place of a value's kind among Erlang's terms. @type {(value: unknown) => number} */
function rankOf(value) {
  if (typeof value === "number" || typeof value === "bigint" || value instanceof UtfCodepoint) return 0;
  if (value instanceof KnownFloat) return 0.5;
  if (typeof value === "string" || value instanceof BitArray) return 5;
  if (value instanceof List) return 4;
  if (Array.isArray(value)) return 3;
  if (value instanceof CustomType) return Object.keys(value).length === 0 ? 1 : 3;
  return typeof value === "boolean" || value === undefined ? 1 : 2;
}

/** @type {(value: unknown) => string} */
const atomOf = (value) =>
  isObject(value)
    ? value.constructor.name.replace(/\B[A-Z]/g, "_$&").toLowerCase()
    : typeof value === "boolean"
      ? `${value}`
      : "nil";

/** @type {(left: unknown[], right: unknown[], depth: number) => number} */
function orderEach(left, right, depth) {
  let difference = left.length - right.length;
  for (let index = 0; difference === 0 && index < left.length; index++)
    difference = order(left[index], right[index], depth + 1);
  return difference;
}

/** As the keys of a small Erlang map. Values that have no order, such as functions, give 0. @type {(left: unknown, right: unknown, depth?: number) => number} */
export function order(left, right, depth = 0) {
  if (typeof left === "number" && typeof right === "number") {
    // -0.0 comes just before 0.0, and NaN last.
    return left < right
      ? -1
      : left > right
        ? 1
        : +(left !== left || Object.is(right, -0)) - +(right !== right || Object.is(left, -0));
  }
  if (typeof left === "string" && typeof right === "string") return orderText(left, right);
  if (left === right || depth > DEEPEST) return 0;
  if (Array.isArray(left) && Array.isArray(right)) return orderEach(left, right, depth);
  if (isObject(left) && left.$content && isObject(right) && right.$content)
    return order(left.$content(), right.$content(), depth + 1);
  if (isObject(left) && left.$key && isObject(right) && right.$key) return order(left.$key(), right.$key(), depth + 1);
  const rank = rankOf(left);
  if (rank !== rankOf(right) || rank === 2) return rank - rankOf(right);
  if (rank === 1) return orderText(atomOf(left), atomOf(right));
  if (!isObject(left) || !isObject(right))
    return typeof left === "object" || typeof right === "object"
      ? +isObject(left) - +isObject(right)
      : /** @type {bigint} */ (left) < /** @type {bigint} */ (right)
        ? -1
        : 1;
  if (left instanceof BitArray && right instanceof BitArray) {
    const shared = Math.min(left.byteSize, right.byteSize);
    return orderEach(
      [...left.toBytes().subarray(0, shared), left.bitSize],
      [...right.toBytes().subarray(0, shared), right.bitSize],
      depth,
    );
  }
  if (rank === 4) return orderLists(left, right, depth);
  const [one, other] = [Object.values(left), Object.values(right)];
  const byName = left.constructor === right.constructor ? 0 : orderText(atomOf(left), atomOf(right));
  return one.length - other.length || byName || orderEach(one, other, depth);
}

/** @type {(left: unknown, right: unknown, depth: number) => number} */
function orderLists(left, right, depth) {
  for (; left instanceof NonEmpty && right instanceof NonEmpty; right = right.tail) {
    const difference = order(left.head, right.head, depth + 1);
    if (difference !== 0) return difference;
    left = left.tail;
  }
  return +(left instanceof NonEmpty) - +(right instanceof NonEmpty);
}
