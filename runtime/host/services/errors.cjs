// The errors of services, as WASI numbers them.
"use strict";

const NAMES = `SUCCESS 2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED CHILD
CONNABORTED CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS INTR
INVAL IO ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT
NOEXEC NOLCK NOLINK NOMEM NOMSG NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP NOTTY NXIO
OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY XDEV`;

const NUMBERS = new Map(NAMES.split(/\s/).map((name, number) => [`E${name}`, number]));

/**
 * The result of an operation that fails so.
 * @param {string} code Such as `ENOENT`. One that WASI does not have counts as `EIO`.
 * @returns {number}
 */
function failure(code) {
  const number = NUMBERS.get(/^ERR_(INVALID_ARG|OUT_OF_RANGE)/.test(code) ? "EINVAL" : code);
  return number ? -number : failure("EIO");
}

/**
 * The result for an error of Node's.
 * @param {unknown} error
 */
function failureOf(error) {
  const { code, info } = /** @type {{ code?: unknown, info?: { code?: unknown } }} */ (error ?? {});
  return failure(String(info?.code ?? code));
}

/**
 * An error to throw.
 * @param {string} code
 */
function refusal(code) {
  return Object.assign(new Error(code), { code });
}

const AGAIN = failure("EAGAIN");

module.exports = { AGAIN, failure, failureOf, refusal };
