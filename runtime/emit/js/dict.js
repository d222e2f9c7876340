// A `Dict`. Up to 32 entries are one row of keys and values, in the order that the other engines have. More are a hash trie.
// It also has the methods and functions by which FFI files know the official one.
import { Error, List$Empty$const, NonEmpty, Ok } from "../../host/ffi/prelude.js";
import { equal, hash, mix, order } from "./compare.js";

/** @typedef {import("../../host/ffi/prelude.js").List} List */

/**
 * A bitmap, and then a key and a value for each of its bits. If the key is `BRANCH`, the value is a node. Below the
 * last level, and in a sorted row, the bitmap means nothing.
 * @typedef {unknown[]} Node
 */

const MOST_IN_A_ROW = 32;
const LAST_SHIFT = 30;
const BRANCH = Symbol();
const ABSENT = Symbol();

/** @type {(bits: number) => number} */
function countOnes(bits) {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** @type {(key: unknown) => number} */
const hashOf = (key) => mix(hash(key, 0x2545f491), 0);

/** The place of a key, or the complement of where it belongs. @type {(row: Node, key: unknown) => number} */
function searchRow(row, key) {
  let low = 0;
  for (let high = row.length >> 1; low < high;) {
    const middle = (low + high) >> 1;
    if (order(row[2 * middle + 1], key) < 0) low = middle + 1;
    else high = middle;
  }
  let place = 2 * low + 1;
  for (; place < row.length; place += 2) {
    if (equal(row[place], key)) return place;
    if (order(row[place], key) !== 0) break;
  }
  return ~place;
}

/** Likewise, in a node. The key at the place may be another. @type {(node: Node, key: unknown, code: number, shift: number) => number} */
function searchNode(node, key, code, shift) {
  if (shift > LAST_SHIFT) return searchRow(node, key);
  const bitmap = /** @type {number} */ (node[0]);
  const bit = 1 << ((code >>> shift) & 31);
  const place = 2 * countOnes(bitmap & (bit - 1)) + 1;
  return bitmap & bit ? place : ~place;
}

/** @type {(node: Node, place: number, key: unknown, value: unknown) => Node} */
function replaced(node, place, key, value) {
  const copy = node.slice();
  copy[place] = key;
  copy[place + 1] = value;
  return copy;
}

/** @type {(node: Node, code: number, shift: number) => Node} */
function flipBit(node, code, shift) {
  node[0] = /** @type {number} */ (node[0]) ^ (1 << ((code >>> shift) & 31));
  return node;
}

/** Whether the last `put` added an entry. */
let hasGrown = false;

/** @type {(node: Node, key: unknown, value: unknown, code: number, shift: number) => Node} */
function put(node, key, value, code, shift) {
  const place = searchNode(node, key, code, shift);
  hasGrown = place < 0;
  if (place < 0) return flipBit(node.toSpliced(~place, 0, key, value), code, shift);
  const held = node[place];
  if (held !== BRANCH && equal(held, key)) return replaced(node, place, held, value);
  const child =
    held === BRANCH
      ? /** @type {Node} */ (node[place + 1])
      : flipBit([0, held, node[place + 1]], hashOf(held), shift + 5);
  return replaced(node, place, BRANCH, put(child, key, value, code, shift + 5));
}

/** The key is there. @type {(node: Node, key: unknown, code: number, shift: number) => Node} */
function without(node, key, code, shift) {
  const place = searchNode(node, key, code, shift);
  if (node[place] !== BRANCH) return flipBit(node.toSpliced(place, 2), code, shift);
  const child = without(/** @type {Node} */ (node[place + 1]), key, code, shift + 5);
  return child.length === 3 && child[1] !== BRANCH
    ? replaced(node, place, child[1], child[2])
    : replaced(node, place, BRANCH, child);
}

/** @type {(dict: Dict, key: unknown) => unknown} */
function find({ root, size }, key) {
  const isRow = size <= MOST_IN_A_ROW;
  const code = isRow ? 0 : hashOf(key);
  for (let shift = isRow ? LAST_SHIFT + 1 : 0; ; shift += 5) {
    const place = searchNode(root, key, code, shift);
    if (place < 0) return ABSENT;
    if (root[place] !== BRANCH) return isRow || equal(root[place], key) ? root[place + 1] : ABSENT;
    root = /** @type {Node} */ (root[place + 1]);
  }
}

/** @type {<T>(node: Node, state: T, step: (state: T, key: unknown, value: unknown) => T) => T} */
function foldNode(node, state, step) {
  for (let place = 1; place < node.length; place += 2)
    state =
      node[place] === BRANCH
        ? foldNode(/** @type {Node} */ (node[place + 1]), state, step)
        : step(state, node[place], node[place + 1]);
  return state;
}

/** @type {(node: Node, change: (key: unknown, value: unknown) => unknown) => Node} */
function mapNode(node, change) {
  const copy = node.slice();
  for (let place = 1; place < node.length; place += 2)
    copy[place + 1] =
      node[place] === BRANCH
        ? mapNode(/** @type {Node} */ (node[place + 1]), change)
        : change(node[place], node[place + 1]);
  return copy;
}

/** The same entries, as a row or as a trie. @type {(root: Node, size: number) => Dict} */
function rebuilt(root, size) {
  const shift = size <= MOST_IN_A_ROW ? LAST_SHIFT + 1 : 0;
  return new Dict(
    foldNode(root, /** @type {Node} */ ([0]), (made, key, value) => put(made, key, value, hashOf(key), shift)),
    size,
  );
}

export class Dict {
  /** @param {Node} root */
  constructor(root = [0], size = 0) {
    this.root = root;
    this.size = size;
  }

  static new() {
    return new Dict();
  }

  /** @type {(key: unknown) => boolean} */
  has(key) {
    return has(this, key);
  }

  /** @type {(key: unknown, otherwise?: unknown) => unknown} */
  get(key, otherwise) {
    const value = find(this, key);
    return value === ABSENT ? otherwise : value;
  }

  /** @type {(key: unknown, value: unknown) => Dict} */
  set(key, value) {
    return insert(this, key, value);
  }

  /** @type {(key: unknown) => Dict} */
  delete(key) {
    return remove(this, key);
  }

  entries() {
    return fold(this, /** @type {[unknown, unknown][]} */ ([]), (all, key, value) => (all.push([key, value]), all));
  }

  /** @type {(visit: (value: unknown, key: unknown) => void) => void} */
  forEach(visit) {
    for (const [key, value] of this) visit(value, key);
  }

  [Symbol.iterator]() {
    return this.entries().values();
  }

  /** @type {(other: Dict) => boolean} */
  equals(other) {
    return this.size === other.size && is_within(this, other);
  }

  hashCode() {
    return fold(this, 0, (total, key, value) => total ^ hash(value, hashOf(key)));
  }

  /** What it is ordered as. */
  $key() {
    const entries = this.entries().sort((left, right) => order(left, right));
    return [...entries.map(([key]) => key), ...entries.map(([, value]) => value)];
  }
}
export default Dict;

export const make = () => new Dict();
/** @type {(dict: Dict) => number} */
export const size = (dict) => dict.size;
/** @type {(dict: Dict, key: unknown) => boolean} */
export const has = (dict, key) => find(dict, key) !== ABSENT;
/** @type {(entries: Iterable<[unknown, unknown]>) => Dict} */
export const from = (entries) => [...entries].reduce((dict, [key, value]) => insert(dict, key, value), make());
/** @type {<T>(dict: Dict, state: T, step: (state: T, key: unknown, value: unknown) => T) => T} */
export const fold = (dict, state, step) => foldNode(dict.root, state, step);
/** @type {(dict: Dict, change: (key: unknown, value: unknown) => unknown) => Dict} */
export const map = (dict, change) => new Dict(mapNode(dict.root, change), dict.size);

/** @type {(dict: Dict, key: unknown) => Ok | Error} */
export function get(dict, key) {
  const value = find(dict, key);
  return value === ABSENT ? new Error(undefined) : new Ok(value);
}

/** @type {(dict: Dict, key: unknown, value: unknown) => Dict} */
export function insert({ root, size }, key, value) {
  const isRow = size <= MOST_IN_A_ROW;
  const changed = put(root, key, value, isRow ? 0 : hashOf(key), isRow ? LAST_SHIFT + 1 : 0);
  if (!hasGrown) return new Dict(changed, size);
  return size === MOST_IN_A_ROW ? rebuilt(changed, size + 1) : new Dict(changed, size + 1);
}

/** @type {(dict: Dict, key: unknown) => Dict} */
export function remove(dict, key) {
  if (!has(dict, key)) return dict;
  const changed = without(dict.root, key, hashOf(key), dict.size <= MOST_IN_A_ROW ? LAST_SHIFT + 1 : 0);
  return dict.size === MOST_IN_A_ROW + 1 ? rebuilt(changed, dict.size - 1) : new Dict(changed, dict.size - 1);
}

// The rest are what gleam/dict and gleam/set are written on.

/** The trie of the other engines is told of a key's hash. */
export const path_of = () => 0;

const never = () => false;
export { never as false };

/** @type {(dict: Dict, key: unknown, path: 0, change: (old: Ok | Error) => unknown) => Dict} */
export const update_at = (dict, key, _, change) => insert(dict, key, change(get(dict, key)));
/** @type {typeof remove} */
export const add_key = (dict, key) => (has(dict, key) ? dict : insert(dict, key, undefined));

/** @type {(dict: Dict, select: (key: unknown, value: unknown) => unknown) => List} */
export function collect(dict, select) {
  const first = new NonEmpty(undefined, List$Empty$const);
  fold(dict, first, (last, key, value) => (last.tail = new NonEmpty(select(key, value), List$Empty$const)));
  return first.tail;
}

/** @type {(dict: Dict, keeps: (key: unknown, value: unknown) => boolean) => Dict} */
export const filter = (dict, keeps) =>
  fold(dict, make(), (kept, key, value) => (keeps(key, value) ? insert(kept, key, value) : kept));

/** @type {(node: Node, passes: (key: unknown, value: unknown) => boolean) => boolean} */
function anyIn(node, passes) {
  for (let place = 1; place < node.length; place += 2)
    if (
      node[place] === BRANCH
        ? anyIn(/** @type {Node} */ (node[place + 1]), passes)
        : passes(node[place], node[place + 1])
    )
      return true;
  return false;
}

/** @type {(dict: Dict, passes: (key: unknown) => boolean) => boolean} */
export const any_key = (dict, passes) => anyIn(dict.root, (key) => passes(key));

/** @type {(part: Dict, whole: Dict) => boolean} */
export const is_within = (part, whole) =>
  part.root === whole.root ||
  (part.size <= whole.size && !anyIn(part.root, (key, value) => !equal(value, find(whole, key))));
