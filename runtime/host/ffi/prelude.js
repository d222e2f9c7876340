// What FFI files import as `gleam.mjs`: the built-in types, with the API of the official JavaScript target.

export class CustomType {
  /** @param {object} fields */
  withFields(fields) {
    /** @type {unknown} */
    const copy = Object.create(Reflect.getPrototypeOf(this));
    return Object.assign(/** @type {this} */ (copy), this, fields);
  }
}

export class List {
  /** @type {(array: ArrayLike<unknown>, tail?: List) => List} */
  static fromArray(array, tail = new Empty()) {
    for (let index = array.length; index-- > 0;) tail = new NonEmpty(array[index], tail);
    return tail;
  }

  /** @param {List} rest */
  *[Symbol.iterator](rest = this) {
    for (; rest instanceof NonEmpty; rest = rest.tail) yield rest.head;
  }

  toArray() {
    return [...this];
  }

  /** @param {number} length */
  atLeastLength(length) {
    for (const items = this[Symbol.iterator](); length > 0; length--) if (items.next().done) return false;
    return true;
  }

  /** @param {number} length */
  hasLength(length) {
    return this.atLeastLength(length) && !this.atLeastLength(length + 1);
  }

  countLength() {
    return this.toArray().length;
  }
}

export class Empty extends List {}

export class NonEmpty extends List {
  /**
   * @param {unknown} head
   * @param {List} tail
   */
  constructor(head, tail) {
    super();
    this.head = head;
    this.tail = tail;
  }
}

export const toList = (/** @type {ArrayLike<unknown>} */ array, tail = new Empty()) => List.fromArray(array, tail);
export const prepend = (/** @type {unknown} */ head, /** @type {List} */ tail) => new NonEmpty(head, tail);
export const List$Empty = () => new Empty();
export const List$NonEmpty = prepend;
export const List$isEmpty = (/** @type {unknown} */ value) => value instanceof Empty;
export const List$isNonEmpty = (/** @type {unknown} */ value) => value instanceof NonEmpty;
export const List$NonEmpty$first = (/** @type {NonEmpty} */ list) => list.head;
export const List$NonEmpty$rest = (/** @type {NonEmpty} */ list) => list.tail;

export class Result extends CustomType {
  /** @param {unknown} value */
  static isResult(value) {
    return value instanceof Result;
  }

  /** @param {unknown} [value] */
  constructor(value) {
    super();
    this[0] = value;
  }

  /** @returns {boolean} */
  isOk() {
    return this instanceof Ok;
  }
}

export class Ok extends Result {}

export class Error extends Result {}

export const Result$Ok = (/** @type {unknown} */ value) => new Ok(value);
export const Result$Error = (/** @type {unknown} */ detail) => new Error(detail);
export const Result$isOk = (/** @type {unknown} */ value) => value instanceof Ok;
export const Result$isError = (/** @type {unknown} */ value) => value instanceof Error;
export const Result$Ok$0 = (/** @type {Result} */ result) => result[0];
export const Result$Error$0 = Result$Ok$0;

export class UtfCodepoint {
  /** @param {number} value */
  constructor(value) {
    this.value = value;
  }
}

export class BitArray {
  /**
   * @param {Uint8Array} buffer
   * @param {number} [bitSize]
   * @param {number} [bitOffset]
   */
  constructor(buffer, bitSize = buffer.length * 8, bitOffset = 0) {
    if (!(buffer instanceof Uint8Array)) throw new TypeError("a BitArray is made from a Uint8Array");
    if (!(bitSize >= 0 && bitOffset >= 0 && bitOffset < 8 && bitOffset + bitSize <= buffer.length * 8)) {
      throw new RangeError("a BitArray's size and offset must lie within its buffer");
    }
    this.bitSize = bitSize;
    this.byteSize = Math.ceil(bitSize / 8);
    this.bitOffset = bitOffset;
    this.rawBuffer = buffer;
  }

  /** @param {number} index */
  byteAt(index) {
    if (index < 0 || index >= this.byteSize) return undefined;
    return (((this.rawBuffer[index] << 8) | this.rawBuffer[index + 1]) >> (8 - this.bitOffset)) & 255;
  }

