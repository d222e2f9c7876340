// A failure is thrown as the official target's are: an Error with `gleam_error`, `file` and `line`.
import { Error as Failed, Ok } from "../../host/ffi/prelude.js";

/** Such as `app.gleam:3`. It is 0, or missing, if no line is to blame. @typedef {string | 0 | undefined} Site */
/**
 * As the type of xo/internal/failure/handlers.
 * @typedef {{ site: Site, kind: string, message: string, notes: { evidence: string, term?: unknown }, cause: unknown }} Failure
 */

/** The official target's name for each kind, and its message if there is no other. @type {Record<string, string[] | undefined>} */
const OFFICIAL = {
  panic: ["panic", "`panic` expression evaluated."],
  todo: ["todo", "`todo` expression evaluated. This code has not yet been implemented."],
  "pattern match failed": ["let_assert", "Pattern match failed, no pattern matched the value."],
  "assertion failed": ["assert", "Assertion failed."],
};

/** @type {WeakMap<object, Failure>} */
const failures = new WeakMap();
let evidence = "";
let details = {};
/** @type {unknown} */
let term;

/** @type {(site: Site) => string} */
export const path_of = (site) => (site ? site.slice(0, site.lastIndexOf(":")) : "");

/** @type {(site: Site) => number} */
export const line_of = (site) => (site ? Number(site.slice(site.lastIndexOf(":") + 1)) : 0);

/** @type {(line: string) => void} */
export function add_evidence(line) {
  evidence += line;
}

/** What FFI files may read of the next failure. @type {(module: string, name: string, more: object) => void} */
export function explain(module, name, more) {
  details = { module, function: name, fn: name, ...more };
}

/** @type {(kind: unknown, noted: unknown) => void} */
export function note_term(_, noted) {
  term = noted;
}

/** @type {(failure: Failure, options: Record<string, new (value?: unknown) => object>) => object} */
export const term_of = ({ notes }, { Some, None }) => (notes.term === undefined ? new None() : new Some(notes.term));

/** @type {(site: Site, kind: string, message?: string) => never} */
export function fail(site, kind, message = "") {
  const [gleam_error, usual] = OFFICIAL[kind] ?? ["panic", kind];
  const cause = Object.assign(
    new Error(message || usual),
    { gleam_error, file: path_of(site), line: line_of(site) },
    details,
  );
  failures.set(cause, { site: site ?? 0, kind, message, notes: { evidence, term }, cause });
  [evidence, term, details] = ["", undefined, {}];
  throw cause;
}

/** @type {(site: Site) => never} */
export const fail_overflow = (site) => fail(site, "integer overflow");

/** @type {() => never} */
export function trap() {
  throw new Error("unreachable code was reached");
}

/** What ends a program whatever it tries to catch. @type {(thrown: unknown) => string | undefined} */
export function fatalKindOf(thrown) {
  if (!(thrown instanceof Error) || failures.has(thrown)) return undefined;
  if (/^Maximum call stack|^too much recursion/.test(thrown.message)) return "error: stack overflow";
  if (
    thrown instanceof RangeError &&
    /^Invalid (string|array|typed array) length|allocation failed/.test(thrown.message)
  )
    return "out of memory";
  return "exitStatus" in thrown ? "" : undefined;
}

/** @type {(thrown: unknown) => Failure} */
export function failureOf(thrown) {
  if (fatalKindOf(thrown) !== undefined) throw thrown;
  const own = thrown instanceof Error && failures.get(thrown);
  return own || { site: 0, kind: "JavaScript threw", message: String(thrown), notes: { evidence: "" }, cause: thrown };
}

/** As it is printed. @type {(failure: Failure) => string} */
export const describe = ({ site, kind, message, notes }) =>
  `${site ? `${site}: ` : ""}${kind}${message && `: ${message}`}${notes.evidence}`;

/** @type {(watch: (failure: Failure) => void, body: () => unknown) => Ok | Failed} */
export function observe(watch, body) {
  try {
    return new Ok(body());
  } catch (thrown) {
    const failure = failureOf(thrown);
    watch(failure);
    return new Failed(failure);
  }
}

/** @type {(cleanup: () => void, body: () => unknown) => unknown} */
export function on_crash(cleanup, body) {
  try {
    return body();
  } catch (thrown) {
    if (fatalKindOf(thrown) === undefined) cleanup();
    throw thrown;
  }
}

/** @type {(failure: Failure) => unknown} */
export const cause_of = (failure) => failure.cause;

/** @type {(failure: Failure) => never} */
export function raise(failure) {
  throw failure.cause;
}
