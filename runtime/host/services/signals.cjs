// The service `signals`, which has the terminal's raw mode too.
"use strict";

const { PassThrough } = require("node:stream");
const { Stream, add, close } = require("./devices.cjs");
const { failure, refusal } = require("./errors.cjs");

/**
 * By their numbers on Linux.
 * @type {Record<number, NodeJS.Signals>}
 */
const ENDINGS = {
  1: "SIGHUP",
  2: "SIGINT",
  3: "SIGQUIT",
  6: "SIGABRT",
  10: "SIGUSR1",
  12: "SIGUSR2",
  14: "SIGALRM",
  15: "SIGTERM",
};
/** @type {Record<number, NodeJS.Signals>} */
const SIGNALS = { ...ENDINGS, 17: "SIGCHLD", 18: "SIGCONT", 20: "SIGTSTP", 28: "SIGWINCH" };

/** @type {Map<NodeJS.Signals, () => void>} */
const traps = new Map();
/**
 * What a signal does when it is not caught, if not what the system does.
 * @type {Map<NodeJS.Signals, () => void>}
 */
const usualHandlers = new Map();

/**
 * The terminal's settings from before raw mode.
 * @type {string | undefined}
 */
let cooked;

/** @param {number} number */
function signalNumbered(number) {
  if (!(number in SIGNALS)) throw refusal("EINVAL");
  return SIGNALS[number];
}

/** @param {NodeJS.Signals} signal */
function onSignal(signal) {
  const handler = traps.get(signal) ?? usualHandlers.get(signal);
  if (handler) return handler();
  leaveRawMode();
  process.kill(process.pid, signal);
}

/** Listens for just those that the system is not to deal with. */
function updateListeners() {
  for (const [number, signal] of Object.entries(SIGNALS)) {
    const isWanted = traps.has(signal) || usualHandlers.has(signal) || (cooked !== undefined && number in ENDINGS);
    if (!isWanted) process.off(signal, onSignal);
    else if (!process.listeners(signal).includes(onSignal)) process.on(signal, onSignal);
  }
}

class Trap extends Stream {
  /** @param {NodeJS.Signals} signal */
  constructor(signal) {
    const arrivals = new PassThrough();
    super(arrivals, null);
    this.signal = signal;
    traps.set(signal, () => void (arrivals.writableNeedDrain || arrivals.write("\0")));
    updateListeners();
  }

  close() {
    traps.delete(this.signal);
    updateListeners();
  }
}

/**
 * Node's own raw mode would take Ctrl-C for a key, and make standard input non-blocking.
 * @param {string[]} settings
 */
function stty(...settings) {
  const words = ["-c", 'command -p stty "$@"', "stty", ...settings];
  const { status, stdout } = require("node:child_process").spawnSync("/bin/sh", words, {
    stdio: [0, "pipe", "ignore"],
  });
  return status === 0 ? stdout.toString().trim() : undefined;
}

function leaveRawMode() {
  if (cooked !== undefined) stty(cooked);
  cooked = undefined;
  updateListeners();
}

process.on("exit", () => void (cooked !== undefined && leaveRawMode()));

/** @type {import("./request.cjs").Service} */
module.exports = {
  catch({ number }) {
    const signal = signalNumbered(number);
    return traps.has(signal) ? failure("EBUSY") : add(new Trap(signal));
  },
  close,
  ignore({ number }) {
    usualHandlers.set(signalNumbered(number), () => {});
    updateListeners();
  },
  default({ number }) {
    usualHandlers.delete(signalNumbered(number));
    updateListeners();
  },
  stop() {
    if (!usualHandlers.has("SIGTERM")) usualHandlers.set("SIGTERM", () => process.exit(0));
    updateListeners();
  },
  raw() {
    cooked ??= require("node:tty").isatty(0) ? stty("-g") : undefined;
    if (cooked === undefined) return failure("ENOTTY");
    updateListeners();
    stty("-icrnl", "-istrip", "-ixon", "-echo", "-icanon", "-iexten", "min", "1", "time", "0");
  },
  cooked: leaveRawMode,
};
