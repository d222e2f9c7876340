// The settings of TLS, and the alerts that say why a handshake failed, for `tls` and `http`.
"use strict";

const tls = require("node:tls");
const { refusal } = require("./errors.cjs");

/** @import { Request } from "./request.cjs" */

/**
 * @typedef {object} Settings
 * @property {number} strictness
 * @property {tls.SecureContextOptions} options
 * @property {tls.SecureContext} context
 */

const FIELDS_OF_SETTINGS = 7;
const MOST_KEPT = 16;

/**
 * The first that matches an error's code gives the alert. For a certificate, the choice is OTP's.
 * @type {[RegExp, number][]}
 */
const ALERTS = [
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)|ALERT_CERTIFICATE_EXPIRED/, 45],
  [/^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|^SELF_SIGNED_CERT_IN_CHAIN|ALERT_UNKNOWN_CA/, 48],
  [/CERTIFICATE_REQUIRED|DID_NOT_RETURN_A_CERTIFICATE/, 116],
  [/NO_APPLICATION_PROTOCOL/, 120],
  [/PROTOCOL_VERSION|UNSUPPORTED_PROTOCOL/, 70],
  [/BAD_RECORD_MAC/, 20],
  [/CERT|^INVALID_(CA|PURPOSE)|^PATH_LENGTH|^UNSPECIFIED/, 42],
  [/^ERR_(SSL|TLS)_|^EPROTO$/, 40],
];

/**
 * A context is slow to make.
 * @type {Map<string, Settings>}
 */
const kept = new Map();

/** Before Node 22.15 there are only its own. */
function systemAuthorities() {
  const found = "getCACertificates" in tls ? tls.getCACertificates("system") : [];
  return found.length > 0 ? found : undefined;
}

/** @type {(minor: string | undefined) => tls.SecureVersion} */
const versionOf = (minor) => (minor === "3" ? "TLSv1.3" : "TLSv1.2");

/**
 * @param {string[]} fields
 * @returns {Settings}
 */
function makeSettings([level, oldest, newest, authorities, chain, key, passphrase]) {
  const strictness = Number(level);
  const options = {
    minVersion: versionOf(oldest),
    maxVersion: versionOf(newest),
    ca: strictness === 0 ? [] : authorities || systemAuthorities(),
    ...(chain ? { cert: chain, key: key || "\n", passphrase } : {}),
  };
  try {
    return { strictness, options, context: tls.createSecureContext(options) };
  } catch {
    throw refusal("EINVAL");
  }
}

/** @param {Request} request */
function nextSettings(request) {
  const fields = Array.from({ length: FIELDS_OF_SETTINGS }, () => request.nextText());
  const name = fields.join("\0");
  const settings = kept.get(name) ?? makeSettings(fields);
  kept.delete(name);
  kept.set(name, settings);
  for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
  return settings;
}

/**
 * Gives nothing for an error that is not one of TLS.
 * @param {unknown} error
 */
function alertOf(error) {
  const { code, reason, message } = /** @type {{ code?: string, reason?: string, message?: string }} */ (error ?? {});
  const number = ALERTS.find(([pattern]) => pattern.test(code ?? ""))?.[1];
  return number === undefined ? undefined : { number, detail: (reason ?? message ?? "").replaceAll("\0", "") };
}

module.exports = { alertOf, nextSettings };
