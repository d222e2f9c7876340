// Writes and reads messages. Both keep their own stack, so a value can be of any depth.
/** @import { Codec, Parts } from "./types.ts" */

// @piece Writer()
export class Writer {
  bytes = new Uint8Array(256);
  view = new DataView(this.bytes.buffer);
  size = 0;
  /** @type {(() => void)[]} */
  undo = [];

  /** @param {number} size */
  extend(size) {
    const at = this.size;
    this.size += size;
    if (this.size > this.bytes.length) {
      const larger = new Uint8Array(this.size + (this.size >>> 1));
      larger.set(this.bytes);
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    return at;
  }

  /** @param {number} value */
  word(value) {
    const at = this.extend(4);
    this.view.setUint32(at, value, true);
  }
}

// @piece Reader()
export class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset);
  }

  /** @param {number} size */
  skip(size) {
    return (this.at += size) - size;
  }

  word() {
    return this.view.getUint32(this.skip(4), true);
  }

  /** @param {number} size */
  take(size) {
    return this.bytes.subarray(this.skip(size), this.at);
  }
}

// @piece describe()
/** @type {(value: unknown) => string} */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return Object(value) === value ? "this object" : String(value);
}

// @piece reject(describe)
/** @type {(name: string, place: string, codec: Codec, value: unknown) => never} */
export function reject(name, place, codec, value) {
  throw new TypeError(`${name}: \`${place}\` must be ${codec.expected}, not ${describe(value)}`);
}

// @piece encode(reject)
/** @type {(writer: Writer, codec: Codec, value: unknown, name: string, label: string) => void} */
export function encode(writer, codec, value, name, label) {
  /** @type {{ parts: Parts, whole: unknown, next: number }[]} */
  const stack = [];
  for (let depthToCheck = 256; ;) {
    if (!codec.accepts(value)) {
      const keys = stack.slice(0, 20).map(({ parts, next }) => parts.labels?.[next - 1] ?? next - 1);
      const path = keys.map((key) => (typeof key === "number" ? `[${key}]` : key && `.${key}`));
      reject(name, label + path.join("") + (stack.length > 20 ? "…" : ""), codec, value);
    }
    const parts = codec.write(writer, value);
    if (parts && stack.push({ parts, whole: value, next: 0 }) > depthToCheck) {
      depthToCheck *= 2;
      if (stack.some((outer, depth) => outer.whole === value && depth < stack.length - 2)) {
        throw new TypeError(`${name}: \`${label}\` must not contain itself`);
      }
    }
    let top;
    while ((top = stack.at(-1)) && top.next === top.parts.size) stack.pop();
    if (!top) return;
    codec = top.parts.codecs[top.next % top.parts.codecs.length];
    value = top.parts.values[top.next++];
  }
}

// @piece decode(Reader)
/** @type {(codec: Codec, bytes: Uint8Array) => unknown} */
export function decode(codec, bytes) {
  const reader = new Reader(bytes);
  /** @type {Parts[]} */
  const stack = [];
  /** @type {Parts} */
  let top = { codecs: [codec], size: 1, values: [] };
  for (;;) {
    if (top.values.length < top.size) {
      const next = top.codecs[top.values.length % top.codecs.length];
      if (next.open) {
        stack.push(top);
        top = next.open(reader);
      } else {
        top.values.push(next.read?.(reader));
      }
      continue;
    }
    const outer = stack.pop();
    if (!outer) return top.values[0];
    outer.values.push(top.build?.(top.values));
    top = outer;
  }
}
