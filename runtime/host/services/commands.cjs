// The service `commands`.
"use strict";

const buffer = require("node:buffer");
const { spawn, spawnSync } = require("node:child_process");
const events = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const { PassThrough } = require("node:stream");
const { Stream, add, find } = require("./devices.cjs");
const { refusal } = require("./errors.cjs");

/** @import { ChildProcess } from "node:child_process" */
/** @import { Socket } from "node:net" */
/** @import { Request } from "./request.cjs" */

/** @type {Record<string, "inherit" | "ignore" | "pipe">} */
const WIRES = { i: "inherit", n: "ignore", r: "pipe", w: "pipe" };

class Ending extends Stream {
  /** @param {ChildProcess} child */
  constructor(child) {
    const status = new PassThrough();
    super(status, null);
    this.child = child;
    child.on("error", () => {});
    child.on("exit", (code, signal) => status.end(String(signal ? -os.constants.signals[signal] : code)));
  }
}

/**
 * Node would pass on other bytes than it was given.
 * @param {Request} request
 */
function nextText(request) {
  const bytes = request.nextBytes();
  if (!buffer.isUtf8(bytes)) throw refusal("EILSEQ");
  return bytes.toString();
}

/** @param {Request} request */
function nextTexts(request) {
  return Array.from({ length: request.nextNumber() }, () => nextText(request));
}

/**
 * @param {string} entry
 * @returns {[string, string]}
 */
function nameAndValue(entry) {
  const end = entry.indexOf("=");
  return [entry.slice(0, end), entry.slice(end + 1)];
}

/** Node cannot give one of its own pipes to a child twice, and has no call that makes another. */
function newPipe() {
  const directory = fs.mkdtempSync(`${os.tmpdir()}/xo-pipe-`);
  const path = `${directory}/pipe`;
  try {
    const { error } = spawnSync("/bin/sh", ["-c", 'command -p mkfifo -- "$0"', path], { stdio: "ignore" });
    if (error) throw error;
    const fd = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const reader = new (require("node:net").Socket)({ fd, readable: true, writable: false });
    try {
      return { reader, writer: fs.openSync(path, fs.constants.O_WRONLY) };
    } catch (failure) {
      reader.destroy();
      throw failure;
    }
  } finally {
    fs.rmSync(path, { force: true });
    fs.rmdirSync(directory);
  }
}

/**
 * Gives the child, and this program's end of each of its streams.
 * @param {string} path
 * @param {string[]} args
 * @param {string[]} wiring
 * @param {import("node:child_process").SpawnOptions} options
 */
async function launch(path, args, wiring, options) {
  const shared = wiring.includes("o") ? newPipe() : undefined;
  const stdio = wiring.map((wire, stream) => (shared && (stream === 1 || wire === "o") ? shared.writer : WIRES[wire]));
  try {
    const child = spawn(path.includes("/") ? path : `./${path}`, args, { ...options, stdio });
    await events.once(child, "spawn");
    const ends = child.stdio.map((end, stream) => (shared && stream === 1 ? shared.reader : end));
    return { child, ends: /** @type {Socket[]} */ (ends) };
  } catch (error) {
    shared?.reader.destroy();
    throw error;
  } finally {
    if (shared) fs.closeSync(shared.writer);
  }
}

/** @type {import("./request.cjs").Service} */
module.exports = {
  async start(request) {
    const [path, directory, wiring] = [nextText(request), nextText(request), nextText(request).split("")];
    const [argv0, ...args] = nextTexts(request);
    const env = Object.fromEntries(nextTexts(request).map(nameAndValue));
    const options = { argv0, env, cwd: directory || undefined, detached: request.number !== 0 };
    const { child, ends } = await launch(path, args, wiring, options);
    request.answerNumber(Number(child.pid));
    wiring.forEach((wire, stream) => {
      if (wire === "r") request.answerNumber(add(new Stream(null, ends[stream])));
      if (wire === "w") request.answerNumber(add(new Stream(ends[stream], null)));
    });
    return add(new Ending(child));
  },
  signal(request) {
    const { child } = find(request.handle, Ending);
    if (child.exitCode === null && child.signalCode === null) process.kill(request.number, request.nextText());
  },
  own_id: () => process.pid,
  release: (request) => request.answer(os.release()),
};
