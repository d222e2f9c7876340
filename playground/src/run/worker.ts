// Runs one program through its bindings, inside the sandbox.
import type { Devices, Game, Sounds } from "../../../runtime/host/page-types.ts";
import { createHost } from "../../../runtime/host/page/host.js";
import { messageOf } from "../dom.ts";
import type { Frame, Report, Snapshot, Start } from "./protocol.ts";
import { Throttle } from "./throttle.ts";

const MOST_TONES_PER_FRAME = 32;

interface Loaded extends Partial<Game> {
  main?(): unknown;
  snapshot?(): Snapshot;
  restore?(snapshot: Snapshot): void;
}
type Load = (imports: object, source: Uint8Array) => Promise<Loaded>;

let port: MessagePort;
let program: Loaded;
let score = 0n;
const tones: Parameters<Sounds["tone"]>[] = [];
const output = new Throttle((report) => port.postMessage(report));

const canvas = new OffscreenCanvas(1, 1);
const devices: Devices = {
  context: canvas.getContext("2d")!,
  input: { down: new Set(), pressed: new Set(), axes: {} },
  // A project has only source files.
  image: () => undefined,
  sounds: { sound() {}, tone: (...tone) => void (tones.length < MOST_TONES_PER_FRAME && tones.push(tone)) },
  score: { saved_score: () => score, save_score: (value) => void (score = BigInt(value)) },
};
const host = createHost(devices);

const hooks: Game = {
  init: () => program.init?.(),
  update: (seconds) => program.update?.(seconds),
  draw: () => program.draw?.(),
};

/** A state that holds a function, for one, has no snapshots. */
function takeSnapshot(): Snapshot | undefined {
  try {
    return program.snapshot?.();
  } catch {
    program = { ...program, snapshot: undefined };
  }
}

function tryRestore(snapshot: Snapshot): boolean {
  try {
    program.restore!(snapshot);
    return true;
  } catch {
    return false;
  }
}

async function start(message: Start): Promise<Report> {
  score = message.score;
  const address = `data:text/javascript,${encodeURIComponent(message.script)}`;
  const { default: load } = (await import(/* @vite-ignore */ address)) as { default: Load };
  program = await load({ xo: { write: output.write.bind(output) }, "xo/game": host.imports }, message.module);
  if (program.main) return { kind: "exited", status: Number(program.main()) };
  if (!program.draw) return { kind: "library", exports: Object.keys(program) };
  const isRestored = message.snapshot !== undefined && tryRestore(message.snapshot);
  if (!isRestored) hooks.init();
  return { kind: "game", isRestored };
}

function frame({ snapshot, seconds, input, width, height }: Frame): Report {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  devices.input = input;
  if (snapshot) program.restore!(snapshot);
  if (seconds !== undefined) host.update(hooks, seconds);
  host.draw(hooks);
  const picture = canvas.transferToImageBitmap();
  postMessage(picture, { transfer: [picture] });
  return { kind: "drawn", snapshot: takeSnapshot(), score, tones: tones.splice(0) };
}

function explain(error: unknown): string {
  const message = messageOf(error);
  const isOverflow = /^Maximum call stack|^too much recursion/.test(message);
  return isOverflow ? "stack overflow: the recursion is too deep for a browser" : message;
}

onmessage = ({ ports }) => {
  [port] = ports;
  port.onmessage = async ({ data }: MessageEvent<Start | Frame>) => {
    let report: Report;
    try {
      report = data.kind === "start" ? await start(data) : frame(data);
    } catch (error) {
      report = { kind: "failed", message: explain(error) };
    }
    output.flush();
    port.postMessage(report);
  };
};
