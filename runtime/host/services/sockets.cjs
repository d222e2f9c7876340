// The service `sockets`. Node opens, binds and connects in one step, so a socket remembers what it is told until then.
"use strict";

const dgram = require("node:dgram");
const dns = require("node:dns/promises");
const events = require("node:events");
const net = require("node:net");
const os = require("node:os");
const { Device, Stream, add, find, startJob } = require("./devices.cjs");
const { AGAIN, failure, failureOf, refusal } = require("./errors.cjs");

/** @import { Request } from "./request.cjs" */
/** @typedef {{ family: string, address: string, port: number }} Endpoint */
/** @typedef {Record<string, number>} Options */

/** Node takes all that comes, so beyond these it is dropped, as the system would drop it. */
const MOST_WAITING_CONNECTIONS = 4096;
const MOST_WAITING_BYTES = 1 << 20;
const BYTES_PER_DATAGRAM = 512;

/** @type {Options} */
const SHARED_DEFAULTS = { reuseaddr: 0, reuseport: 0, ipv6_v6only: 0, linger: 0, recbuf: 131072, sndbuf: 131072 };

/** A stream socket, until it listens. */
class Connection extends Stream {
  /** @type {net.Socket | undefined} */
  socket;
  /** @type {Listener | undefined} */
  listener;
  /** @type {Endpoint | undefined} */
  own;
  /** @type {Endpoint | undefined} */
  peer;
  isReadShut = false;

  /**
   * @param {string} family
   * @param {Options} options
   */
  constructor(family, options = { ...SHARED_DEFAULTS, nodelay: 0, keepalive: 0 }) {
    super(null, null);
    this.family = family;
    this.options = options;
  }

  /** @param {net.Socket} socket */
  use(socket) {
    this.socket = socket.on("connect", () => this.announce());
    this.attach(socket, socket);
    this.applyOptions();
    return this;
  }

  applyOptions() {
    this.socket?.setNoDelay(Boolean(this.options.nodelay)).setKeepAlive(Boolean(this.options.keepalive));
  }

  /** @param {boolean} isPeer */
  endpoint(isPeer) {
    const { family, socket } = this;
    if (isPeer && !socket) throw refusal("ENOTCONN");
    if (family === "local") return (isPeer ? this.peer : this.own) ?? { family, address: "", port: 0 };
    if (!socket) return endpointOf(this.listener?.server.address());
    return endpointOf(isPeer ? { address: socket.remoteAddress, port: socket.remotePort } : socket.address());
  }

  /** @param {Request} request */
  read(request) {
    const result = super.read(request);
    return result === AGAIN && this.isReadShut ? 0 : result;
  }

  close() {
    this.listener?.close();
    if (this.options.linger && this.family !== "local") this.socket?.resetAndDestroy();
    return super.close();
  }
}

class Listener {
  /** @type {Connection[]} */
  waiting = [];

  /** @param {Connection} device */
  constructor(device) {
    this.server = net.createServer({ allowHalfOpen: true, pauseOnConnect: true }, (socket) => {
      if (this.waiting.length >= MOST_WAITING_CONNECTIONS) return void socket.destroy();
      const connection = new Connection(device.family, { ...device.options }).use(socket);
      connection.own = device.own;
      this.waiting.push(connection);
      device.announce();
    });
    // Once it listens, an error is the loss of one connection.
    this.server.on("error", () => {});
  }

  close() {
    this.server.close();
    for (const { socket } of this.waiting) socket?.destroy();
  }
}

class Datagrams extends Device {
  /** @type {dgram.Socket | undefined} */
  socket;
  /** @type {Options} */
  options = { ...SHARED_DEFAULTS, broadcast: 0, ttl: 64, multicast_ttl: 1, multicast_loop: 1 };
  /** @type {{ bytes: Buffer, peer: Endpoint }[]} */
  waiting = [];
  waitingBytes = 0;
  /** @type {unknown} */
  error;

