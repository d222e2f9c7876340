// The imports of xo/game on a 2D context. It needs no DOM, so it also runs in a worker.
/** @import { Devices, Host } from "../page-types.ts" */

const LONGEST_STEP = 0.05;

/** @param {number} color */
const css = (color) => "#" + (Number(color) & 0xffffff).toString(16).padStart(6, "0");

/** @type {(devices: Devices) => Host} */
export function createHost(devices) {
  const { context } = devices;
  const { canvas } = context;
  let [zoom, left, top] = [1, 0, 0];
  let path = new Path2D();

  /** @type {(width: number, height: number, color: number) => void} */
  function screen(width, height, color) {
    zoom = Math.min(canvas.width / width, canvas.height / height);
    left = Math.round((canvas.width - width * zoom) / 2);
    top = Math.round((canvas.height - height * zoom) / 2);
    context.reset();
    context.fillStyle = css(color);
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(zoom, 0, 0, zoom, left, top);
    context.rect(0, 0, width, height);
    context.clip();
    context.lineCap = context.lineJoin = "round";
    context.textBaseline = "middle";
  }

  const imports = {
    screen,
    /** @type {(x: number, y: number, width: number, height: number, radius: number, color: number) => void} */
    rectangle(x, y, width, height, radius, color) {
      path.roundRect(x, y, width, height, Math.max(radius, 0));
      if (width > 0 && height > 0) imports.fill(color);
      path = new Path2D();
    },
    /** @type {(x: number, y: number) => void} */
    vertex: (x, y) => path.lineTo(x, y),
    /** @param {number} color */
    fill(color) {
      context.fillStyle = css(color);
      context.fill(path);
      path = new Path2D();
    },
    /** @type {(width: number, color: number) => void} */
    stroke(width, color) {
      context.strokeStyle = css(color);
      context.lineWidth = width;
      if (width > 0) context.stroke(path);
      path = new Path2D();
    },
    /** @type {(text: string, x: number, y: number, size: number, anchor: number, color: number) => void} */
    text(text, x, y, size, anchor, color) {
      context.font = `bold ${size}px system-ui, sans-serif`;
      context.fillStyle = css(color);
      if (size > 0) context.fillText(text, x - anchor * context.measureText(text).width, y);
    },
    /** @type {(file: string, ...numbers: number[]) => void} */
    sprite(file, column, row, columns, rows, x, y, width, height) {
      const image = devices.image(file);
      if (!image) return;
      const [across, down] = [image.width / columns, image.height / rows];
      // Enlarged pixel art stays crisp.
      context.imageSmoothingEnabled = width < 2 * across;
      context.drawImage(image, column * across, row * down, across, down, x, y, width, height);
    },
    /** @type {(...numbers: number[]) => void} */
    push(x, y, angle, scaleX, scaleY, opacity) {
      context.save();
      context.translate(x, y);
      context.rotate(angle);
      context.scale(scaleX, scaleY);
      context.globalAlpha *= Math.min(Math.max(opacity, 0), 1);
    },
    pop: () => context.restore(),
    /** @type {(button: string) => boolean} */
    is_down: (button) => devices.input.down.has(button) || imports.was_pressed(button),
    /** @type {(button: string) => boolean} */
    was_pressed: (button) => devices.input.pressed.has(button),
    /** @param {string} name */
    axis(name) {
      const value = devices.input.axes[name] ?? 0;
      if (name === "PointerX") return (value * canvas.width - left) / zoom;
      if (name === "PointerY") return (value * canvas.height - top) / zoom;
      return value;
    },
    ...devices.sounds,
    ...devices.score,
  };

  return {
    imports,
    update(game, seconds) {
      game.update(Math.min(Math.max(seconds, 0), LONGEST_STEP));
      devices.input.pressed.clear();
    },
    draw(game) {
      screen(800, 600, 0);
      game.draw();
    },
  };
}
