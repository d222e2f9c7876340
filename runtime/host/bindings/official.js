// The codecs of values as the official JavaScript target represents them, for `javascript` imports. They are as lenient
// as the code that it generates.
/** @import { Codec } from "./types.ts" */
import * as gleamDict from "../ffi/dict.js";
import * as gleamPrelude from "../ffi/prelude.js";
import { choiceOf, objectVariant, sequenceOf } from "./composites.js";
import { bitsCodec, boolCodec, intCodec, nilCodec, stringCodec, wordCodec } from "./scalars.js";

/** @typedef {new () => object} Class */

export const officialNil = { ...nilCodec, accepts: () => true };

/** @type {Codec} */
export const officialBool = {
  ...boolCodec,
  accepts: () => true,
  lower: (value) => (value ? 1 : 0),
  write: (writer, value) => writer.word(value ? 1 : 0),
};

/** @type {Codec<number | bigint>} */
export const officialInt = {
  ...intCodec,
  expected: "a 64-bit integer",
  accepts: (value) => intCodec.accepts(Number.isInteger(value) ? BigInt(Number(value)) : value),
  lift: (word) => Number(intCodec.lift?.(word)),
  read: (reader) => Number(intCodec.read?.(reader)),
};

/** @type {Codec<string>} */
export const officialString = { ...stringCodec, expected: "a string", accepts: (value) => typeof value === "string" };

export const officialCodepoint = wordCodec(
  "a UtfCodepoint",
  (value) => value instanceof gleamPrelude.UtfCodepoint,
  (/** @type {gleamPrelude.UtfCodepoint} */ codepoint) => codepoint.value,
  (word) => new gleamPrelude.UtfCodepoint(word),
);

/** @type {Codec<gleamPrelude.BitArray>} */
export const officialBits = {
  expected: "a BitArray",
  accepts: (value) => value instanceof gleamPrelude.BitArray,
  write: (writer, value) => bitsCodec.write(writer, value.toBytes()),
  read(reader) {
    const bytes = bitsCodec.read?.(reader);
    return new gleamPrelude.BitArray(bytes ?? new Uint8Array(), bytes?.bitSize);
  },
};

/** @type {(element: Codec) => Codec} */
export function officialListOf(element) {
  const build = (/** @type {unknown[]} */ values) => gleamPrelude.toList(values);
  return sequenceOf("a List", (value) => value instanceof gleamPrelude.List, element, build);
}

/** @type {(pair: Codec) => Codec} */
export function officialDictOf(pair) {
  const build = (/** @type {unknown} */ pairs) => gleamDict.from_list(/** @type {[unknown, unknown][]} */ (pairs));
  return sequenceOf("a Dict", (value) => value instanceof gleamDict.Dict, pair, build);
}

/** @type {(member: Codec) => Codec} */
export function officialSetOf(member) {
  const build = (/** @type {unknown[]} */ members) => new gleamDict.Members(members);
  return sequenceOf("a Set", (value) => value instanceof gleamDict.Members, member, build);
}

/** @type {(type: string, ...classes: Class[]) => Codec} */
export function officialEnumerationOf(type, ...classes) {
  const select = (/** @type {unknown} */ value) => classes.findIndex((one) => value instanceof one);
  return wordCodec(
    `a value of the type ${type}`,
    (value) => select(value) >= 0,
    select,
    (index) => new classes[index](),
  );
}

/** @type {(type: string, ...constructors: [Class, (string | number)[], () => Codec[]][]) => Codec} */
export function officialRecordOf(type, ...constructors) {
  return choiceOf(
    `a value of the type ${type}`,
    (value) => constructors.findIndex(([one]) => value instanceof one),
    constructors.map(([Made, labels, fields]) => objectVariant(labels, fields, () => new Made())),
  );
}
