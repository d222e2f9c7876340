// A `Dynamic` is the value itself, and is decoded by the rules of the official JavaScript target. A sealed program has
// the rules of the other engines, which are Erlang's.
import { BitArray, CustomType, Error, List, Ok, Result, toList } from "../../host/ffi/prelude.js";
import { KnownFloat, order } from "./compare.js";
import { Dict, from } from "./dict.js";
import { decodeStrictly } from "./encoding.js";
import { isSealed } from "./settings.js";

/** A module's constructors. @typedef {Record<string, new (...fields: unknown[]) => object>} Module */

/** An Int key reaches only this many elements of a list. */
const LIST_REACH = 8;

/** @type {<T>(value: T) => T} */
export const identity = (value) => value;
/** @type {(items: List) => unknown[]} */
export const to_array = (items) => [...items];
export const properties = from;

/** It copies only the parts whose type has Floats. @type {(value: unknown, type?: unknown) => unknown} */
export function reflect(value, type) {
  if (!isSealed) return value;
  if (value instanceof BitArray)
    return (value.bitSize % 8 === 0 ? decodeStrictly(value.toBytes()) : undefined) ?? value;
  if (typeof value === "number") return type === "Float" ? new KnownFloat(value) : value;
  const types = /** @type {unknown[]} */ (Array.isArray(type) ? type.slice(1) : []);
  if (value instanceof CustomType) {
    const maker = /** @type {Module[string] & { $fields?: (...types: unknown[]) => unknown[] }} */ (value.constructor);
    const fields = value instanceof Result ? [types[value instanceof Ok ? 0 : 1]] : maker.$fields?.(...types);
    return fields ? new maker(...Object.values(value).map((field, index) => reflect(field, fields[index]))) : value;
  }
  if (type === undefined) return value;
  if (value instanceof List) return toList(Array.from(value, (item) => reflect(item, types[0])));
  if (value instanceof Dict)
    return from(value.entries().map(([key, item]) => [reflect(key, types[0]), reflect(item, types[1])]));
  return Array.isArray(value) ? value.map((field, index) => reflect(field, types[index])) : value;
}

/** @type {(value: unknown) => value is unknown[]} */
const isArray = Array.isArray;

/** A record is a tuple that starts with its name. @type {(value: unknown) => unknown[] | undefined} */
function tupleOf(value) {
  if (isArray(value)) return value;
  if (!isSealed || !(value instanceof CustomType)) return undefined;
  /** @type {unknown[]} */
  const fields = Object.values(value);
  return fields.length === 0 ? undefined : [atomNamed(value.constructor.name), ...fields];
}

/** @type {(value: unknown) => string | undefined} */
function classifyAsErlang(value) {
  if (value instanceof KnownFloat) return "Float";
  if (value instanceof BitArray) return value.bitSize % 8 === 0 ? "String" : undefined;
  if (!(value instanceof CustomType)) return undefined;
  return tupleOf(value) ? "Array" : /^(Null|Undefined)$/.test(value.constructor.name) ? "Nil" : "Atom";
}

/** @type {(value: unknown) => string} */
export function classify(value) {
  const kind = isSealed && classifyAsErlang(value);
  if (kind) return kind;
  if (value === null || value === undefined) return "Nil";
  if (typeof value === "boolean") return "Bool";
  if (typeof value === "bigint" || Number.isInteger(value)) return "Int";
  if (typeof value === "number") return "Float";
  if (value instanceof Ok || value instanceof Error) return "Result";
  for (const [name, type] of Object.entries({ List, BitArray, Dict, Array })) if (value instanceof type) return name;
  return (typeof value).replace(/^./, (first) => first.toUpperCase());
}

/** @type {(value: unknown) => Ok | Error} */
export const to_string = (value) => (typeof value === "string" ? new Ok(value) : new Error(undefined));

/** @type {typeof to_string} */
export function elements(value) {
  if (value instanceof List) return new Ok(value);
  const fields = tupleOf(value);
  return fields ? new Ok(toList(fields)) : new Error(undefined);
}

