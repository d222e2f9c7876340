// The script of the sandboxed frame. It starts and ends workers, and shows the pictures that they draw.

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @param {MessageEvent<ImageBitmap>} event */
function show({ data: picture }) {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
}

/** @type {Map<number, Worker>} */
const workers = new Map();

/** @param {MessageEvent<{ id: number, script?: string }>} event With a script it starts a worker, and else ends one. */
onmessage = ({ source, data: { id, script }, ports }) => {
  if (source !== parent) return;
  workers.get(id)?.terminate();
  workers.delete(id);
  if (!script) return;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address);
  URL.revokeObjectURL(address);
  worker.onmessage = show;
  worker.postMessage(null, [...ports]);
  workers.set(id, worker);
};
