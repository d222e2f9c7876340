// Plays a game on a page's canvas.
/** @import { Load } from "../page-types.ts" */
import { createSounds, watchInput } from "./devices.js";
import { createHost } from "./host.js";

/** @type {(load: Load, canvas: HTMLCanvasElement, messages: HTMLElement) => Promise<void>} */
export async function play(load, canvas, messages) {
  /** @param {unknown} error */
  function show(error) {
    console.error(error);
    messages.append(`${error instanceof Error ? error.message : String(error)}\n`);
  }

  /**
   * Loads each asset once, on first use.
   * @template T
   * @param {string} kind
   * @param {(url: string, file: string) => Promise<T>} read
   */
  function assets(kind, read) {
    /** @type {Map<string, Promise<T | void>>} */
    const known = new Map();
    return (/** @type {string} */ file) => {
      const url = `assets/${file.replace(/[^/]+/g, encodeURIComponent)}`;
      const asset =
        known.get(file) ?? read(url, file).catch(() => show(`The ${kind} assets/${file} is missing or damaged.`));
      known.set(file, asset);
      return asset;
    };
  }
  /** @type {Map<string, HTMLImageElement>} */
  const images = new Map();
  const loadImage = assets("image", async (src, file) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    images.set(file, image);
  });
  const loadSound = assets("sound", async (url) =>
    new OfflineAudioContext(1, 1, 48000).decodeAudioData(await (await fetch(url)).arrayBuffer()),
  );

  const key = `xo/game/1 ${new URL(".", location.href).pathname} ${document.title}`;
  let score = 0n;
  /** @param {() => unknown} action */
  function withStorage(action) {
    try {
      action();
    } catch (error) {
      // Where storage is blocked or damaged, the score lasts for this visit.
      console.warn(error);
    }
  }
  withStorage(() => (score = BigInt(localStorage.getItem(key) ?? 0)));

  const { input, poll } = watchInput(canvas);
  const host = createHost({
    context: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")),
    input,
    image: (file) => images.get(file) ?? void loadImage(file),
    sounds: createSounds(loadSound),
    score: {
      saved_score: () => score,
      save_score(value) {
        score = BigInt(value);
        withStorage(() => localStorage.setItem(key, `${score}`));
      },
    },
  });

  try {
    const game = await load({ "xo/game": host.imports });
    game.init();
    canvas.focus();
    for (let last; ;) {
      const now = await new Promise(requestAnimationFrame);
      const width = Math.round(canvas.clientWidth * devicePixelRatio);
      const height = Math.round(canvas.clientHeight * devicePixelRatio);
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      poll();
      // The first picture comes before any update, since it gives the screen's size to the pointer.
      if (last !== undefined) host.update(game, (now - last) / 1000);
      host.draw(game);
      last = now;
    }
  } catch (error) {
    show(error);
  }
}
