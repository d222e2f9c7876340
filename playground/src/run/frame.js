// The script of the sandboxed frame. It starts and ends workers, and shows the pictures that they draw.

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @param {MessageEvent<ImageBitmap>} event */
function show({ data: picture }) {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
}

/** @type {Map<number, () => void>} */
const endings = new Map();

/** @param {string} script */
const addressOf = (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/**
 * With a script it starts a worker, and else ends one. It answers each message, to show that it is alive.
 * @param {MessageEvent<{ id: number, script?: string }>} event
 */
onmessage = ({ source, data: { id, script }, ports }) => {
  if (source !== parent) return;
  parent.postMessage(null, "*");
  endings.get(id)?.();
  endings.delete(id);
  if (!script) return;
  const [address, lease] = [script, ""].map(addressOf);
  const worker = new Worker(address);
  URL.revokeObjectURL(address);
  worker.onmessage = show;
  worker.postMessage(lease, [...ports]);
  endings.set(id, () => {
    URL.revokeObjectURL(lease);
    worker.onmessage = null;
    worker.terminate();
  });
};
