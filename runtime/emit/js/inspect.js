// Shows a value as the Gleam source that would build it. A whole Float looks like an Int, so it is told of types.
import { CustomType, List, Ok, Result, UtfCodepoint } from "../../host/ffi/prelude.js";
import { inspect as inspectForeign } from "../../host/ffi/values.js";
import { Bytes, GrowingArray } from "./arrays.js";
import { KnownFloat } from "./compare.js";
import { Dict } from "./dict.js";
import { to_string as showFloat } from "./floats.js";
import { isSealed, showsLabels } from "./settings.js";
import { BytesTree } from "./trees.js";

/** @typedef {unknown} Type */
/** @typedef {[value: unknown, type: Type, label?: string]} Part */
/** The text of one level of a value, around that of its parts. @typedef {[opening: string, parts: Part[], closing: string]} Outline */

/** @type {(type: Type) => Type[]} */
const argumentsOf = (type) => (Array.isArray(type) ? type.slice(1) : []);

/** @type {(value: unknown) => boolean} */
const isLetter = (value) => Number.isInteger(value) && Number(value) >= 0x20 && Number(value) < 0x7f;

/** @type {(record: CustomType, types: Type[]) => Outline} */
function outlineRecord(record, types) {
  const { name, $fields } = /** @type {{ name: string, $fields?: (...types: Type[]) => Type[] }} */ (
    record.constructor
  );
  if ("members" in record && record.members instanceof Dict && name === "Set") {
    const members = record.members.entries().map(([key]) => [key, List.fromArray([])]);
    return ["Set(dict.from_list([", members.map((entry) => [entry, ["#", types[0]]]), "]))"];
  }
  const fields = record instanceof Result ? [types[record instanceof Ok ? 0 : 1]] : ($fields?.(...types) ?? []);
  // Properties with numbers come first, and so do the fields without labels.
  const parts = Object.entries(record).map(
    ([key, value], index) =>
      /** @type {Part} */ ([value, fields[index], showsLabels && !/^\d/.test(key) ? `${key}: ` : ""]),
  );
  return parts.length === 0 ? [name, [], ""] : [`${name}(`, parts, ")"];
}

/** @type {(value: unknown, type: Type) => Outline | string} */
function outline(value, type) {
  if (typeof value === "number")
    return type === "Float" || !Number.isSafeInteger(value) ? showFloat(value) : String(value);
  if (value instanceof KnownFloat) return showFloat(value.value);
  if (value instanceof UtfCodepoint) return String(value.value);
  if (value instanceof Bytes || value instanceof BytesTree) return inspectForeign(value.$content());
  const types = argumentsOf(type);
  const each = (/** @type {unknown[]} */ items, itemType = types[0]) =>
    items.map((item) => /** @type {Part} */ ([item, itemType]));
  if (value instanceof List) {
    const items = [...value];
    const isText =
      items.length > 0 &&
      types[0] !== "Float" &&
      items.every((item) => isLetter(item instanceof UtfCodepoint ? item.value : item));
    const letterOf = (/** @type {unknown} */ item) =>
      String.fromCharCode(Number(item instanceof UtfCodepoint ? item.value : item));
    return isText ? `charlist.from_string("${items.map(letterOf).join("")}")` : ["[", each(items), "]"];
  }
  if (Array.isArray(value)) return ["#(", value.map((field, index) => [field, types[index]]), ")"];
  if (value instanceof GrowingArray) return ["array.from_list([", each(value.items), "])"];
  if (value instanceof Dict) return ["dict.from_list([", each(value.entries(), ["#", ...types]), "])"];
  return value instanceof CustomType ? outlineRecord(value, types) : inspectForeign(value);
}

/** A list of what is left stands in for the stack, so no value is too deep. @type {(value: unknown, type?: Type) => string} */
export function inspect(value, type) {
  let text = "";
  /** The values that the next is a part of. Only JavaScript can make one a part of itself. */
  const open = new Set();
  /** @type {(Part | { text: string, closed?: unknown })[]} */
  const pending = [[value, type]];
  for (let next; (next = pending.pop());) {
    if (!Array.isArray(next)) {
      text += next.text;
      open.delete(next.closed);
      continue;
    }
    const shown = open.has(next[0]) ? "//js(circular reference)" : outline(next[0], next[1]);
    text += (next[2] ?? "") + (typeof shown === "string" ? shown : shown[0]);
    if (typeof shown === "string") continue;
    if (!isSealed) open.add(next[0]);
    pending.push({ text: shown[2], closed: next[0] });
    for (let index = shown[1].length; index-- > 0;) pending.push(shown[1][index], { text: index > 0 ? ", " : "" });
  }
  return text;
}
