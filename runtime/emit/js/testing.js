// The steps of xo/internal/testing. A test may give a promise, and all that comes after it then waits.
import { describe, failureOf } from "./failures.js";
import { exit, node, print } from "./system.js";

/** @typedef {{ path: string, about: string }} Step */

/** The test at which an earlier run of the program ended. */
const endedAt = Number(node?.env.XO_TESTS_AFTER?.split(".")[0] || -1);

/** @type {Promise<unknown> | undefined} */
let waiting;
/** Whether a framework's own `main` has run, which may not have finished. */
let hasProgram = false;

/** @type {(act: () => Promise<unknown> | void) => void} */
function inTurn(act) {
  waiting = waiting ? waiting.then(act) : (act() ?? undefined);
}

/** @type {(kind: string, step: Step) => void} */
const say = (kind, { path, about }) => print(2, `\0xo-test\0${kind}\t${path}\t${about}`, true);

/** @type {typeof say} */
export function announce(kind, step) {
  inTurn(() => {
    say(kind, step);
    // As gleeunit does, so that a timer that a test has left does not keep the run going.
    if (kind === "end" && !hasProgram) exit(0);
  });
}

/** @type {(index: number, about: string, kind: string, body: () => unknown) => void} */
export function run_one(index, about, kind, body) {
  if (index <= endedAt) return;
  hasProgram ||= kind === "program";
  const step = { path: `${index}.`, about };
  const report = (/** @type {unknown} */ thrown) => {
    print(2, describe(failureOf(thrown)), true);
    say("failed", step);
  };
  inTurn(() => {
    say(kind, step);
    try {
      const result = body();
      if (result instanceof Promise) return result.catch(report);
    } catch (thrown) {
      report(thrown);
    }
  });
}
