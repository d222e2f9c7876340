// The types of the canvas host in page/. They are outside it because every game carries all of its files.

/** A game's hooks, as its bindings give them. */
export interface Game {
  init(): void;
  update(seconds: number): void;
  draw(): void;
}

export interface Snapshots {
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
}

export interface Snapshot {
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The functions of `runtime/xo/game/imports.gleam`, by name. */
export type Imports = Record<string, (...values: never[]) => unknown>;

/** The default export of a game's bindings. */
export type Load = (imports: { "xo/game": Imports }) => Promise<Game>;

/** What the player is doing. It is plain data, so it can be posted to a worker. */
export interface Input {
  /** The buttons held: a `KeyboardEvent.code`, "Pointer", or "Pad" and a number. */
  down: Set<string>;
  /** The buttons that went down since the last update. */
  pressed: Set<string>;
  /** "PointerX" and "PointerY" as fractions of the canvas, and "Pad0" to "Pad3" from -1 to 1. */
  axes: Record<string, number>;
}

export interface Sounds {
  sound: (file: string, volume: number) => void;
  tone: (wave: OscillatorType, from: number, to: number, seconds: number, volume: number, delay: number) => void;
}

export interface Score {
  saved_score: () => number | bigint;
  save_score: (score: number | bigint) => void;
}

/** All that the host needs from its surroundings. */
export interface Devices {
  /** Its canvas may have any size, and change it between frames. The game's screen is fitted inside. */
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  /** Read afresh at each use, so it may be replaced. */
  input: Input;
  /** Gives nothing while the image is loading. */
  image: (file: string) => HTMLImageElement | ImageBitmap | undefined;
  sounds: Sounds;
  score: Score;
}

export interface Host {
  /** For the module "xo/game". */
  imports: Imports;
  /** Advances the game by the time given, or by a twentieth of a second if that is less. */
  update(game: Game, seconds: number): void;
  /** Clears the canvas, and has the game draw. */
  draw(game: Game): void;
}
