// `xo/array` and `xo/bytes`.
import { BitArray, Error, Ok, toList } from "../../host/ffi/prelude.js";
import { fail } from "./failures.js";
import { low32 } from "./integers.js";

/** @typedef {import("../../host/ffi/prelude.js").List} List */

/** @typedef {import("./integers.js").Int} Int */
/** @typedef {import("./failures.js").Site} Site */

export class GrowingArray {
  /** @param {unknown[]} items */
  constructor(items) {
    this.items = items;
  }

  /** What it is compared and hashed as. @returns {unknown} */
  $content() {
    return this.items;
  }
}

export class Bytes extends GrowingArray {
  /** It is shown so too. */
  $content() {
    return bytes_to_bits(this);
  }
}

export const empty = () => new GrowingArray([]);

/** @type {(count: Int, element: (index: number) => unknown) => GrowingArray} */
export function initialise(count, element) {
  if (count >= 2 ** 32) throw new RangeError("Invalid array length");
  const items = [];
  for (let index = 0; index < count; index++) items.push(element(index));
  return new GrowingArray(items);
}

/** @type {(list: List) => GrowingArray} */
export const from_list = (list) => new GrowingArray([...list]);
/** @type {(array: GrowingArray) => List} */
export const to_list = (array) => toList(array.items);
/** @type {(array: GrowingArray) => GrowingArray} */
export const copy = (array) => new (array instanceof Bytes ? Bytes : GrowingArray)(array.items.slice());
/** @type {(array: GrowingArray) => number} */
export const length = (array) => array.items.length;

/** @type {(items: unknown[], index: Int, site: Site) => number} */
function checked(items, index, site) {
  if (typeof index === "number" && index >= 0 && index < items.length) return index;
  return fail(site, "panic", `index ${index} is out of bounds for length ${items.length}`);
}

/** @type {(array: GrowingArray, index: Int, site?: Site) => unknown} */
export const get = ({ items }, index, site) => items[checked(items, index, site)];

/** @type {(array: GrowingArray, index: Int, value: unknown, site?: Site) => void} */
export function set({ items }, index, value, site) {
  items[checked(items, index, site)] = value;
}

/** @type {(array: GrowingArray, value: unknown) => void} */
export const push = (array, value) => void array.items.push(value);
/** @type {(array: GrowingArray) => Ok | Error} */
export const pop = ({ items }) => (items.length === 0 ? new Error(undefined) : new Ok(items.pop()));

/** @type {(value: unknown) => number} */
const byteOf = (value) => low32(/** @type {Int} */ (value)) & 255;

export const no_bytes = () => new Bytes([]);
/** @type {(count: Int, fill: Int) => Bytes} */
export const new_bytes = (count, fill) => new Bytes(initialise(count, () => byteOf(fill)).items);
/** @type {(list: List) => Bytes} */
export const bytes_from_list = (list) => new Bytes(Array.from(list, byteOf));
/** @type {(bits: BitArray) => Bytes} */
export const bytes_from_bits = (bits) => new Bytes([...bits.toBytes()]);
/** @type {(bytes: Bytes) => BitArray} */
export const bytes_to_bits = (bytes) => new BitArray(new Uint8Array(/** @type {number[]} */ (bytes.items)));
/** @type {typeof set} */
export const set_byte = (bytes, index, value, site) => set(bytes, index, byteOf(value), site);
/** @type {typeof push} */
export const push_byte = (bytes, value) => push(bytes, byteOf(value));
