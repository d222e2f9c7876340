// What `gleam/string` rests on. Sizes and indexes are in UTF-16's units, where the other engines have bytes.
import { NonEmpty, toList, UtfCodepoint } from "../../host/ffi/prelude.js";

/** @typedef {import("../../host/ffi/prelude.js").List} List */

export { orderText as compare } from "./compare.js";

/** @type {<T>(value: T) => T} */
export const identity = (value) => value;
/** @type {(whole: string, part: string) => string} */
export const second = (_, part) => part;
export const empty = () => "";
/** @type {(text: string) => number} */
export const size = (text) => text.length;
/** @type {(text: string, count: number) => string} */
export const take_bytes = (text, count) => text.slice(0, count);
/** @type {typeof take_bytes} */
export const drop_bytes = (text, count) => text.slice(count);
/** @type {(text: string, from: number, to: number) => string} */
export const between = (text, from, to) => text.slice(from, to);
/** @type {(text: string, index: number) => number} */
export const byte_at = (text, index) => text.charCodeAt(index);
/** @type {typeof second} */
export const append = (left, right) => left + right;
/** @type {typeof second} */
export const prepend = (right, left) => left + right;
/** @type {(left: string, right: string) => boolean} */
export const equal = (left, right) => left === right;
/** @type {typeof equal} */
export const has_prefix = (text, prefix) => text.startsWith(prefix);
/** @type {typeof equal} */
export const has_suffix = (text, suffix) => text.endsWith(suffix);

/** Of its UTF-8, which is what patterns switch on. @type {typeof size} */
export function first_byte(text) {
  const code = text.length === 0 ? -1 : (text.codePointAt(0) ?? 0);
  if (code < 0x80) return code;
  return code < 0x800 ? 0xc0 | (code >> 6) : code < 0x10000 ? 0xe0 | (code >> 12) : 0xf0 | (code >> 18);
}

/** @type {typeof size} */
export function byte_size(text) {
  let total = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) total += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return total;
}

// Graphemes

/** @type {Intl.Segmenter | undefined} */
let segmenter;

// These follow Erlang in the two corners that xo/internal/text/grapheme_rules describes.
const OTHER_MARKS = /\u200c|\p{Mc}/gu;
const JOINED_EMOJI = /^.*?\p{Extended_Pictographic}[^\u200d]*\u200d(?!\p{Extended_Pictographic})/u;

/** Of the same length. A few spacing marks stand alone. @type {(mark: string) => string} */
const asPlainMark = (mark) =>
  segmenter?.segment(`a${mark}`).containing(1)?.index === 0 ? "\u0301".repeat(mark.length) : mark;

/** It looks at a short piece first, because a segmenter copies all of its text. @type {(text: string, start: number) => number} */
function endByRules(text, start) {
  segmenter ??= new Intl.Segmenter();
  for (let reach = 32; ; reach *= 4) {
    const piece = text.slice(start, start + reach).replace(OTHER_MARKS, asPlainMark);
    const cluster = segmenter.segment(piece).containing(0)?.segment ?? "";
    if (cluster.length + 2 <= reach) return start + (JOINED_EMOJI.exec(cluster)?.[0] ?? cluster).length;
  }
}

/** Whether no rule joins this unit to another like it. @type {(unit: number) => boolean} */
const standsAlone = (unit) => unit < 0x300 || (unit >= 0x370 && unit < 0x483) || (unit >= 0x4e00 && unit < 0xa000);

/** @type {typeof endByRules} */
function endOf(text, start) {
  if (start + 1 === text.length) return start + 1;
  const unit = text.charCodeAt(start);
  return unit !== 0x0d && standsAlone(unit) && standsAlone(text.charCodeAt(start + 1))
    ? start + 1
    : endByRules(text, start);
}

/** Whether the code points on each side would be in different graphemes. @type {(text: string, index: number) => boolean} */
function dividesAt(text, index) {
  if (index === text.length) return true;
  const start = index - (index > 1 && (text.codePointAt(index - 2) ?? 0) > 0xffff ? 2 : 1);
  return endOf(text, start) === index;
}

