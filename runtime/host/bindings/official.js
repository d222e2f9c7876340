// The codecs of values as the official JavaScript target represents them, for `javascript` imports. They are as lenient
// as the code that it generates.
/** @import { Codec, HostFunction } from "./types.ts" */
import * as gleamDict from "../ffi/dict.js";
import * as gleamPrelude from "../ffi/prelude.js";
import { choiceOf, objectVariant, sequenceOf } from "./composites.js";
import { dynamicOf } from "./dynamic.js";
import { addValue, externalCodec, functionOf, giveValue, heldValues, takeValue } from "./handles.js";
import { wasm } from "./instance.js";
import { bitsCodec, boolCodec, intCodec, nilCodec, stringCodec, wordCodec } from "./scalars.js";

/** @typedef {new () => object} Class */

// @piece officialNil(nilCodec)
export const officialNil = { ...nilCodec, accepts: () => true };

// @piece officialBool(boolCodec)
/** @type {Codec} */
export const officialBool = {
  ...boolCodec,
  accepts: () => true,
  lower: (value) => (value ? 1 : 0),
  write: (writer, value) => writer.word(value ? 1 : 0),
};

// @piece exactInt()
// One that no number holds stays a bigint, which JavaScript refuses to mix with numbers.
/** @type {(value?: number | bigint) => number | bigint} */
function exactInt(value = 0) {
  const number = Number(value);
  return typeof value === "bigint" && Number.isFinite(number) && BigInt(number) === value ? number : value;
}

// @piece officialInt(exactInt, intCodec)
/** @type {Codec<number | bigint>} */
export const officialInt = {
  expected: "an integer that an Int can hold",
  accepts: (value) => intCodec.accepts(Number.isInteger(value) ? BigInt(Number(value)) : value),
  lower: (value, writer) => intCodec.lower?.(value, writer) ?? 0,
  write: (writer, value) => intCodec.write(writer, value),
  lift: (word) => exactInt(intCodec.lift?.(word)),
  read: (reader) => exactInt(intCodec.read?.(reader)),
};

// @piece officialString(stringCodec)
/** @type {Codec<string>} */
export const officialString = { ...stringCodec, expected: "a string", accepts: (value) => typeof value === "string" };

// @piece officialCodepoint(wordCodec)
export const officialCodepoint = wordCodec(
  "a UtfCodepoint",
  (value) => value instanceof gleamPrelude.UtfCodepoint,
  (/** @type {gleamPrelude.UtfCodepoint} */ codepoint) => codepoint.value,
  (word) => new gleamPrelude.UtfCodepoint(word),
);

// @piece officialBits(bitsCodec)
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

// @piece officialListOf(sequenceOf)
/** @type {(element: Codec) => Codec} */
export function officialListOf(element) {
  const build = (/** @type {unknown[]} */ values) => gleamPrelude.toList(values);
  return sequenceOf("a List", (value) => value instanceof gleamPrelude.List, element, build);
}

// @piece officialDictOf(sequenceOf)
/** @type {(pair: Codec) => Codec} */
export function officialDictOf(pair) {
  const build = (/** @type {unknown} */ pairs) => gleamDict.from_list(/** @type {[unknown, unknown][]} */ (pairs));
  return sequenceOf("a Dict", (value) => value instanceof gleamDict.Dict, pair, build);
}

// @piece officialSetOf(sequenceOf)
/** @type {(member: Codec) => Codec} */
export function officialSetOf(member) {
  const build = (/** @type {unknown[]} */ members) => new gleamDict.Members(members);
  return sequenceOf("a Set", (value) => value instanceof gleamDict.Members, member, build);
}

// @piece officialEnumerationOf(wordCodec)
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

// @piece officialRecordOf(choiceOf, objectVariant)
/** @type {(type: string, ...constructors: [Class, (string | number)[], () => Codec[]][]) => Codec} */
export function officialRecordOf(type, ...constructors) {
  return choiceOf(
    `a value of the type ${type}`,
    (value) => constructors.findIndex(([one]) => value instanceof one),
    constructors.map(([Made, labels, fields]) => objectVariant(labels, fields, () => new Made())),
  );
}

// @piece officialFunctionOf(addValue, functionOf, giveValue, heldValues, takeValue, wasm, wordCodec)
/**
 * A function is the same one each time that it crosses. src/core/boundary/words.cpp has the other side.
 * @type {(type: string, caller: string, parts: () => Codec[]) => Codec & { wrap(handle: number, identity: number): number }}
 */
export function officialFunctionOf(type, caller, parts) {
  const natural = /** @type {Codec<object>} */ (functionOf(type, caller, parts));
  /** @type {Map<number, WeakRef<object>>} */
  const wrappers = new Map();
  let sizeToSweep = 1024;
  function sweep() {
    for (const [identity, wrapper] of wrappers) if (!wrapper.deref()) wrappers.delete(identity);
    sizeToSweep = 1024 + 2 * wrappers.size;
  }
  /** @type {(handle: number, identity: number) => number} */
  function wrap(handle, identity) {
    let wrapper = wrappers.get(identity)?.deref();
    if (wrapper && heldValues.has(wrapper)) {
      wasm.xoRelease(handle);
    } else {
      wrapper = natural.lift?.(handle) ?? {};
      Object.defineProperty(wrapper, "length", { value: parts().length - 1 });
      // Two types can have one text, but not one caller.
      heldValues.set(wrapper, { handle, type: caller });
      if (wrappers.set(identity, new WeakRef(wrapper)).size > sizeToSweep) sweep();
    }
    return addValue(wrapper);
  }
  /** @type {Codec} */
  const codec = wordCodec(
    natural.expected,
    (value) => natural.accepts(value),
    (value, writer) => {
      const held = heldValues.get(/** @type {object} */ (value));
      return held?.type === caller ? 2 * held.handle + 1 : 2 * giveValue(value, writer);
    },
    takeValue,
  );
  return { ...codec, wrap };
}

// @piece isPlainValue(intCodec)
/** Whether the module can hold a value and give the very same one back. */
function isPlainValue(/** @type {unknown} */ value) {
  if (typeof value === "string") return value.isWellFormed();
  if (typeof value === "number")
    return Number.isInteger(value) ? intCodec.accepts(value) && !Object.is(value, -0) : true;
  return value === undefined || typeof value === "boolean";
}

// @piece officialDynamicOf(dynamicOf, externalCodec, isPlainValue, officialBits, officialDictOf, officialListOf)
/**
 * @param {Record<string, Record<string, new (...fields: unknown[]) => object>>} modules Those whose records Gleam can
 *   put in a `Dynamic`.
 * @returns {Codec}
 */
export function officialDynamicOf(modules) {
  const natural = dynamicOf(officialBits, officialListOf, officialDictOf, (type, fields) => {
    const [module, name] = type.split(/\.(?=\w+$)/);
    return name ? new modules[module][name](...fields) : { type, ...fields };
  });
  return {
    ...natural,
    write(writer, value) {
      if (isPlainValue(value)) return natural.write(writer, value);
      // The variant `Hosted`.
      writer.word(6);
      externalCodec.write(writer, value);
    },
  };
}

// @piece loading()
export const loading = { isDone: false };

// @piece afterLoading(loading)
/** @type {(name: string, call: HostFunction) => HostFunction} */
export function afterLoading(name, call) {
  return (...values) => {
    if (loading.isDone) return call(...values);
    throw new Error(`${name} uses a module's variable, which is not set until the FFI files have loaded`);
  };
}
