// The values that stay on their own side, and cross as handles.
/** @import { Codec, HostFunction, Raw, Signature } from "./types.ts" */
/** @import { Writer } from "./messages.js" */
import { callHost, callModule } from "./calls.js";
import { wasm } from "./instance.js";
import { wordCodec } from "./scalars.js";

// @piece hostValues()
/** @type {unknown[]} */
export const hostValues = [];

// @piece freeHandles()
/** @type {number[]} */
const freeHandles = [];

// @piece addValue(freeHandles, hostValues)
/** @type {(value: unknown) => number} */
export function addValue(value) {
  const handle = freeHandles.pop() ?? hostValues.length;
  hostValues[handle] = value;
  return handle;
}

// @piece takeValue(freeHandles, hostValues)
/** @type {(handle: number) => unknown} */
export function takeValue(handle) {
  const value = hostValues[handle];
  hostValues[handle] = undefined;
  freeHandles.push(handle);
  return value;
}

// @piece giveValue(addValue, takeValue)
/** @type {(value: unknown, writer: Writer) => number} */
export function giveValue(value, writer) {
  const handle = addValue(value);
  writer.undo.push(() => takeValue(handle));
  return handle;
}

// @piece externalCodec(giveValue, takeValue, wordCodec)
export const externalCodec = wordCodec("", () => true, giveValue, takeValue);

// @piece heldValues()
/** @type {WeakMap<object, { handle: number, type: string }>} */
export const heldValues = new WeakMap();

// @piece finalizer(wasm)
const finalizer = new FinalizationRegistry((/** @type {number} */ handle) => wasm.xoRelease(handle));

// @piece own(finalizer, heldValues, wasm)
/** @type {(owner: object, handle: number, type: string) => object} */
function own(owner, handle, type) {
  heldValues.set(owner, { handle, type });
  finalizer.register(owner, handle, owner);
  function release() {
    if (!heldValues.delete(owner)) return;
    finalizer.unregister(owner);
    wasm.xoRelease(handle);
  }
  return Object.assign(owner, { release });
}

// @piece opaqueOf(heldValues, own, wordCodec)
/** @type {(type: string) => Codec<object>} */
export function opaqueOf(type) {
  return wordCodec(
    `an unreleased ${type} from this instance`,
    (value) => heldValues.get(/** @type {object} */ (value))?.type === type,
    (value) => heldValues.get(value)?.handle ?? 0,
    (handle) => own({ [Symbol.toStringTag]: type }, handle, type),
  );
}

// @piece signatureOf()
/** @type {(name: string, parts: Codec[]) => Signature} */
function signatureOf(name, parts) {
  const parameters = parts.slice(0, -1);
  return {
    name,
    labels: parameters.map((_, index) => `argument${index + 1}`),
    parameters,
    result: parts[parameters.length],
  };
}

// @piece functionOf(callModule, giveValue, heldValues, own, signatureOf, wasm, wordCodec)
/** @type {(type: string, caller: string, parts: () => Codec[]) => Codec} */
export function functionOf(type, caller, parts) {
  /** @type {Signature} */
  let signature;
  /** @param {number} handle */
  function wrap(handle) {
    signature ??= signatureOf(type, parts());
    const raw = /** @type {Raw} */ (wasm[caller]).bind(undefined, handle);
    /** @type {HostFunction} */
    const wrapper = (...values) => {
      if (!heldValues.has(wrapper)) throw new TypeError(`this ${type} has been released`);
      return callModule(raw, signature, values);
    };
    return own(wrapper, handle, type);
  }
  return wordCodec("a function", (value) => typeof value === "function", giveValue, wrap);
}

// @piece hostCaller(callHost, signatureOf, takeValue)
/** @type {(type: string, parts: Codec[]) => Raw} */
export function hostCaller(type, parts) {
  const signature = signatureOf(type, parts);
  return (handle, ...words) => callHost(/** @type {HostFunction} */ (takeValue(Number(handle))), signature, words);
}
