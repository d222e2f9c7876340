// The prelude of a sealed program, whose Results have their value in a named property.
import { CustomType } from "../../host/ffi/prelude.js";

export * from "../../host/ffi/prelude.js";

export class Result extends CustomType {
  /** @param {unknown} value */
  static isResult(value) {
    return value instanceof Result;
  }

  /** @param {unknown} [value] */
  constructor(value) {
    super();
    this.$0 = value;
  }

  get 0() {
    return this.$0;
  }

  /** @returns {boolean} */
  isOk() {
    return this instanceof Ok;
  }
}

export class Ok extends Result {}

export class Error extends Result {}

export const Result$Ok = (/** @type {unknown} */ value) => new Ok(value);
export const Result$Error = (/** @type {unknown} */ detail) => new Error(detail);
export const Result$isOk = (/** @type {unknown} */ value) => value instanceof Ok;
export const Result$isError = (/** @type {unknown} */ value) => value instanceof Error;