  /** @param {string} family */
  constructor(family) {
    super();
    this.family = family;
  }

  /** @param {Endpoint} own */
  async bind({ address, port }) {
    const { reuseaddr, reuseport, ipv6_v6only: onlyV6 } = this.options;
    const sharing = { reuseAddr: Boolean(reuseaddr), reusePort: Boolean(reuseport), ipv6Only: Boolean(onlyV6) };
    const socket = dgram.createSocket({ type: this.family === "inet" ? "udp4" : "udp6", ...sharing });
    this.socket = socket.on("message", (bytes, peer) => this.#keep(bytes, endpointOf(peer)));
    socket.on("error", (error) => {
      this.error = error;
      this.announce();
    });
    await events.once(socket.bind({ address, port, exclusive: true }), "listening");
    this.applyOptions();
  }

  /**
   * @param {Buffer} bytes
   * @param {Endpoint} peer
   */
  #keep(bytes, peer) {
    if (this.waitingBytes > MOST_WAITING_BYTES) return;
    this.waitingBytes += bytes.length + BYTES_PER_DATAGRAM;
    this.waiting.push({ bytes, peer });
    this.announce();
  }

  take() {
    const { error } = this;
    this.error = undefined;
    if (error instanceof Error) throw error;
    const first = this.waiting.shift();
    if (first) this.waitingBytes -= first.bytes.length + BYTES_PER_DATAGRAM;
    return first;
  }

  applyOptions() {
    const { socket, options } = this;
    socket?.setBroadcast(Boolean(options.broadcast));
    socket?.setTTL(Number(options.ttl));
    socket?.setMulticastTTL(Number(options.multicast_ttl));
    socket?.setMulticastLoopback(Boolean(options.multicast_loop));
    socket?.setRecvBufferSize(Number(options.recbuf));
    socket?.setSendBufferSize(Number(options.sndbuf));
  }

  bound() {
    if (!this.socket) throw refusal("EINVAL");
    return this.socket;
  }

  /** @param {boolean} isPeer */
  endpoint(isPeer) {
    return endpointOf(isPeer ? remoteAddress(this.bound()) : this.bound().address());
  }

  /** @param {Endpoint} peer */
  async connect({ address, port }) {
    const socket = this.bound();
    if (remoteAddress(socket)) socket.disconnect();
    socket.connect(port, address);
    await events.once(socket, "connect");
  }

  close() {
    this.socket?.close();
  }
}

/** @param {dgram.Socket} socket */
function remoteAddress(socket) {
  try {
    return socket.remoteAddress();
  } catch {
    return undefined;
  }
}

/**
 * @param {unknown} found What Node gives for an address.
 * @returns {Endpoint}
 */
function endpointOf(found) {
  const { address, port = 0 } = /** @type {{ address?: string, port?: number }} */ (found ?? {});
  if (address === undefined) throw refusal("ENOTCONN");
  return { family: address.includes(":") ? "inet6" : "inet", address: address.replace(/%.*/, ""), port };
}

/** @param {Request} request */
function nextEndpoint(request) {
  const endpoint = { family: request.nextText(), address: request.nextText(), port: request.nextNumber() };
  const size = Buffer.byteLength(endpoint.address);
  if (endpoint.family === "local" ? size === 0 || size > 107 : !net.isIP(endpoint.address)) throw refusal("EINVAL");
  return endpoint;
}

/**
 * @param {Request} request
 * @param {Endpoint} endpoint
 */
function answerEndpoint(request, { family, address, port }) {
  request.answerText(family);
  request.answerText(address);
  request.answerNumber(port);
}

/** @param {Request} request */
function findSocket({ handle }) {
  const device = find(handle, Device);
  return device instanceof Datagrams ? device : find(handle, Connection);
}

/**
 * Node would take a path that is only digits for a port.
 * @param {Endpoint} endpoint
 */
function placeOf({ family, address, port }) {
  return family === "local" ? { path: address.includes("/") ? address : `./${address}` } : { host: address, port };
}

