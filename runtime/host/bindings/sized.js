// The codecs of sized numbers, and of arrays of numbers. Each is named as in a typed array, such as "Uint16".
/** @import { Codec, Word } from "./types.ts" */

/** @typedef {{ new (buffer: ArrayBufferLike): ArrayBufferView; name: string; BYTES_PER_ELEMENT: number }} TypedArrayClass */

// @piece sizedCodec()
/** @type {(name: string, size: number, expected: string, accepts: Codec["accepts"], lift: (word: Word) => Word) => Codec<Word>} */
function sizedCodec(name, size, expected, accepts, lift) {
  const [get, set] = [/** @type {"getInt8"} */ ("get" + name), /** @type {"setInt8"} */ ("set" + name)];
  const lower = size === 8 ? BigInt : Number;
  return {
    expected,
    accepts,
    lower,
    lift,
    write(writer, value) {
      const at = writer.extend(size);
      /** @type {(at: number, value: Word, isLittleEndian: true) => void} */ (writer.view[set]).call(
        writer.view,
        at,
        lower(value),
        true,
      );
    },
    read: (reader) =>
      /** @type {(at: number, isLittleEndian: true) => Word} */ (reader.view[get]).call(
        reader.view,
        reader.skip(size),
        true,
      ),
  };
}

// @piece singleCodec(sizedCodec)
export const singleCodec = sizedCodec("Float32", 4, "a number", (value) => typeof value === "number", Number);

// @piece integerOf(sizedCodec)
/** @type {(name: string, bits: number, isSigned: boolean) => Codec<Word>} */
export function integerOf(name, bits, isSigned) {
  const end = 1n << BigInt(isSigned ? bits - 1 : bits);
  const [lowest, highest] = [isSigned ? -end : 0n, end - 1n];
  const [low, high] = [Number(lowest), Number(highest)];
  /** @type {(value: unknown) => boolean} */
  const accepts = (value) =>
    typeof value === "bigint"
      ? value >= lowest && value <= highest
      : Number.isSafeInteger(value) && Number(value) >= low && Number(value) <= high;
  // Wasm gives every integer a sign.
  /** @type {(word: Word) => Word} */
  const lift = (word) => (isSigned ? word : typeof word === "bigint" ? BigInt.asUintN(64, word) : word >>> 0);
  return sizedCodec(name, bits / 8, `an integer from ${lowest} to ${highest}`, accepts, lift);
}

// @piece typedArrayOf()
/** @type {(TypedArray: TypedArrayClass) => Codec<ArrayBufferView>} */
export function typedArrayOf(TypedArray) {
  const size = TypedArray.BYTES_PER_ELEMENT;
  /** @param {Uint8Array} bytes */
  const fromBytes = (bytes) => new TypedArray(new Uint8Array(bytes).buffer);
  return {
    expected: `${TypedArray.name.startsWith("Int") ? "an" : "a"} ${TypedArray.name}`,
    accepts: (value) => value instanceof TypedArray,
    fromBytes,
    write(writer, { buffer, byteOffset, byteLength }) {
      writer.word(byteLength / size);
      const at = writer.extend(byteLength);
      writer.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    },
    read: (reader) => fromBytes(reader.take(reader.word() * size)),
  };
}
