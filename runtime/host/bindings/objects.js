// How a program with FFI looks into the host's values: as the official standard library does. The other side is
// runtime/xo/internal/boundary/foreign.xo.
import * as gleamDict from "../ffi/dict.js";
import * as gleamPrelude from "../ffi/prelude.js";
import * as gleamValues from "../ffi/values.js";
import { officialInt } from "./official.js";

// @piece sightOf(officialInt)
/** @type {(value: unknown) => [string, unknown?]} */
function sightOf(value) {
  if (value === undefined || value === null) return ["Nil"];
  if (typeof value === "boolean") return ["Bool", value];
  if (officialInt.accepts(value)) return ["Int", BigInt(/** @type {number} */ (value))];
  if (typeof value === "number") return ["Float", value];
  if (typeof value === "string") return ["String", value.toWellFormed()];
  if (value instanceof Uint8Array) return ["Bits", value];
  if (value instanceof gleamPrelude.BitArray) return ["Bits", value.toBytes()];
  if (value instanceof gleamPrelude.List) return ["List", [...value]];
  if (Array.isArray(value)) return ["Row", value];
  if (value instanceof gleamDict.Dict || value instanceof Map) return ["Table", [...value]];
  const prototype = typeof value === "object" && Reflect.getPrototypeOf(value);
  if (prototype === null || prototype === Object.prototype) return ["Table", Object.entries(value)];
  return ["Other", gleamValues.classify_dynamic(value)];
}

// @piece seeObject(sightOf)
/** @param {unknown} value */
export function seeObject(value) {
  const [kind, content] = sightOf(value);
  return { type: "Seen" + kind, 0: content, kind: content };
}

// @piece indexObject()
/** @type {(data: unknown, key: unknown) => { type: string, 0?: unknown, expected?: string }} */
export function indexObject(data, key) {
  /** @type {(isPresent: boolean, value: () => unknown) => { type: string, 0?: unknown }} */
  const member = (isPresent, value) => (isPresent ? { type: "Present", 0: value() } : { type: "Absent" });
  if (data instanceof gleamDict.Dict || data instanceof Map || data instanceof WeakMap) {
    return member(data.has(/** @type {object} */ (key)), () => data.get(/** @type {object} */ (key)));
  }
  const refusal = { type: "Unsuitable", expected: Number.isInteger(key) ? "Indexable" : "Dict" };
  if (data instanceof gleamPrelude.List && Number.isInteger(key) && Number(key) >= 0 && Number(key) < 8) {
    let index = 0;
    for (const item of data) if (index++ === key) return member(true, () => item);
    return refusal;
  }
  if (typeof data !== "object" || data === null) return refusal;
  return member(String(key) in data, () => /** @type {Record<string, unknown>} */ (data)[String(key)]);
}

// @piece classifyObject()
export const classifyObject = gleamValues.classify_dynamic;

// @piece inspectObject()
export const inspectObject = (/** @type {unknown} */ value) => gleamValues.inspect(value).toWellFormed();

// @piece compareObject()
export const compareObject = gleamPrelude.isEqual;

// @piece hashObject()
/** @param {unknown} value */
export function hashObject(value) {
  const code = gleamDict.codeOf(value);
  const text = typeof code === "string" || typeof code === "number" ? String(code) : "";
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  return hash;
}
