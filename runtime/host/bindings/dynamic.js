// `Dynamic`, by way of the types in runtime/xo/internal/boundary/foreign.xo.
/** @import { Codec, Variant } from "./types.ts" */
import { choiceOf, listOf, tupleOf } from "./composites.js";
import { externalCodec } from "./handles.js";
import { bitsCodec, boolCodec, floatCodec, intCodec, stringCodec } from "./scalars.js";

// @piece levelOf(bitsCodec, boolCodec, floatCodec, intCodec, stringCodec)
/** @type {(value: unknown) => number} */
function levelOf(value) {
  if (value === undefined || value === null) return 0;
  return [boolCodec, intCodec, floatCodec, stringCodec, bitsCodec].findIndex((codec) => codec.accepts(value)) + 1 || 6;
}

// @piece dynamicOf(boolCodec, choiceOf, externalCodec, floatCodec, intCodec, levelOf, listOf, stringCodec, tupleOf)
/**
 * @param {Codec} bits
 * @param {(element: Codec) => Codec} list
 * @param {(pair: Codec) => Codec} map
 * @param {(type: string, fields: unknown[]) => unknown} record
 * @returns {Codec}
 */
export function dynamicOf(bits, list, map, record = (type, fields) => ({ type, ...fields })) {
  /** @type {(codec: () => Codec) => Variant<unknown>} */
  const just = (codec) => ({ fields: () => [codec()], split: (value) => [value], build: ([value]) => value });
  const leaves = [boolCodec, intCodec, floatCodec, stringCodec, bits, externalCodec];
  /** @type {Codec} */
  const dynamic = choiceOf("", levelOf, [
    { fields: () => [], split: () => [], build: () => undefined },
    ...leaves.map((codec) => just(() => codec)),
    just(() => list(dynamic)),
    just(() => listOf(dynamic)),
    just(() => map(tupleOf(2, () => [dynamic, dynamic]))),
    {
      fields: () => [stringCodec, listOf(dynamic)],
      split: () => [],
      build: ([type, fields]) => record(String(type), /** @type {unknown[]} */ (fields)),
    },
  ]);
  return dynamic;
}

// @piece isTable()
/** @type {(value: unknown) => value is Map<unknown, unknown>} */
function isTable(value) {
  return Symbol.iterator in Object(value) && "get" in Object(value) && "has" in Object(value);
}

// @piece openObject(isTable)
/** @param {object} value */
export function openObject(value) {
  if (isTable(value)) return { type: "OpenTable", parts: [...value] };
  if (!(Symbol.iterator in Object(value))) return { type: "OpenTable", parts: Object.entries(value) };
  return { type: Array.isArray(value) ? "OpenRow" : "OpenList", parts: [.../** @type {Iterable<unknown>} */ (value)] };
}

// @piece readProperty(isTable)
/** @type {(object: Record<string, unknown>, key: string) => object} */
export function readProperty(object, key) {
  if (isTable(object)) return { ok: object.has(key), value: object.get(key) };
  const ok = key in Object(object);
  return { ok, value: ok ? object[key] : undefined };
}
