// The service `ciphers`.
"use strict";

const crypto = require("node:crypto");
const { refusal } = require("./errors.cjs");

/** @typedef {import("./request.cjs").Request} Request */

/** @param {Request} request */
function nextPart(request) {
  const end = 4 + request.input.readUInt32BE();
  const part = request.input.subarray(4, end);
  request.input = request.input.subarray(end);
  return part;
}

/** @param {Request} request */
const nextPrivate = (request) => crypto.createPrivateKey({ key: nextPart(request), format: "der", type: "pkcs8" });

/** @param {Request} request */
const nextPublic = (request) => crypto.createPublicKey({ key: nextPart(request), format: "der", type: "spki" });

/** @type {<T>(code: string, work: () => T) => T} */
function failingAs(code, work) {
  try {
    return work();
  } catch {
    throw refusal(code);
  }
}

/** @param {Request} request */
function cipher(request) {
  const name = /** @type {crypto.CipherCCMTypes} */ (request.nextText());
  if (!crypto.getCipherInfo(name)) throw refusal("ENOTSUP");
  const [key, nonce, extra, tag, data] = Array.from({ length: 5 }, () => nextPart(request));
  const { handle: authTagLength, number: encrypts } = request;
  const engine = failingAs("EINVAL", () => {
    const made = encrypts
      ? crypto.createCipheriv(name, key, nonce, { authTagLength })
      : crypto.createDecipheriv(name, key, nonce, { authTagLength });
    if (authTagLength === 0) return made.setAutoPadding(false);
    if ("setAuthTag" in made) made.setAuthTag(tag);
    return made.setAAD(extra, { plaintextLength: data.length });
  });
  const parts = failingAs(!encrypts && authTagLength > 0 ? "EBADMSG" : "EINVAL", () => [
    engine.update(data),
    engine.final(),
    ...(authTagLength > 0 && "getAuthTag" in engine ? [engine.getAuthTag()] : []),
  ]);
  for (const part of parts) request.answer(part);
}

/** @param {Request} request */
function generate(request) {
  const namedCurve = request.nextText();
  const { privateKey } = namedCurve
    ? crypto.generateKeyPairSync("ec", { namedCurve, paramEncoding: request.number ? "explicit" : "named" })
    : crypto.generateKeyPairSync("rsa", { modulusLength: request.number, publicExponent: request.handle });
  return privateKey.export({ format: "der", type: "pkcs8" });
}

/** @type {(request: Request, key: crypto.KeyObject) => crypto.SignKeyObjectInput} */
function withPadding({ handle: padding, number: saltLength }, key) {
  return padding === crypto.constants.RSA_PKCS1_PSS_PADDING ? { key, padding, saltLength } : { key };
}

/** @param {Request} request */
function sign(request) {
  const digest = request.nextText() || null;
  const key = withPadding(request, nextPrivate(request));
  return crypto.sign(digest, nextPart(request), key);
}

/** @param {Request} request */
function verify(request) {
  const digest = request.nextText() || null;
  const key = failingAs("EINVAL", () => withPadding(request, nextPublic(request)));
  const [data, signature] = [nextPart(request), nextPart(request)];
  if (!failingAs("EINVAL", () => crypto.verify(digest, data, key, signature))) throw refusal("EBADMSG");
}

/** @param {Request} request */
function rsa(request) {
  const oaepHash = request.nextText();
  const key = request.number ? nextPublic(request) : nextPrivate(request);
  const settings = { key, padding: request.handle, oaepHash, oaepLabel: nextPart(request) };
  return (request.number ? crypto.publicEncrypt : crypto.privateDecrypt)(settings, nextPart(request));
}

/** @type {(make: (request: Request) => Uint8Array) => (request: Request) => void} */
const answering = (make) => (request) => request.answer(failingAs("EINVAL", () => make(request)));

/** @type {import("./request.cjs").Service} */
module.exports = {
  cipher,
  generate: answering(generate),
  public_key: answering((request) =>
    crypto.createPublicKey(nextPrivate(request)).export({ format: "der", type: "spki" }),
  ),
  sign: answering(sign),
  verify,
  derive: answering((request) =>
    crypto.diffieHellman({ privateKey: nextPrivate(request), publicKey: nextPublic(request) }),
  ),
  rsa: answering(rsa),
};
