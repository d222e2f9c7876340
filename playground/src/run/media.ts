// A project's images and sounds, each decoded when a game first uses it.
import type { Asset } from "../project.ts";

async function decodeImage({ name, bytes }: Asset): Promise<ImageBitmap> {
  // Other formats are known by their contents.
  const src = URL.createObjectURL(new Blob([bytes], { type: /\.svg$/i.test(name) ? "image/svg+xml" : "" }));
  try {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return await createImageBitmap(image);
  } finally {
    URL.revokeObjectURL(src);
  }
}

const decodeSound = ({ bytes }: Asset) => new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes.slice().buffer);

export class Media {
  readonly assets: readonly Asset[];
  /** Those that are decoded. */
  readonly images = new Map<string, ImageBitmap>();
  readonly #sounds = new Map<string, Promise<AudioBuffer | undefined>>();

  constructor(assets: readonly Asset[]) {
    this.assets = assets;
  }

  /** Gives nothing for a file that is missing or damaged, as `sound` does. */
  async image(file: string): Promise<ImageBitmap | undefined> {
    const image = await this.#decode(file, decodeImage);
    if (image) this.images.set(file, image);
    return image;
  }

  sound(file: string): Promise<AudioBuffer | undefined> {
    if (!this.#sounds.has(file)) this.#sounds.set(file, this.#decode(file, decodeSound));
    return this.#sounds.get(file)!;
  }

  async #decode<Decoded>(file: string, decode: (asset: Asset) => Promise<Decoded>): Promise<Decoded | undefined> {
    const asset = this.assets.find(({ name }) => name === file);
    return asset && decode(asset).catch(() => undefined);
  }
}
