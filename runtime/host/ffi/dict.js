// A `Dict` as FFI files see it: an immutable table, with the basic functions of `gleam/dict`, and those of the official
// standard library's `dict.mjs`.
//
// All versions of a dict share one Map, which the version that was used last holds. Each of the others holds the one
// change that would turn a neighbour into it.
import { BitArray, CustomType, Error, isEqual, List, Ok, toList, UtfCodepoint } from "./prelude.js";

/** @typedef {[key: unknown, value: unknown]} Entry */

/**
 * Equal keys have the same code. Others of the host's may too, so each code has a bucket.
 * @param {unknown} key
 */
export function codeOf(key) {
  if (typeof key !== "object") return key;
  let code = "";
  for (const pending = [/** @type {unknown} */ (key)]; pending.length > 0;) {
    const part = pending.pop();
    if (part instanceof BitArray) code += part.toBytes().join();
    if (Array.isArray(part) || part instanceof List || part instanceof CustomType || part instanceof UtfCodepoint) {
      code += part.constructor.name;
      for (const field of Object.values(part)) pending.push(field);
    } else if (["string", "number", "bigint", "boolean"].includes(typeof part)) {
      code += `${String(part)},`;
    }
  }
  return code;
}

export class Dict {
  /** @type {Map<unknown, Entry[]> | { neighbour: Dict, code: unknown, bucket: Entry[] }} */
  #state = new Map();
  size = 0;

  /** @param {Dict} holder */
  #table(holder = this) {
    /** @type {[Dict, unknown, Entry[]][]} */
    const path = [];
    for (; !(holder.#state instanceof Map); holder = holder.#state.neighbour) {
      path.push([holder, holder.#state.code, holder.#state.bucket]);
    }
    const table = holder.#state;
    for (const [next, code, bucket] of path.reverse()) holder = holder.#handOver(table, next, code, bucket);
    return table;
  }

  /** @type {(table: Map<unknown, Entry[]>, next: Dict, code: unknown, bucket: Entry[]) => Dict} */
  #handOver(table, next, code, bucket) {
    this.#state = { neighbour: next, code, bucket: table.get(code) ?? [] };
    if (bucket.length > 0) table.set(code, bucket);
    else table.delete(code);
    next.#state = table;
    return next;
  }

  /** @type {(key: unknown, entries: Entry[]) => Dict} */
  #replace(key, entries) {
    const [table, code, next] = [this.#table(), codeOf(key), new Dict()];
    const old = table.get(code) ?? [];
    const bucket = [...old.filter(([other]) => !isEqual(other, key)), ...entries];
    next.size = this.size + bucket.length - old.length;
    return this.#handOver(table, next, code, bucket);
  }

  /** @param {unknown} key */
  #find(key) {
    return this.#table()
      .get(codeOf(key))
      ?.find(([other]) => isEqual(other, key));
  }

  /** @param {unknown} key */
  has(key) {
    return this.#find(key) !== undefined;
  }

  /** @param {unknown} key */
  get(key) {
    return this.#find(key)?.[1];
  }

  /** @type {(key: unknown, value: unknown) => Dict} */
  set(key, value) {
    return this.#replace(key, [[key, value]]);
  }

  /** @param {unknown} key */
  delete(key) {
    return this.#replace(key, []);
  }

  /** @param {Dict} other */
  equals(other) {
    return this.size === other.size && [...this].every((entry) => isEqual(entry, other.#find(entry[0])));
  }

  [Symbol.iterator]() {
    return [...this.#table().values()].flat()[Symbol.iterator]();
  }
}

export default Dict;

export const Members = class Set extends CustomType {
  /** @param {unknown[]} members */
  constructor(members) {
    super();
    this.dict = from_list(members.map((member) => [member, undefined]));
  }

  [Symbol.iterator]() {
    return keys(this.dict)[Symbol.iterator]();
  }
};

export const new$ = () => new Dict();
export const size = (/** @type {Dict} */ dict) => dict.size;
export const is_empty = (/** @type {Dict} */ dict) => dict.size === 0;
export const to_list = (/** @type {Dict} */ dict) => toList([...dict]);
export const keys = (/** @type {Dict} */ dict) => toList([...dict].map(([key]) => key));
export const values = (/** @type {Dict} */ dict) => toList([...dict].map(([, value]) => value));
/** @type {(pairs: Iterable<Entry>) => Dict} */
export const from_list = (pairs) => [...pairs].reduce((dict, [key, value]) => dict.set(key, value), new Dict());
/** @type {(dict: Dict, key: unknown) => boolean} */
export const has_key = (dict, key) => dict.has(key);
/** @type {(dict: Dict, key: unknown) => Ok | Error} */
export const get = (dict, key) => (dict.has(key) ? new Ok(dict.get(key)) : new Error(undefined));
/** @type {(dict: Dict, key: unknown, value: unknown) => Dict} */
export const insert = (dict, key, value) => dict.set(key, value);
/** @type {(dict: Dict, key: unknown) => Dict} */
export const delete$ = (dict, key) => dict.delete(key);
/** @type {(dict: Dict, initial: unknown, step: (state: unknown, ...entry: Entry) => unknown) => unknown} */
export const fold = (dict, initial, step) => [...dict].reduce((state, entry) => step(state, ...entry), initial);
/** @type {(dict: Dict, change: (...entry: Entry) => unknown) => Dict} */
export const map = (dict, change) => from_list([...dict].map(([key, value]) => [key, change(key, value)]));
export { from_list as from, has_key as has, new$ as make };