/** @type {import("./request.cjs").Service} */
module.exports = {
  open: (request) => add(request.number ? new Datagrams(request.nextText()) : new Connection(request.nextText())),
  bind(request) {
    const device = findSocket(request);
    if (device instanceof Datagrams) return device.bind(nextEndpoint(request));
    device.own = nextEndpoint(request);
    return 0;
  },
  async listen({ handle, number: backlog }) {
    const device = find(handle, Connection);
    if (!device.own) throw refusal("EINVAL");
    const sharing = { ipv6Only: Boolean(device.options.ipv6_v6only), reusePort: Boolean(device.options.reuseport) };
    device.listener = new Listener(device);
    await events.once(device.listener.server.listen({ ...placeOf(device.own), ...sharing, backlog }), "listening");
  },
  accept({ handle }) {
    const connection = find(handle, Connection).listener?.waiting.shift();
    return connection ? add(connection) : AGAIN;
  },
  connect(request) {
    const device = findSocket(request);
    if (device instanceof Datagrams) return device.connect(nextEndpoint(request));
    device.peer = nextEndpoint(request);
    const own = device.own ? { localAddress: device.own.address, localPort: device.own.port } : {};
    device.use(net.connect({ ...placeOf(device.peer), ...own, allowHalfOpen: true }));
    return 0;
  },
  connected(request) {
    const device = findSocket(request);
    if (device instanceof Datagrams) return 0;
    if (device.error) return failureOf(device.error);
    return device.socket?.connecting ? AGAIN : 0;
  },
  shutdown({ handle, number }) {
    const device = find(handle, Connection);
    if (number !== 0) device.writable?.end();
    if (number !== 1) device.isReadShut = true;
    device.announce();
  },
  endpoint: (request) => answerEndpoint(request, findSocket(request).endpoint(request.number !== 0)),
  // Never 1: Node may tell of the end only after another read.
  receive: (request) => Math.min(find(request.handle, Connection).read(request), 0),
  send_datagram(request) {
    const socket = find(request.handle, Datagrams).bound();
    const peer = request.number ? nextEndpoint(request) : undefined;
    const connected = remoteAddress(socket);
    if (!peer && !connected) return failure("EDESTADDRREQ");
    if (peer && connected) return failure("EISCONN");
    return new Promise((resolve) => {
      const report = (/** @type {Error | null} */ error) => resolve(error ? failureOf(error) : request.input.length);
      if (peer) socket.send(request.input, peer.port, peer.address, report);
      else socket.send(request.input, report);
    });
  },
  receive_datagram(request) {
    const first = find(request.handle, Datagrams).take();
    if (!first) return AGAIN;
    answerEndpoint(request, first.peer);
    request.answer(first.bytes);
    return first.bytes.length;
  },
  set(request) {
    const [device, name] = [findSocket(request), request.nextText()];
    if (!(name in device.options)) return failure("ENOPROTOOPT");
    device.options[name] = request.number;
    return device.applyOptions();
  },
  get: (request) => findSocket(request).options[request.nextText()] ?? failure("ENOPROTOOPT"),
  look_up(request) {
    const [family, name] = [request.nextText(), request.nextText()];
    return startJob(async ({ write }) => {
      const wanted = /** @type {const} */ ({ all: true, family: { inet: 4, inet6: 6 }[family] ?? 0 });
      const found = name ? await dns.lookup(name, wanted).catch(() => []) : [];
      for (const { address } of found) await write(`${address}\0`);
    });
  },
  host_name: (request) => request.answer(os.hostname()),
  interfaces(request) {
    for (const [name, addresses = []] of Object.entries(os.networkInterfaces())) {
      for (const { internal, mac, address, netmask } of addresses) {
        const fields = [name, internal ? "1" : "0", mac.replaceAll(":", ""), address, netmask];
        for (const field of fields) request.answerText(field);
      }
    }
  },
};
