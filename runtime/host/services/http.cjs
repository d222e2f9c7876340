// One exchange of HTTP, as a job whose stream has the response in frames.
"use strict";

const http = require("node:http");
const https = require("node:https");
const { alertOf, nextSettings } = require("./certificates.cjs");
const { startJob } = require("./devices.cjs");
const { failureOf, refusal } = require("./errors.cjs");

/** @import { Settings } from "./certificates.cjs" */
/** @import { Job } from "./devices.cjs" */
/** @import { Request } from "./request.cjs" */

const LARGEST_HEAD = 262_144;

const plainAgent = new http.Agent({ keepAlive: true });

/**
 * A connection is used again only with the settings that it was checked by.
 * @type {WeakMap<Settings, https.Agent>}
 */
const secureAgents = new WeakMap();

/** @param {Settings} settings */
function secureAgent(settings) {
  const options = { keepAlive: true, secureContext: settings.context, rejectUnauthorized: settings.strictness > 0 };
  const agent = secureAgents.get(settings) ?? new https.Agent(options);
  secureAgents.set(settings, agent);
  return agent;
}

/**
 * @param {string} kind
 * @param {Buffer} bytes
 */
function frame(kind, bytes) {
  const start = Buffer.alloc(5, kind);
  start.writeUInt32BE(bytes.length, 1);
  return Buffer.concat([start, bytes]);
}

/** @param {http.IncomingMessage} response */
function headOf({ httpVersion, statusCode, statusMessage, rawHeaders }) {
  const headers = rawHeaders.flatMap((name, index) => (index % 2 ? [] : [`${name}: ${rawHeaders[index + 1]}`]));
  const lines = [`HTTP/${httpVersion} ${statusCode} ${statusMessage}`, ...headers, ""];
  return Buffer.concat(lines.map((line) => frame("H", Buffer.from(`${line}\r\n`, "latin1"))));
}

/** @param {NodeJS.ErrnoException} error */
function reportOf(error) {
  const alert = alertOf(error);
  if (alert) return `alert ${alert.number} ${alert.detail}`;
  if (error.syscall === "getaddrinfo") return "name 0";
  if (error.code === "ECONNRESET" || error.code === "EPIPE") return "closed 0";
  return error.code?.startsWith("HPE_") ? `malformed 0 ${error.message}` : `connect ${-failureOf(error)}`;
}

/**
 * @param {http.ClientRequest} outgoing
 * @param {number} milliseconds
 */
function limitConnecting(outgoing, milliseconds) {
  const timer = setTimeout(() => outgoing.destroy(refusal("ETIMEDOUT")), milliseconds);
  const stop = () => clearTimeout(timer);
  outgoing.once("close", stop).once("socket", (socket) => {
    if (outgoing.reusedSocket) stop();
    else socket.once(outgoing.protocol === "https:" ? "secureConnect" : "connect", stop);
  });
}

/**
 * @param {http.ClientRequest} outgoing
 * @param {Job} job
 */
async function relay(outgoing, { write, closed }) {
  closed.addEventListener("abort", () => outgoing.destroy());
  try {
    /** @type {http.IncomingMessage} */
    const response = await new Promise((resolve, reject) => {
      outgoing.on("response", resolve).on("error", reject);
      outgoing.on("close", () => reject(refusal("ECONNRESET")));
    });
    await write(headOf(response));
    for await (const part of /** @type {AsyncIterable<Buffer>} */ (response)) {
      if (!(await write(frame("B", part)))) return;
    }
    await write(frame("E", Buffer.alloc(0)));
  } catch (error) {
    await write(frame("F", Buffer.from(reportOf(/** @type {Error} */ (error)))));
  }
}

/** @param {Request} request */
function start(request) {
  const [method, origin, path] = [request.nextText(), request.nextText(), request.nextText()];
  const [family, patience, settings] = [request.nextNumber(), request.nextNumber(), nextSettings(request)];
  const headers = Array.from({ length: 2 * request.nextNumber() }, () => request.nextBytes().toString("latin1"));
  if (!URL.canParse(origin)) throw refusal("EINVAL");
  const isSecure = origin.startsWith("https:");
  const agent = isSecure ? secureAgent(settings) : plainAgent;
  const options = { method, path, family, headers, agent, maxHeaderSize: LARGEST_HEAD };
  const outgoing = (isSecure ? https : http).request(origin, options);
  if (patience > 0) limitConnecting(outgoing, patience);
  outgoing.end(request.input);
  return startJob((job) => relay(outgoing, job));
}

/** @type {import("./request.cjs").Service} */
module.exports = { start };
