// Snapshots of a game's state.
import { send } from "./calls.js";
import { bytesAt, explain, wasm } from "./instance.js";

// @piece takeSnapshot(bytesAt, explain, wasm)
/** @param {string} type */
export function takeSnapshot(type) {
  try {
    return { type, bytes: bytesAt(...wasm.xoSnapshot()).slice() };
  } catch (error) {
    throw explain(error);
  }
}

// @piece restoreSnapshot(explain, send, wasm)
/** @type {(type: string, snapshot?: { type: string, bytes: unknown }) => void} */
export function restoreSnapshot(type, snapshot) {
  if (!(snapshot?.bytes instanceof Uint8Array)) throw new TypeError("restore: `snapshot` must be a snapshot");
  if (snapshot.type !== type) throw new TypeError("restore: `snapshot` is of another type of state");
  try {
    wasm.xoRestore(send(snapshot.bytes), snapshot.bytes.length);
  } catch (error) {
    throw explain(error);
  }
}

// @piece refuseSnapshot()
/** @param {string} obstacle */
export function refuseSnapshot(obstacle) {
  throw new Error(`this game has no snapshots, because its state can hold a \`${obstacle}\``);
}
