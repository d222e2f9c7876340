// The service `sqlite`. runtime/native/services/sqlite_values.h has the form of its values.
"use strict";

const { Device, add, close, find } = require("./devices.cjs");
const { refusal } = require("./errors.cjs");

/** @import { DatabaseSync, StatementSync } from "node:sqlite" */
/** @import { Request } from "./request.cjs" */
/** @typedef {null | bigint | number | string | Uint8Array} Value */

const TAG = { null: 0, integer: 1, float: 2, text: 3, blob: 4, endOfRow: 5 };
const CODE = { ok: 0, busy: 5, stale: 517, row: 100, done: 101 };
const BATCH_SIZE = 32768;

/** Comments, quoted texts and names, which may look like parameters, and then a parameter. */
const TOKEN =
  /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|(\?\d*|[:@$#][\w$\x80-\uffff]+)|[\w$\x80-\uffff]+/g;
const NO_STATEMENT = /^(?:[\s;]|--.*(?!.)|\/\*(?:(?!\*\/)[^])*(?:\*\/|$))*(?:$|\0)/;

function load() {
  // The warning that it is experimental is not for xo's users.
  process.removeAllListeners("warning");
  const sqlite = process.getBuiltinModule?.("node:sqlite");
  if (sqlite && "setReturnArrays" in sqlite.StatementSync.prototype) return sqlite;
  throw new Error(
    `this program needs SQLite, which Node ${process.versions.node} lacks\nhint: install Node 24 or later`,
  );
}

/** @param {Value} value */
function encode(value) {
  if (value === null) return Buffer.of(TAG.null);
  if (typeof value === "bigint") return Buffer.of(TAG.integer, ...new Uint8Array(BigInt64Array.of(value).buffer));
  if (typeof value === "number") return Buffer.of(TAG.float, ...new Uint8Array(Float64Array.of(value).buffer));
  const bytes = typeof value === "string" ? Buffer.from(value) : value;
  const head = Buffer.alloc(5, typeof value === "string" ? TAG.text : TAG.blob);
  head.writeUInt32LE(bytes.length, 1);
  return Buffer.concat([head, bytes]);
}

/** @param {Buffer} bytes */
function decode(bytes) {
  /** @type {Value[]} */
  const values = [];
  for (let at = 0; at < bytes.length;) {
    const tag = bytes[at++];
    if (tag === TAG.null) {
      values.push(null);
    } else if (tag === TAG.integer || tag === TAG.float) {
      values.push(tag === TAG.integer ? bytes.readBigInt64LE(at) : bytes.readDoubleLE(at));
      at += 8;
    } else {
      const part = bytes.subarray(at + 4, at + 4 + bytes.readUInt32LE(at));
      values.push(tag === TAG.text ? part.toString() : part);
      at += 4 + part.length;
    }
  }
  return values;
}

/**
 * Gives the row's size.
 * @type {(request: Request, row: Value[]) => number}
 */
function answerRow(request, row) {
  const bytes = Buffer.concat([...row.map(encode), Buffer.of(TAG.endOfRow)]);
  request.answer(bytes);
  return bytes.length;
}

/**
 * An error of SQLite's is an answer. Node does not say where it is, or whether to wait could be a deadlock.
 * @type {(operation: (request: Request) => number) => (request: Request) => number}
 */
const explaining = (operation) => (request) => {
  try {
    return operation(request);
  } catch (error) {
    const { message, errcode, errstr } = /** @type {Error & { errcode?: number, errstr: string }} */ (error);
    if (errcode === undefined) throw error;
    answerRow(request, [message, errstr, -1n, BigInt((errcode & 0xff) === CODE.busy && errcode !== CODE.stale)]);
    return errcode;
  }
};

/**
 * Node does not tell them. One that is only `?` has no name.
 * @param {string} sql
 */
function parametersOf(sql) {
  /** @type {(string | null)[]} */
  const names = [];
  for (const [, name] of sql.matchAll(TOKEN)) {
    if (name === "?") names.push(null);
    else if (name?.startsWith("?")) names[Number(name.slice(1)) - 1] ??= name;
    else if (name && !names.includes(name)) names.push(name);
  }
  return Array.from(names, (name) => name ?? null);
}

class Connection extends Device {
  /** @param {DatabaseSync} database */
  constructor(database) {
    super();
    this.database = database;
  }

  /** @param {string} sql */
  prepare(sql) {
    try {
      const compiled = this.database.prepare(sql);
      compiled.setReadBigInts(true);
      compiled.setReturnArrays(true);
      return compiled;
    } finally {
      // The waiting is the program's to do, and this pragma acts as it is prepared.
      if (/busy_timeout/i.test(sql)) this.database.exec("pragma busy_timeout = 0");
    }
  }

  close() {
    this.database.close();
  }
}

class Statement extends Device {
  /** @type {Iterator<unknown> | undefined} */
  #rows;

  /** @param {StatementSync} compiled */
  constructor(compiled) {
    super();
    this.compiled = compiled;
    this.parameters = parametersOf(compiled.sourceSQL);
  }

  /** @param {Value[]} values */
  #start(values) {
    const isNamed = (/** @type {number} */ index) => /^[^?]/.test(this.parameters[index] ?? "");
    const named = values.flatMap((value, index) => (isNamed(index) ? [[this.parameters[index], value]] : []));
    const others = values.filter((_, index) => !isNamed(index));
    return this.compiled.iterate(Object.fromEntries(/** @type {[string, Value][]} */ (named)), ...others);
  }

  /** @param {Request} request */
  fetch(request) {
    const rows = this.#rows ?? this.#start(decode(request.input));
    this.#rows = undefined;
    for (let size = 0; size < BATCH_SIZE;) {
      const next = nextOf(rows);
      if (next.done) return CODE.done;
      size += answerRow(request, /** @type {Value[]} */ (next.value));
    }
    this.#rows = rows;
    return CODE.row;
  }

  close() {
    this.#rows?.return?.();
    // An older Node leaves this to its collector.
    /** @type {{ close?: () => void }} */ (this.compiled).close?.();
  }
}

/**
 * One that has met a lock would go on holding its own.
 * @param {Iterator<unknown>} rows
 */
function nextOf(rows) {
  try {
    return rows.next();
  } catch (error) {
    rows.return?.();
    throw error;
  }
}

/** @returns {never} */
function unsupported() {
  throw refusal("ENOTSUP");
}

/** @type {import("./request.cjs").Service} */
module.exports = {
  open: explaining((request) => {
    const options = { enableForeignKeyConstraints: false, defensive: false };
    answerRow(request, [BigInt(add(new Connection(new (load().DatabaseSync)(request.nextText(), options))))]);
    return CODE.ok;
  }),
  prepare: explaining((request) => {
    const connection = find(request.handle, Connection);
    const sql = request.input.toString();
    if (NO_STATEMENT.test(sql)) return CODE.done;
    const statement = new Statement(connection.prepare(sql));
    const columns = statement.compiled.columns();
    const size = Math.min(Buffer.byteLength(statement.compiled.sourceSQL), request.input.length);
    const names = columns.map(({ name }) => name);
    const types = columns.map(({ type }) => type);
    for (const row of [[BigInt(add(statement)), BigInt(size)], statement.parameters, names, types]) {
      answerRow(request, row);
    }
    return CODE.ok;
  }),
  fetch: explaining((request) => (request.number ? unsupported() : find(request.handle, Statement).fetch(request))),
  facts(request) {
    const connection = find(request.handle, Connection);
    /** @type {unknown} */
    const counts = connection.prepare("select changes(), last_insert_rowid()").get();
    answerRow(request, [.../** @type {bigint[]} */ (counts), BigInt(!connection.database.isTransaction)]);
  },
  interrupt: unsupported,
  status: unsupported,
  close,
};
