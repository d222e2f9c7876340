// TLS on a connected socket. The handle stays the socket's.
"use strict";

const net = require("node:net");
const tls = require("node:tls");
const { alertOf, nextSettings } = require("./certificates.cjs");
const devices = require("./devices.cjs");
const { AGAIN, failure, failureOf, refusal } = require("./errors.cjs");

/** @import { Settings } from "./certificates.cjs" */
/** @import { Request } from "./request.cjs" */

/**
 * @typedef {object} Session
 * @property {devices.Stream} stream
 * @property {net.Socket} plain
 * @property {tls.TLSSocket} [secure] It is there once the handshake has succeeded.
 * @property {unknown} [error] Why the handshake failed.
 */

/** How long a closed socket has to send its closing alert. */
const CLOSING_MILLISECONDS = 5000;
/** The program has its own limit for a handshake. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** @type {Map<number, Session>} */
const sessions = new Map();

/** @param {Request} request */
function sessionOf({ handle }) {
  const session = sessions.get(handle);
  if (!session) throw refusal("ENOTCONN");
  return session;
}

/** @param {Request} request */
function secureOf(request) {
  const { secure } = sessionOf(request);
  if (!secure) throw refusal("ENOTCONN");
  return secure;
}

/**
 * An address is checked like a name, but is not sent.
 * @param {net.Socket} socket
 * @param {string} name
 * @param {tls.ConnectionOptions} protocols
 * @param {Settings} settings
 * @returns {Promise<tls.TLSSocket>}
 */
function beClient(socket, name, protocols, { strictness, context }) {
  return new Promise((resolve, reject) => {
    const secure = tls.connect({
      ...protocols,
      socket,
      secureContext: context,
      rejectUnauthorized: strictness > 0,
      servername: net.isIP(name) ? "" : name,
      checkServerIdentity: (_, certificate) => (name ? tls.checkServerIdentity(name, certificate) : undefined),
    });
    secure.on("secureConnect", () => resolve(secure)).on("error", reject);
  });
}

/**
 * Node would refuse a client's certificate without saying why, so that is done here.
 * @param {tls.TLSSocket} secure
 * @param {number} strictness
 */
function checkClient(secure, strictness) {
  if (strictness === 0 || secure.authorized) return secure;
  const isShown = secure.getPeerX509Certificate() !== undefined;
  if (!isShown && strictness === 1) return secure;
  secure.destroy();
  throw refusal(isShown ? String(secure.authorizationError) : "CERTIFICATE_REQUIRED");
}

/**
 * @param {net.Socket} socket
 * @param {Map<string, Settings>} hosts
 * @param {tls.TlsOptions} protocols
 * @param {Settings} settings
 */
async function beServer(socket, hosts, protocols, { strictness, options }) {
  const server = tls.createServer({
    ...options,
    ...protocols,
    requestCert: strictness > 0,
    rejectUnauthorized: false,
    handshakeTimeout: LONGEST_TIMER,
    SNICallback: (name, choose) => choose(null, hosts.get(name.toLowerCase())?.context),
  });
  /** @type {tls.TLSSocket} */
  const secure = await new Promise((resolve, reject) => {
    server.on("secureConnection", resolve).on("tlsClientError", reject).emit("connection", socket);
  });
  return checkClient(secure, strictness);
}

/** @param {Request} request */
function nextHosts(request) {
  /** @type {Map<string, Settings>} */
  const hosts = new Map();
  while (request.input.length > 0) hosts.set(request.nextText().toLowerCase(), nextSettings(request));
  return hosts;
}

/**
 * @param {Session} session
 * @param {() => Promise<tls.TLSSocket>} shakeHands
 */
async function follow(session, shakeHands) {
  // Otherwise Node would go on waiting for a peer that has left.
  session.plain.allowHalfOpen = false;
  try {
    session.secure = await shakeHands();
    session.secure.allowHalfOpen = true;
    session.stream.attach(session.secure, session.secure);
  } catch (error) {
    session.error = error;
  }
  session.stream.announce();
}

/** @param {Request} request */
function start(request) {
  if (sessions.has(request.handle)) throw refusal("EISCONN");
  const stream = devices.find(request.handle, devices.Stream);
  const plain = stream.readable;
  if (!(plain instanceof net.Socket) || plain.destroyed || plain.readableEnded) throw refusal("ECONNRESET");
  const name = request.nextText();
  const names = Array.from({ length: request.nextNumber() }, () => request.nextText());
  const protocols = names.length > 0 ? { ALPNProtocols: names } : {};
  const [settings, hosts] = [nextSettings(request), nextHosts(request)];
  const session = { stream, plain };
  sessions.set(request.handle, session);
  stream.attach(null, null);
  const isServer = request.number !== 0;
  void follow(session, () =>
    isServer ? beServer(plain, hosts, protocols, settings) : beClient(plain, name, protocols, settings),
  );
}

/**
 * @param {Request} request
 * @param {unknown} error
 * @param {number} otherwise The result if it is not an error of TLS.
 */
function explain(request, error, otherwise) {
  const alert = alertOf(error);
  if (!alert) return otherwise;
  request.answerNumber(alert.number);
  request.answerText(alert.detail);
  return failure("EPROTO");
}

/**
 * @param {Request} request
 * @param {"read" | "write"} operation
 */
function transfer(request, operation) {
  const { stream } = sessionOf(request);
  const result = stream[operation](request);
  return result > 0 ? result : explain(request, stream.error, result);
}

/** @param {Request} request */
function close(request) {
  const { stream, plain, secure } = sessionOf(request);
  sessions.delete(request.handle);
  if (!secure) plain.destroy();
  else if (secure.writable && secure.writableLength === 0) {
    stream.attach(null, null);
    secure.setTimeout(CLOSING_MILLISECONDS, () => secure.destroy()).end(() => secure.destroy());
  }
  return devices.close(request);
}

/** @type {import("./request.cjs").Service} */
module.exports = {
  start,
  close,
  check: (request) => void nextSettings(request),
  read: (request) => transfer(request, "read"),
  write: (request) => transfer(request, "write"),
  shutdown: (request) => void secureOf(request).end(),
  certificate: (request) => request.answer(secureOf(request).getPeerX509Certificate()?.raw ?? ""),

  handshake(request) {
    const { secure, error } = sessionOf(request);
    if (secure) return 0;
    return error ? explain(request, error, failureOf(error)) : AGAIN;
  },

  describe(request) {
    const secure = secureOf(request);
    request.answerText(secure.servername || "");
    request.answer(secure.alpnProtocol || "");
    return secure.getProtocol() === "TLSv1.3" ? 3 : 2;
  },
};
