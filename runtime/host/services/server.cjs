// Answers a program's requests on the main thread, which has the signals and the terminal. caller.cjs sends them.
"use strict";

const { CELL } = require("./caller.cjs");
const { closeAll, isFlushed, news, newsEvents } = require("./devices.cjs");
const { failure, failureOf } = require("./errors.cjs");
const { Request } = require("./request.cjs");

/** @import { Line } from "./caller.cjs" */
/** @import { Outcome, Question, Service } from "./request.cjs" */

/** How long a program that has ended waits for its peers to take what it wrote. */
const LAST_WAIT_MILLISECONDS = 5000;

/** @type {Map<string, Service>} */
const services = new Map();

/** @param {string} name */
function serviceNamed(name) {
  /** @type {unknown} */
  const service = services.get(name) ?? require(`./${name}.cjs`);
  services.set(name, /** @type {Service} */ (service));
  return /** @type {Service} */ (service);
}

/** @type {(question: Question, request: Request) => Promise<Outcome>} */
async function perform({ service, operation }, request) {
  const operations = serviceNamed(service);
  if (!Object.hasOwn(operations, operation)) return failure("ENOSYS");
  try {
    return await operations[operation](request);
  } catch (error) {
    // One without a code is a fault of the host's, or says what this Node lacks.
    if (!(error instanceof Error && "code" in error)) throw error;
    return failureOf(error);
  }
}

/**
 * @param {Line} line
 * @param {(error: Error) => void} crash
 */
function serve({ port, cells }, crash) {
  // One process may run several programs in turn.
  closeAll();
  /** @param {number} cell */
  const raise = (cell) => {
    Atomics.store(cells, cell, 1);
    Atomics.notify(cells, cell);
  };
  /** @param {Question} question */
  const answer = async (question) => {
    const request = new Request(question);
    const result = BigInt((await perform(question, request)) ?? 0);
    const bytes = request.wholeAnswer();
    if (news.size === 0) Atomics.store(cells, CELL.hasNews, 0);
    port.postMessage({ result, bytes }, [bytes.buffer]);
    raise(CELL.hasReply);
  };
  newsEvents.removeAllListeners().on("news", () => raise(CELL.hasNews));
  port.on("message", (/** @type {Question} */ question) => void answer(question).catch(crash));
}

/**
 * Ends the process, once the system has what the program wrote.
 * @param {number} status
 */
function finish(status, deadline = performance.now() + LAST_WAIT_MILLISECONDS) {
  if (isFlushed() || performance.now() > deadline) process.exit(status);
  setTimeout(finish, 2, status, deadline);
}

module.exports = { finish, serve };
