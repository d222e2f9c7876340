// A request as an operation sees it. runtime/native/services/request.h is the same for C.
"use strict";

/**
 * @typedef {object} Question
 * @property {string} service
 * @property {string} operation
 * @property {number} handle
 * @property {bigint} number
 * @property {Uint8Array} input
 * @property {number} capacity
 */

/** @typedef {{ result: bigint, bytes: Uint8Array<ArrayBuffer> }} Reply */

/**
 * Nothing counts as 0. An operation may also throw an error with a `code`. The program waits for a promise.
 * @typedef {number | bigint | void} Outcome
 * @typedef {Record<string, (request: Request) => Outcome | Promise<Outcome>>} Service
 */

class Request {
  /** @type {Uint8Array[]} */
  #answers = [];

  /** @param {Question} question */
  constructor({ handle, number, input, capacity }) {
    this.handle = handle;
    this.number = Number(number);
    this.exactNumber = number;
    /** An operation may keep it. */
    this.input = Buffer.from(input.buffer, input.byteOffset, input.length);
    this.capacity = capacity;
  }

  /** Takes a field from the start of the input. Past the last it is empty. */
  nextBytes() {
    const end = this.input.indexOf(0);
    const field = this.input.subarray(0, Math.max(end, 0));
    this.input = this.input.subarray(end + 1);
    return field;
  }

  nextText() {
    return this.nextBytes().toString();
  }

  nextNumber() {
    return Number(this.nextText());
  }

  /** @param {Uint8Array | string} bytes */
  answer(bytes) {
    this.#answers.push(typeof bytes === "string" ? Buffer.from(bytes) : bytes);
  }

  /** @param {Uint8Array | string} text */
  answerText(text) {
    this.answer(text);
    this.answer("\0");
  }

  /** @param {number | bigint} number */
  answerNumber(number) {
    this.answerText(String(number));
  }

  /** It has a buffer to itself, which can go to another thread. */
  wholeAnswer() {
    const whole = new Uint8Array(this.#answers.reduce((size, part) => size + part.length, 0));
    let at = 0;
    for (const part of this.#answers) {
      whole.set(part, at);
      at += part.length;
    }
    return whole;
  }
}

module.exports = { Request };