  /** A copy without an offset, whose spare bits are zero. */
  toBytes() {
    const bytes = this.rawBuffer.subarray(0, this.byteSize);
    const copy = this.bitOffset ? bytes.map((_, index) => this.byteAt(index) ?? 0) : new Uint8Array(bytes);
    if (this.bitSize % 8) copy[this.byteSize - 1] &= 0xff00 >> (this.bitSize % 8);
    return Object.assign(copy, { bitSize: this.bitSize });
  }

  /** @param {BitArray} other */
  equals(other) {
    const bytes = other.toBytes();
    return this.bitSize === other.bitSize && this.toBytes().every((byte, index) => byte === bytes[index]);
  }

  get buffer() {
    if (this.bitOffset || this.bitSize % 8) throw new RangeError("this BitArray is not whole bytes");
    return this.rawBuffer;
  }

  get length() {
    return this.buffer.length;
  }
}

/** @type {(...parameters: ConstructorParameters<typeof BitArray>) => BitArray} */
export const BitArray$BitArray = (...parameters) => new BitArray(...parameters);
export const BitArray$isBitArray = (/** @type {unknown} */ value) => value instanceof BitArray;
export const BitArray$BitArray$data = (/** @type {BitArray} */ bits) => new DataView(bits.toBytes().buffer);

/** @param {(number | Uint8Array | BitArray)[]} segments */
export function toBitArray(segments) {
  const parts = segments.map((part) =>
    part instanceof BitArray ? part : new BitArray(typeof part === "number" ? Uint8Array.of(part) : part),
  );
  const bytes = new Uint8Array(Math.ceil(parts.reduce((sum, part) => sum + part.bitSize, 0) / 8));
  let size = 0;
  for (const part of parts) {
    part.toBytes().forEach((byte, index) => {
      bytes[Math.floor(size / 8) + index] |= byte >> (size % 8);
      bytes[Math.floor(size / 8) + index + 1] |= byte << (8 - (size % 8));
    });
    size += part.bitSize;
  }
  return new BitArray(bytes, size);
}

export const stringBits = (/** @type {string} */ text) => new TextEncoder().encode(text);

/** @type {(bits: BitArray, start: number, end?: number) => BitArray} */
export function bitArraySlice(bits, start, end = bits.bitSize) {
  const first = bits.bitOffset + start;
  const bytes = bits.rawBuffer.subarray(Math.floor(first / 8), Math.ceil((bits.bitOffset + end) / 8));
  return new BitArray(bytes, end - start, end > start ? first % 8 : 0);
}

/** What two objects of one class must agree in. Undefined if only their identity counts. */
function contentOf(/** @type {object} */ value) {
  if (value instanceof Promise || value instanceof WeakMap || value instanceof WeakSet) return undefined;
  if (value instanceof Date) return { time: value.getTime() };
  if (value instanceof RegExp) return { pattern: String(value) };
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

/** @type {(left: unknown, right: unknown) => boolean} */
export function isEqual(left, right) {
  for (const pending = [left, right]; pending.length > 0;) {
    const [one, other] = pending.splice(-2);
    if (one === other) continue;
    if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
    if (Object.getPrototypeOf(one) !== Object.getPrototypeOf(other)) return false;
    if ("equals" in one && typeof one.equals === "function") {
      if (!(/** @type {{ equals(other: unknown): boolean }} */ (one).equals(other))) return false;
      continue;
    }
    const [ours, theirs] = /** @type {(Record<string, unknown> | undefined)[]} */ ([contentOf(one), contentOf(other)]);
    if (!ours || !theirs || Object.keys(ours).length !== Object.keys(theirs).length) return false;
    for (const key of Object.keys(ours)) pending.push(ours[key], theirs[key]);
  }
  return true;
}

/** @type {(left: number, right: number) => number} */
export const divideFloat = (left, right) => (right === 0 ? 0 : left / right);
/** @type {typeof divideFloat} */
export const divideInt = (left, right) => Math.trunc(divideFloat(left, right));
/** @type {typeof divideFloat} */
export const remainderInt = (left, right) => (right === 0 ? 0 : left % right);

/** @type {(kind: string, file: string, module: string, line: number, name: string, message: string, extra?: object) => object} */
export function makeError(kind, file, module, line, name, message, extra) {
  return Object.assign(new globalThis.Error(message), { gleam_error: kind, file, module, line, function: name }, extra);
}