/** @type {(text: string, count: number | bigint) => number} */
function skip(text, count) {
  let at = 0;
  for (let passed = 0; passed < count && at < text.length; passed++) at = endOf(text, at);
  return at;
}

/** @type {(text: string) => string[]} */
function graphemes(text) {
  const found = [];
  for (let at = 0; at < text.length;) found.push(text.slice(at, (at = endOf(text, at))));
  return found;
}

/** @type {typeof size} */
export function count(text) {
  let total = 0;
  for (let at = 0; at < text.length; at = endOf(text, at)) total++;
  return total;
}

/** @type {typeof size} */
export const first_size = (text) => endOf(text, 0);
/** @type {(text: string, count: number | bigint) => string} */
export const drop = (text, count) => text.slice(skip(text, count));
/** @type {typeof drop} */
export const take = (text, count) => text.slice(0, skip(text, count));
/** @type {typeof drop} */
export const drop_last = (text, dropped) => (dropped <= 0 ? text : take(text, count(text) - Number(dropped)));
/** @type {(text: string) => List} */
export const to_list = (text) => toList(graphemes(text));
/** @type {(text: string) => string} */
export const reverse = (text) => graphemes(text).reverse().join("");

// Searching. As on Erlang, a match's last code point must not join the next.

/** @type {(haystack: string, needle: string, from?: number) => number} */
export function find(haystack, needle, from = 0) {
  let index = needle === "" ? -1 : haystack.indexOf(needle, from);
  while (index >= 0 && !dividesAt(haystack, index + needle.length)) index = haystack.indexOf(needle, index + 1);
  return index;
}

/** @type {(text: string, unit: number, from: number) => number} */
export function find_byte(text, unit, from) {
  const index = text.indexOf(String.fromCharCode(unit), from);
  return index < 0 ? text.length : index;
}

/** @type {(text: string, separator: string) => string[]} */
function pieces(text, separator) {
  const found = [];
  let start = 0;
  for (let end; (end = find(text, separator, start)) >= 0; start = end + separator.length)
    found.push(text.slice(start, end));
  found.push(text.slice(start));
  return found;
}

/** @type {(text: string, separator: string) => List} */
export const split = (text, separator) => toList(pieces(text, separator));
/** @type {(text: string, pattern: string, substitute: string) => string} */
export const replace = (text, pattern, substitute) => pieces(text, pattern).join(substitute);

const WHITESPACE = /\p{Pattern_White_Space}/u;

/** A space that bears a mark stays. @type {typeof reverse} */
export function trim_start(text) {
  let start = 0;
  while (start < text.length && (text[start] === " " ? dividesAt(text, start + 1) : WHITESPACE.test(text[start])))
    start++;
  return text.slice(start);
}

/** @type {typeof reverse} */
export function trim_end(text) {
  let end = text.length;
  while (end > 0 && WHITESPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}

// Putting together

/** @type {(texts: List, separator: string) => string} */
export function join(texts, separator) {
  let joined = "";
  for (let rest = texts; rest instanceof NonEmpty; rest = rest.tail) {
    if (rest !== texts) joined += separator;
    joined = append(joined, /** @type {string} */ (rest.head));
  }
  return joined;
}

/** @type {(texts: List) => string} */
export const concat = (texts) => join(texts, "");
/** @type {typeof drop} */
export const repeat = (text, times) => (times <= 0 || text === "" ? "" : text.repeat(Number(times)));

/** No mapping depends on the letters around, as that of a last sigma would. @type {typeof reverse} */
export const lowercase = (text) => text.replaceAll("Σ", "σ").toLowerCase();
/** @type {typeof reverse} */
export const uppercase = (text) => text.toUpperCase();

/** @type {typeof to_list} */
export const to_utf_codepoints = (text) =>
  toList(Array.from(text, (letter) => new UtfCodepoint(letter.codePointAt(0) ?? 0)));
/** @type {typeof concat} */
export const from_codepoints = (codepoints) =>
  Array.from(codepoints, (each) => String.fromCodePoint(/** @type {UtfCodepoint} */ (each).value)).join("");
