// The service `streams`. caller.cjs does the waiting of `wait`.
"use strict";

const { Device, close, find, news } = require("./devices.cjs");

/** @type {import("./request.cjs").Service} */
module.exports = {
  prepare() {},
  read: (request) => find(request.handle, Device).read(request),
  write: (request) => find(request.handle, Device).write(request),
  close,
  watch({ handle, exactNumber }) {
    const device = find(handle, Device);
    device.key = exactNumber;
    // Something may have happened since the operation that gave `again`.
    device.announce();
  },
  wait(request) {
    request.answer(new Uint8Array(BigInt64Array.from(news).buffer));
    news.clear();
  },
};
