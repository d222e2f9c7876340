// Runs one program through its bindings, inside the sandbox.
import type { Devices, Game } from "../../../runtime/host/page-types.ts";
import { createHost } from "../../../runtime/host/page/host.js";
import { messageOf } from "../dom.ts";
import { Guard, OverLimit } from "./guard/guard.ts";
import { Throttle } from "./output/throttle.ts";
import type { Drawn, Frame, Report, Snapshot, Start } from "./protocol.ts";

const MOST_SOUNDS_PER_FRAME = 32;
const MOST_IMAGE_NAMES = 1000;
/** WASI's `nosys`. */
const NOT_SUPPORTED = 52;
/** A state takes at most about this many times the room of its snapshot. */
const SNAPSHOT_FACTOR = 16;

// Enough to get past the runtime's own calls, to those that repeat.
Error.stackTraceLimit = 100;

interface Loaded extends Partial<Game> {
  main?(): unknown;
  snapshot?(): Snapshot;
  restore?(snapshot: Snapshot): void;
}
type Load = (imports: object, source: Uint8Array) => Promise<Loaded>;

let port: MessagePort;
let guard: Guard;
let program: Loaded;
let score = 0n;
const requests: Pick<Drawn, "tones" | "sounds" | "wanted"> = { tones: [], sounds: [], wanted: [] };
/** One that has been asked for, and has not come, is here without a value. */
const images = new Map<string, ImageBitmap | undefined>();
const output = new Throttle((output) => port.postMessage({ kind: "output", output } satisfies Report));

const canvas = new OffscreenCanvas(1, 1);
const devices: Devices = {
  context: canvas.getContext("2d")!,
  input: { down: new Set(), pressed: new Set(), axes: {} },
  image(file) {
    if (!images.has(file) && images.size < MOST_IMAGE_NAMES) {
      images.set(file, undefined);
      requests.wanted.push(file);
    }
    return images.get(file);
  },
  sounds: {
    sound: (...sound) => void (requests.sounds.length < MOST_SOUNDS_PER_FRAME && requests.sounds.push(sound)),
    tone: (...tone) => void (requests.tones.length < MOST_SOUNDS_PER_FRAME && requests.tones.push(tone)),
  },
  score: { saved_score: () => score, save_score: (value) => void (score = BigInt(value)) },
};
const host = createHost(devices);

const hooks: Game = {
  init: () => program.init?.(),
  update: (seconds) => program.update?.(seconds),
  draw: () => program.draw?.(),
};

function write(stream: number, text: string): void {
  output.write(stream, text);
  if (output.isHolding) guard.arm();
}

/** A program that sleeps gives no pulse, so its output goes first. The sleep itself is left to the bindings. */
const system = () => ({ poll_oneoff: () => (output.flush(), NOT_SUPPORTED) });

function refuseService(name: string): never {
  throw new Error(`The program needs the system's \`${name}\`, which a page does not have. Run it with xo or xo-wasm.`);
}

const missingServices = new Proxy({}, { get: (_, name) => () => refuseService(String(name)) });

function pulse(): void {
  output.pulse();
  if (output.isHolding) guard.arm();
}

/** A state that holds a function, for one, has no snapshots. */
function takeSnapshot(): Snapshot | undefined {
  try {
    return program.snapshot?.();
  } catch (error) {
    if (error instanceof OverLimit) throw error;
    program = { ...program, snapshot: undefined };
  }
}

function tryRestore(snapshot: Snapshot): boolean {
  try {
    program.restore!(snapshot);
    return true;
  } catch (error) {
    if (error instanceof OverLimit) throw error;
    return false;
  }
}

async function start(message: Start): Promise<Report> {
  score = message.score;
  const address = `data:text/javascript,${encodeURIComponent(message.script)}`;
  const { default: load } = (await import(/* @vite-ignore */ address)) as { default: Load };
  program = await load(
    { xo: { write, system }, "xo/game": host.imports, xo_system: missingServices },
    guard.prepare(message.module, message.isLimited),
  );
  if (message.isCommand) return { kind: "exited", status: Number(program.main!()) };
  // The bindings have `restore` only if the hooks have the types of a game's.
  if (!program.init || !program.draw || !program.restore) return { kind: "library", exports: Object.keys(program) };
  const isRestored = message.snapshot !== undefined && tryRestore(message.snapshot);
  if (!isRestored) hooks.init();
  return { kind: "game", isRestored };
}

function frame(message: Frame): Report {
  const { seconds, width, height } = message;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  devices.input = message.input;
  for (const [file, image] of message.images) images.set(file, image);
  if (message.snapshot) program.restore!(message.snapshot);
  if (seconds !== undefined) host.update(hooks, seconds);
  host.draw(hooks);
  const picture = canvas.transferToImageBitmap();
  postMessage(picture, { transfer: [picture] });
  const snapshot = takeSnapshot();
  if (snapshot) guard.settle(SNAPSHOT_FACTOR * snapshot.bytes.length);
  const { tones, sounds, wanted } = requests;
  return { kind: "drawn", snapshot, score, tones: tones.splice(0), sounds: sounds.splice(0), wanted: wanted.splice(0) };
}

function reportOf(error: unknown): Report {
  if (error instanceof OverLimit) return { kind: "over limit" };
  const message = messageOf(error);
  if (!/^Maximum call stack|^too much recursion/.test(message)) return { kind: "failed", message };
  return { kind: "overflowed", calls: guard.offsetsIn((error as Error).stack ?? "") };
}

onmessage = ({ data: lease, ports }: MessageEvent<string>) => {
  [port] = ports;
  guard = new Guard(lease, pulse);
  port.onmessage = async ({ data }: MessageEvent<Start | Frame>) => {
    let report: Report;
    try {
      report = data.kind === "start" ? await start(data) : frame(data);
    } catch (error) {
      report = reportOf(error);
    }
    output.flush();
    port.postMessage(report);
  };
};
