// What the official standard library says of a JavaScript value. FFI files import these from `gleam_stdlib.mjs`.
import { Dict } from "./dict.js";
import { BitArray, CustomType, List, Result, UtfCodepoint } from "./prelude.js";

export const identity = (/** @type {unknown} */ value) => value;
export const is_null = (/** @type {unknown} */ value) => value === null || value === undefined;
export const list_to_array = (/** @type {List} */ list) => [...list];
export const to_string = (/** @type {{ toString(): string }} */ value) => value.toString();

/** @param {unknown} value */
export function classify_dynamic(value) {
  if (is_null(value)) return "Nil";
  if (typeof value === "boolean") return "Bool";
  if (typeof value === "number") return Number.isInteger(value) ? "Int" : "Float";
  for (const [name, type] of Object.entries({ Result, List, BitArray, Dict, Array })) {
    if (value instanceof type) return name;
  }
  return (typeof value).replace(/^./, (first) => first.toUpperCase());
}

/** @type {Record<string, string | undefined>} */
const ESCAPES = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\f": "\\f", "\\": "\\\\", '"': '\\"' };

/** @param {string} text */
function showString(text) {
  /** @param {string} letter */
  const escape = (letter) =>
    ESCAPES[letter] ?? `\\u{${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}}`;
  return `"${text.replace(/[\p{Cc}\\"]/gu, escape)}"`;
}

/** @param {BitArray} bits */
function showBits(bits) {
  const segments = Array.from(bits.toBytes(), String);
  const spare = bits.bitSize % 8;
  if (spare) segments.push(`${Number(segments.pop()) >> (8 - spare)}:size(${spare})`);
  return `<<${segments.join(", ")}>>`;
}

/**
 * Undefined for a value that has parts.
 * @param {unknown} value
 */
function showWhole(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (value === undefined) return "Nil";
  if (typeof value === "string") return showString(value);
  if (typeof value === "bigint" || (typeof value === "number" && Number.isInteger(value))) return String(value);
  if (typeof value === "number") return String(value).replace(/^[^.e]*(?=e|$)/, "$&.0");
  if (typeof value === "function") {
    return `//fn(${Array.from({ length: value.length }, (_, index) => String.fromCharCode(97 + index)).join(", ")}) { ... }`;
  }
  if (value instanceof UtfCodepoint) return `//utfcodepoint(${String.fromCodePoint(value.value)})`;
  if (value instanceof BitArray) return showBits(value);
  if (value instanceof Date) return `//js(Date("${value.toJSON()}"))`;
  if (value === null || value instanceof RegExp || value instanceof Error) return `//js(${String(value)})`;
  return undefined;
}

/** @type {(value: object | symbol, show: (part: unknown) => string) => string} */
function showParts(value, show) {
  const showAll = (/** @type {Iterable<unknown>} */ parts) => Array.from(parts, (part) => show(part)).join(", ");
  if (Array.isArray(value)) return `#(${showAll(value)})`;
  if (value instanceof List) {
    const items = [...value];
    const isLetter = (/** @type {unknown} */ item) =>
      Number.isInteger(item) && Number(item) >= 32 && Number(item) < 127;
    if (items.length === 0 || !items.every(isLetter)) return `[${showAll(items)}]`;
    return `charlist.from_string("${items.map((item) => String.fromCharCode(Number(item))).join("")}")`;
  }
  if (value instanceof Dict) return `dict.from_list([${showAll(value)}])`;
  if (value instanceof Set) return `//js(Set(${showAll(value)}))`;
  const name = typeof value === "symbol" ? "Symbol" : Reflect.getPrototypeOf(value)?.constructor?.name || "Object";
  if (value instanceof CustomType) {
    const fields = Object.entries(value).map(([key, field]) => (/^\d/.test(key) ? "" : `${key}: `) + show(field));
    return fields.length > 0 ? `${name}(${fields.join(", ")})` : name;
  }
  const members = Object.entries(value).map(([key, member]) => ` ${showString(key)}: ${show(member)}`);
  return `//js(${name === "Object" ? "" : name + " "}{${members.join(",")}${members.length > 0 ? " " : ""}})`;
}

/** @type {(value: unknown) => string} */
export function inspect(value) {
  const around = new Set();
  /** @type {(part: unknown) => string} */
  function show(part) {
    const whole = showWhole(part);
    if (whole !== undefined) return whole;
    if (around.has(part)) return "//js(circular reference)";
    around.add(part);
    const text = showParts(/** @type {object} */ (part), show);
    around.delete(part);
    return text;
  }
  return show(value);
}
