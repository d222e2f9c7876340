// The keyboard, pointer, gamepads and speakers of a page.
/** @import { Input, Sounds } from "../page-types.ts" */

const DEAD_ZONE = 0.15;

/**
 * Follows a focusable canvas. Call `poll` before each update.
 * @type {(canvas: HTMLElement) => { input: Input, poll: () => void }}
 */
export function watchInput(canvas) {
  /** @type {Input} */
  const input = { down: new Set(), pressed: new Set(), axes: { PointerX: 0.5, PointerY: 0.5 } };
  /** @type {(button: string, isDown: boolean) => void} */
  function set(button, isDown) {
    if (isDown && !input.down.has(button)) input.pressed.add(button);
    input.down[isDown ? "add" : "delete"](button);
  }
  canvas.onkeydown = (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && event.key.length === 1;
    if (!isShortcut) set(event.code, true);
    if (/^(Space|Arrow)/.test(event.code) && !event.altKey) event.preventDefault();
  };
  canvas.onkeyup = (event) => set(event.code, false);
  canvas.onblur = () => input.down.clear();
  /** @param {PointerEvent} event */
  function point(event) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    input.axes.PointerX = event.offsetX / canvas.clientWidth;
    input.axes.PointerY = event.offsetY / canvas.clientHeight;
    set("Pointer", event.buttons % 2 === 1);
  }
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = point;
  canvas.onpointercancel = () => set("Pointer", false);

  function poll() {
    // Only secure pages have gamepads.
    const pad = navigator.getGamepads?.().find(Boolean);
    for (let index = 0; index < 17; index++) set(`Pad${index}`, pad?.buttons[index]?.pressed ?? false);
    for (let index = 0; index < 4; index++) {
      const value = pad?.axes[index] ?? 0;
      input.axes[`Pad${index}`] = Math.abs(value) > DEAD_ZONE ? value : 0;
    }
  }
  return { input, poll };
}

/**
 * Silent until the first gesture, as browsers require.
 * @type {(recording: (file: string) => Promise<AudioBuffer | void>) => Sounds}
 */
export function createSounds(recording) {
  /** @type {AudioContext | undefined} */
  let audio;
  for (const type of ["keydown", "pointerdown", "pointerup"]) {
    addEventListener(type, () => void (audio ??= new AudioContext()).resume(), true);
  }
  /** @type {(source: AudioScheduledSourceNode, volume: number, start: number) => AudioParam} */
  function play(source, volume, start) {
    const amplifier = new GainNode(source.context);
    source.connect(amplifier).connect(source.context.destination);
    source.start(start);
    return amplifier.gain.setValueAtTime(Math.min(Math.max(volume, 0), 1), start);
  }
  return {
    sound(file, volume) {
      void recording(file).then((buffer) => {
        if (audio && buffer) play(new AudioBufferSourceNode(audio, { buffer }), volume, 0);
      });
    },
    tone(type, from, to, seconds, volume, delay) {
      if (!audio || !(seconds > 0)) return;
      const start = audio.currentTime + Math.max(delay, 0);
      const source = new OscillatorNode(audio, { type });
      source.frequency.setValueAtTime(from, start).linearRampToValueAtTime(to, start + seconds);
      play(source, volume, start).linearRampToValueAtTime(0, start + seconds);
      source.stop(start + seconds);
    },
  };
}
