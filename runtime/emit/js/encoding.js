// Between text and UTF-8. The runtime also keeps any bytes in a String: one that is not UTF-8 is then a lone surrogate.
import { Error, Ok } from "../../host/ffi/prelude.js";

const STRAY = 0xdc00;
const encoder = new TextEncoder();
const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** @type {(bytes: Uint8Array) => string | undefined} */
export function decodeStrictly(bytes) {
  if (bytes.length <= 16 && bytes.every((byte) => byte < 0x80)) return String.fromCharCode(...bytes);
  try {
    return strict.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Of the sequence that this byte would start. @type {(lead: number) => number} */
export const sequenceSize = (lead) => (lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);

/** @type {(bytes: Uint8Array) => string} */
export function decode(bytes) {
  let text = decodeStrictly(bytes);
  if (text !== undefined) return text;
  text = "";
  for (let at = 0; at < bytes.length;) {
    const size = sequenceSize(bytes[at]);
    const letter = size === 1 && bytes[at] >= 0x80 ? undefined : decodeStrictly(bytes.subarray(at, at + size));
    text += letter ?? String.fromCharCode(STRAY + bytes[at]);
    at += letter === undefined ? 1 : size;
  }
  return text;
}

/** @type {(text: string) => boolean} */
export const is_valid = (text) => text.isWellFormed();

/** @type {(text: string) => Uint8Array} */
export function encode(text) {
  // Some FFI files give a Buffer for a String, which the official target bears.
  if (is_valid(String(text))) return encoder.encode(text);
  const bytesOf = (/** @type {string} */ letter) =>
    /[\udc80-\udcff]/u.test(letter) ? [letter.charCodeAt(0) - STRAY] : [...encoder.encode(letter)];
  return Uint8Array.from(Array.from(text).flatMap(bytesOf));
}

/** Takes each stray byte as Latin-1. @type {(text: string) => string} */
export const repair = (text) =>
  text.replace(/[\udc80-\udcff]/gu, (letter) => String.fromCharCode(letter.charCodeAt(0) - STRAY));

/** @type {(text: string, marks: string) => string} */
export function percent_encode(text, marks) {
  const escape = (/** @type {number} */ byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return text.replace(/[^a-zA-Z\d]/gu, (letter) =>
    marks.includes(letter) ? letter : Array.from(encode(letter), escape).join(""),
  );
}

/** As on Erlang, a `%` with fewer than two bytes after it stands for itself. @type {(text: string) => Ok | Error} */
export function percent_decode(text) {
  try {
    return new Ok(decodeURIComponent(text.replace(/%[\0-\x7f]?$/, encodeURIComponent)));
  } catch {
    return new Error(undefined);
  }
}
