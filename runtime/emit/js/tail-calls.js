// Tail calls that could go round without end. A function that makes one is an ordinary function to all other callers:
//
//   function even(n) {
//     const depth = enter(even);
//     return n === 0 || leave(depth, callee(depth, odd)(n - 1));
//   }
//
// The caller names its callee and says how many tail calls lie below. At a limit the call is put off, and they all
// return, to the first of them.

/** @typedef {(...values: unknown[]) => unknown} Callable */

const DEEPEST = 50;
const LATER = Symbol();

/** @type {{ expected: Callable | undefined, depth: number, values: unknown[] }} */
const next = { expected: undefined, depth: 0, values: [] };

/** @type {(self: Callable) => number} */
export function enter(self) {
  if (next.expected !== self) return 0;
  next.expected = undefined;
  return next.depth;
}

/** @type {Callable} */
function putOff(...values) {
  next.values = values;
  return LATER;
}

/** Nothing may run between this and the call of its result. @type {(depth: number, called: Callable) => Callable} */
export function callee(depth, called) {
  next.expected = called;
  next.depth = depth + 1;
  return depth < DEEPEST ? called : putOff;
}

/** @type {() => unknown} */
function finish() {
  for (;;) {
    const { expected, values } = next;
    next.depth = 1;
    next.values = [];
    const result = expected?.(...values);
    if (result !== LATER) return result;
  }
}

/** @type {(depth: number, result: unknown) => unknown} */
export const leave = (depth, result) => (depth === 0 && result === LATER ? finish() : result);