/** @type {(value: unknown) => Iterable<unknown> | undefined} */
function entriesOf(value) {
  if (value instanceof Dict || value instanceof Map) return value;
  if (typeof value !== "object" || value === null) return undefined;
  return [null, Object.prototype].includes(Reflect.getPrototypeOf(value)) ? Object.entries(value) : undefined;
}

/** As much as a decoder asks of a value's outermost level. @type {(value: unknown, views: Module) => object} */
export function view(value, views) {
  if (typeof value === "boolean") return new views.BoolView(value);
  if (typeof value === "bigint") return new views.IntView(value);
  if (value instanceof KnownFloat) return new views.FloatView(value.value);
  if (Number.isSafeInteger(value) && !Object.is(value, -0))
    return new views[isSealed ? "IntView" : "NumberView"](value);
  if (typeof value === "number") return new views.FloatView(value);
  if (value instanceof BitArray) return new views.BitsView(value);
  if (value instanceof Uint8Array) return new views.BitsView(new BitArray(value));
  if (typeof value === "string") return new views.StringView(value);
  if (value === null || value === undefined) return new views.NilView();
  if (value instanceof List) return new views.ListView(value);
  if (Array.isArray(value)) return new views.TupleView(toList(value));
  if (isSealed && value instanceof CustomType)
    return new views.RecordView(value.constructor.name, toList(Object.values(value)));
  const entries = entriesOf(value);
  return entries
    ? new views.DictView(toList([...entries]), new views.Unindexed())
    : new views.ExternalView(classify(value));
}

/** A map of Erlang's whose keys are atoms. It keeps their order, and finds them by name. */
class AtomMap extends Dict {
  /** @param {[object, unknown][]} entries */
  constructor(entries) {
    const { root, size } = from(entries);
    super(root, size);
    this.entries = () => [...entries];
    this.ownKey = (/** @type {unknown} */ key) => entries.find(([own]) => order(own, key) === 0)?.[0];
  }
}

/** @type {Map<string, object>} */
const atoms = new Map();

/** @type {(name: string) => unknown} */
function atomNamed(name) {
  if (!atoms.has(name)) atoms.set(name, new { [name]: class extends CustomType {} }[name]());
  return atoms.get(name);
}

/** The runtime makes only these two kinds of value so. @type {(view: { name: string } | { entries: Iterable<[object, unknown]> }) => unknown} */
export const from_view = (view) => ("entries" in view ? new AtomMap([...view.entries]) : atomNamed(view.name));

/** @type {typeof view} */
export function shape(value, views) {
  if (typeof value !== "number" || !Number.isInteger(value)) return view(value, views);
  return new views.IntView(Number.isSafeInteger(value) ? value + 0 : BigInt(value));
}

/** @type {(data: unknown, key: unknown, outcomes: Module) => object} */
export function look_up(data, key, { Found, Missing, Unsuitable }) {
  if (data instanceof AtomMap) key = data.ownKey(key);
  if (data instanceof Dict || data instanceof Map || data instanceof WeakMap) {
    const table = /** @type {Map<unknown, unknown>} */ (data);
    return table.has(key) ? new Found(table.get(key)) : new Missing();
  }
  const index = Number.isInteger(key) || typeof key === "bigint" ? Number(key) : undefined;
  if (index !== undefined && index >= 0 && index < LIST_REACH && data instanceof List) {
    const items = data[Symbol.iterator]();
    for (let passed = 0; passed < index; passed++) items.next();
    const found = items.next();
    return found.done ? new Unsuitable("Indexable") : new Found(found.value);
  }
  if (isSealed && index !== undefined) {
    const fields = tupleOf(data);
    if (fields) return index in fields ? new Found(fields[index]) : new Missing();
  }
  if (isSealed || typeof data !== "object" || data === null)
    return new Unsuitable(index === undefined ? "Dict" : "Indexable");
  const name = /** @type {string} */ (key);
  return name in data ? new Found(Reflect.get(data, name)) : new Missing();
}
