// A `BytesTree`. A `StringTree` is a string, which engines keep as a tree already.
import { BitArray } from "../../host/ffi/prelude.js";
import { bytesOf, concat, from_string } from "./bits.js";

export class BytesTree {
  /** @param {(BytesTree | BitArray)[]} parts */
  constructor(...parts) {
    this.parts = parts;
    /** @type {number} */
    this.byteSize = parts.reduce((total, part) => total + part.byteSize, 0);
  }

  /** What it is compared, hashed and shown as. */
  $content() {
    return to_bit_array(this);
  }
}

export const no_bytes = () => new BytesTree();
/** @type {(bits: BitArray) => BytesTree} */
export const bytes_of = (bits) => new BytesTree(new BitArray(bytesOf(bits)));
/** @type {(text: string) => BytesTree} */
export const bytes_of_text = (text) => new BytesTree(from_string(text));
/** @type {(first: BytesTree, second: BytesTree) => BytesTree} */
export const join_bytes = (first, second) => new BytesTree(first, second);
/** @type {(tree: BytesTree, bits: BitArray) => BytesTree} */
export const append_bits = (tree, bits) => new BytesTree(tree, new BitArray(bytesOf(bits)));
/** @type {(tree: BytesTree, text: string) => BytesTree} */
export const append_text = (tree, text) => new BytesTree(tree, from_string(text));
/** @type {(tree: BytesTree) => number} */
export const byte_size = (tree) => tree.byteSize;

/** @type {(tree: BytesTree) => BitArray} */
export function to_bit_array(tree) {
  const pieces = [];
  const pending = [...tree.parts];
  for (let part; (part = pending.pop());) {
    if (part instanceof BitArray) pieces.push(part);
    else pending.push(...part.parts);
  }
  return concat(pieces.reverse());
}
