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
  static fromArray(array, tail) {
    let list = tail ?? List$Empty$const;
    for (let index = array.length; index-- > 0;) list = new NonEmpty(array[index], list);
    return list;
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

/** @type {typeof List.fromArray} */
export const toList = (array, tail) => List.fromArray(array, tail);
export const prepend = (/** @type {unknown} */ head, /** @type {List} */ tail) => new NonEmpty(head, tail);
export const List$Empty$const = new Empty();
export const List$Empty = () => List$Empty$const;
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

/** @param {BitArray} bits */
export function BitArray$BitArray$data(bits) {
  if (bits.bitSize % 8) throw new RangeError("this BitArray is not whole bytes");
  const bytes = bits.bitOffset ? bits.toBytes() : bits.rawBuffer;
  return new DataView(bytes.buffer, bytes.byteOffset, bits.byteSize);
}

/** @param {(number | Uint8Array | BitArray)[]} segments */
export function toBitArray(segments) {
  if (segments.length === 1 && segments[0] instanceof Uint8Array) return new BitArray(segments[0]);
  if (Array.from(segments).every((part) => typeof part === "number")) {
    return new BitArray(Uint8Array.from(/** @type {number[]} */ (segments)));
  }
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

/** @type {(units: number[], size: number, isBigEndian: boolean) => Uint8Array} */
function unitBytes(units, size, isBigEndian) {
  const shift = (/** @type {number} */ index) => 8 * (isBigEndian ? size - 1 - (index % size) : index % size);
  return new Uint8Array(units.length * size).map((_, index) => units[Math.floor(index / size)] >> shift(index));
}

/** @type {(text: string, isBigEndian: boolean) => Uint8Array} */
export function stringToUtf16(text, isBigEndian) {
  const units = text.split("").map((unit) => unit.charCodeAt(0));
  return unitBytes(units, 2, isBigEndian);
}

/** @type {typeof stringToUtf16} */
export function stringToUtf32(text, isBigEndian) {
  const units = Array.from(text, (letter) => letter.codePointAt(0) ?? 0);
  return unitBytes(units, 4, isBigEndian);
}

const textOf = (/** @type {UtfCodepoint} */ codepoint) => String.fromCodePoint(codepoint.value);
export const codepointBits = (/** @type {UtfCodepoint} */ codepoint) => stringBits(textOf(codepoint));
/** @type {(codepoint: UtfCodepoint, isBigEndian: boolean) => Uint8Array} */
export const codepointToUtf16 = (codepoint, isBigEndian) => stringToUtf16(textOf(codepoint), isBigEndian);
/** @type {typeof codepointToUtf16} */
export const codepointToUtf32 = (codepoint, isBigEndian) => stringToUtf32(textOf(codepoint), isBigEndian);

/** @type {(bits: BitArray, start: number, end?: number) => BitArray} */
export function bitArraySlice(bits, start, end = bits.bitSize) {
  if (start < 0 || end < start || end > bits.bitSize) {
    throw new RangeError(`a BitArray of ${bits.bitSize} bits has no slice from ${start} to ${end}`);
  }
  if (start === end) return new BitArray(new Uint8Array());
  const first = bits.bitOffset + start;
  const bytes = bits.rawBuffer.subarray(Math.floor(first / 8), Math.ceil((bits.bitOffset + end) / 8));
  return new BitArray(bytes, end - start, first % 8);
}

/**
 * For each byte of an integer, how many of its bits that holds and how far up in the integer they are. Only the last
 * can be short.
 * @type {(size: number, isBigEndian: boolean) => [width: number, shift: bigint][]}
 */
function bytesOfInteger(size, isBigEndian) {
  return Array.from({ length: Math.ceil(size / 8) }, (_, index) => {
    const width = Math.min(8, size - 8 * index);
    return [width, BigInt(isBigEndian ? size - 8 * index - width : 8 * index)];
  });
}

/** @type {(value: number | bigint, size: number, isBigEndian: boolean) => Uint8Array | BitArray} */
export function sizedInt(value, size, isBigEndian) {
  const whole = BigInt(value);
  const bytes = Uint8Array.from(
    bytesOfInteger(size, isBigEndian),
    ([width, shift]) => Number(BigInt.asUintN(width, whole >> shift)) << (8 - width),
  );
  return size % 8 > 0 ? new BitArray(bytes, size) : bytes;
}

/** @type {(bits: BitArray, start: number, end: number, isBigEndian: boolean, isSigned: boolean) => number} */
export function bitArraySliceToInt(bits, start, end, isBigEndian, isSigned) {
  const bytes = bitArraySlice(bits, start, end).toBytes();
  let whole = 0n;
  for (const [index, [width, shift]] of bytesOfInteger(end - start, isBigEndian).entries()) {
    whole |= BigInt(bytes[index] >> (8 - width)) << shift;
  }
  return Number(isSigned ? BigInt.asIntN(end - start, whole) : whole);
}

/** @param {number} size */
function checkFloatSize(size) {
  if (![16, 32, 64].includes(size)) throw new RangeError(`a float has 16, 32 or 64 bits, not ${size}`);
}

// DataView has 16-bit floats only in the newest engines. Their bits, but for the sign, count up with their value.

/** @param {number} value */
function halfFromNumber(value) {
  if (Number.isNaN(value)) return 0x7e00;
  const magnitude = Math.min(Math.abs(value), 2 ** 16);
  let exponent = -14;
  while (magnitude >= 2 ** (exponent + 1)) exponent++;
  // Adding 2^52 rounds a tie to even.
  const steps = magnitude * 2 ** (10 - exponent) + 2 ** 52 - 2 ** 52;
  return (value < 0 || Object.is(value, -0) ? 0x8000 : 0) + (exponent + 14) * 1024 + steps;
}

/** @param {number} half */
function numberFromHalf(half) {
  const [exponent, fraction] = [(half >> 10) & 31, half & 1023];
  const finite = (exponent > 0 ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
  return (half >> 15 ? -1 : 1) * (exponent < 31 ? finite : fraction ? NaN : Infinity);
}

/** @type {(value: number, size: number, isBigEndian: boolean) => Uint8Array} */
export function sizedFloat(value, size, isBigEndian) {
  checkFloatSize(size);
  const view = new DataView(new ArrayBuffer(size / 8));
  if (size === 16) view.setUint16(0, halfFromNumber(value), !isBigEndian);
  else view[size === 32 ? "setFloat32" : "setFloat64"](0, value, !isBigEndian);
  return new Uint8Array(view.buffer);
}

/** @type {(bits: BitArray, start: number, end: number, isBigEndian: boolean) => number} */
export function bitArraySliceToFloat(bits, start, end, isBigEndian) {
  const view = new DataView(bitArraySlice(bits, start, end).toBytes().buffer);
  checkFloatSize(end - start);
  if (end - start === 16) return numberFromHalf(view.getUint16(0, !isBigEndian));
  return view[end - start === 32 ? "getFloat32" : "getFloat64"](0, !isBigEndian);
}

/**
 * Whether two objects of one class differ in what their properties do not show.
 * @type {(one: object, other: never) => boolean}
 */
function differsWithin(one, other) {
  if (one instanceof Promise || one instanceof WeakMap || one instanceof WeakSet) return true;
  if (one instanceof Date) return Math.abs(one.getTime() - Number(other)) > 0;
  if (one instanceof RegExp) return String(one) !== String(other);
  if (Array.isArray(one)) return one.length !== /** @type {unknown[]} */ (other).length;
  if (!(one instanceof Map || one instanceof Set)) return false;
  const members = /** @type {Set<unknown>} */ (other);
  return one.size !== members.size || (one instanceof Set && [...one].some((member) => !members.has(member)));
}

/**
 * What a class's own `equals` says. Undefined if it has none, or that throws.
 * @type {(one: object, other: object) => boolean | undefined}
 */
function ownVerdict(one, other) {
  const prototype = /** @type {{ equals?: unknown } | null} */ (Reflect.getPrototypeOf(one));
  if (typeof prototype?.equals !== "function") return undefined;
  try {
    return Boolean(/** @type {{ equals(other: object): unknown }} */ (one).equals(other));
  } catch {
    return undefined;
  }
}

/** @type {(left: unknown, right: unknown) => boolean} */
export function isEqual(left, right) {
  for (const pending = [left, right]; pending.length > 0;) {
    const [one, other] = /** @type {Record<string, unknown>[]} */ ([pending.pop(), pending.pop()]);
    if (one === other) continue;
    if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
    if (one.constructor !== other.constructor || differsWithin(one, /** @type {never} */ (other))) return false;
    const verdict = ownVerdict(one, other);
    if (verdict === false) return false;
    if (verdict) continue;
    if (one instanceof Map && other instanceof Map) {
      for (const [key, value] of one) pending.push(value, other.get(key));
      continue;
    }
    const keys = Object.keys(one);
    if (keys.length !== Object.keys(other).length) return false;
    if (one instanceof globalThis.Error) keys.push("message");
    for (const key of keys) pending.push(one[key], other[key]);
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
  return Object.assign(
    new globalThis.Error(message),
    { gleam_error: kind, file, module, line, function: name, fn: name },
    extra,
  );
}
