// Calls in each direction, of functions that take or give more than plain numbers.
/** @import { Codec, HostFunction, Raw, Signature, Word } from "./types.ts" */
import { bytesAt, explain, memory, wasm } from "./instance.js";
import { decode, encode, reject, Writer } from "./messages.js";

// @piece spareWriter()
/** @type {Writer | undefined} */
let spareWriter;

// @piece send(memory, wasm)
/** @type {(bytes: Uint8Array) => number} */
export function send(bytes) {
  const address = wasm.xoReserve(bytes.length) >>> 0;
  memory().set(bytes, address);
  return address;
}

// @piece lowerAll(Writer, encode, reject, send, spareWriter)
/** @type {(codecs: Codec[], values: unknown[], name: string, labels: string[]) => Word[]} */
function lowerAll(codecs, values, name, labels) {
  // A getter may call the module while this one is in use.
  const writer = spareWriter ?? new Writer();
  spareWriter = undefined;
  /** @type {Word[]} */
  const words = [];
  /** @type {number[]} */
  const addresses = [];
  try {
    codecs.forEach((codec, index) => {
      if (codec.lower || codec.isNil) {
        if (!codec.accepts(values[index])) reject(name, labels[index], codec, values[index]);
        if (codec.lower) words.push(codec.lower(values[index], writer));
        return;
      }
      const start = writer.size + (codec.fromBytes ? 4 : 0);
      encode(writer, codec, values[index], name, labels[index]);
      addresses.push(words.push(start, writer.size - start) - 2);
    });
  } catch (error) {
    for (const step of writer.undo) step();
    throw error;
  }
  const base = addresses.length && send(writer.bytes.subarray(0, writer.size));
  for (const index of addresses) words[index] = base + Number(words[index]);
  writer.size = writer.undo.length = 0;
  if (writer.bytes.length < 1 << 20) spareWriter = writer;
  return words;
}

// @piece liftAll(bytesAt, decode)
/** @type {(codecs: Codec<unknown>[], words: Word[]) => unknown[]} */
function liftAll(codecs, words) {
  let next = 0;
  return codecs.map((codec) => {
    if (codec.isNil) return undefined;
    if (codec.lift) return codec.lift(words[next++]);
    const bytes = bytesAt(Number(words[next++]), Number(words[next++]));
    return codec.fromBytes ? codec.fromBytes(bytes) : decode(codec, bytes);
  });
}

// @piece callModule(explain, liftAll, lowerAll)
/** @type {(raw: Raw, signature: Signature, values: unknown[]) => unknown} */
export function callModule(raw, { name, labels, parameters, result }, values) {
  try {
    const answer = raw(...lowerAll(parameters, values, name, labels));
    return liftAll([result], Array.isArray(answer) ? answer : [answer ?? 0])[0];
  } catch (error) {
    throw explain(error);
  }
}

// @piece callHost(liftAll, lowerAll)
/** @type {(host: HostFunction, signature: Signature, words: Word[]) => Word | Word[] | undefined} */
export function callHost(host, { name, parameters, result }, words) {
  const value = host(...liftAll(parameters, words));
  if (result.isNil) return undefined;
  const answer = lowerAll([result], [value], name, ["result"]);
  return result.lower ? answer[0] : answer;
}

// @piece exported(callModule, wasm)
/** @type {(name: string, labels: string[], parameters: Codec[], result: Codec) => HostFunction} */
export function exported(name, labels, parameters, result) {
  const raw = /** @type {Raw} */ (wasm[name]);
  const signature = { name, labels, parameters, result };
  return (...values) => callModule(raw, signature, values);
}

// @piece imported(callHost)
/** @type {(host: HostFunction, name: string, parameters: Codec[], result: Codec) => Raw} */
export function imported(host, name, parameters, result) {
  const signature = { name, labels: [], parameters, result };
  return (...words) => callHost(host, signature, words);
}
