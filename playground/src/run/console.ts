// What a program printed.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { byId } from "../dom.ts";
import { createViewer } from "../editor/viewer.ts";
import { type Links, linkPlaces } from "./links.ts";
import { OUTPUT_LIMIT, type Piece } from "./protocol.ts";

const STANDARD_ERROR = 2;
const NOTE = 0;
const MARKS: Record<number, Decoration | undefined> = {
  [STANDARD_ERROR]: Decoration.mark({ class: "standard-error" }),
  [NOTE]: Decoration.mark({ class: "note" }),
};
/** How near the end, in pixels, the view must be to follow new output. */
const FOLLOWING_DISTANCE = 40;

const addMarks = StateEffect.define<ReturnType<Decoration["range"]>[]>();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (known, { changes, effects }) =>
    known.map(changes).update({ add: effects.flatMap((effect) => (effect.is(addMarks) ? effect.value : [])) }),
  provide: (field) => EditorView.decorations.from(field),
});

export class Console {
  readonly #viewer: EditorView;
  #pending: Piece[] = [];
  #pendingSize = 0;
  /** Whether what is pending takes the place of what is shown. */
  #replaces = false;
  #hasDropped = false;
  #frame?: number;
  /** Whether the view keeps to the end. */
  #follows = true;

  constructor(links: Links) {
    this.#viewer = createViewer(byId("console"), "Output", [marks, linkPlaces(links), EditorView.lineWrapping]);
    // New output scrolls the view too, so only a gesture of the user's stops the following.
    const { scrollDOM } = this.#viewer;
    for (const gesture of ["wheel", "pointerdown", "keydown"]) {
      scrollDOM.addEventListener(gesture, () => (this.#follows = false), { passive: true });
    }
    scrollDOM.addEventListener("scrollend", () => {
      this.#follows ||= scrollDOM.scrollHeight - scrollDOM.scrollTop - scrollDOM.clientHeight < FOLLOWING_DISTANCE;
    });
  }

  /** The last run's output stays until there is more or `settle` is called, so that typing does not make it flicker. */
  clear(): void {
    [this.#pending, this.#pendingSize, this.#replaces, this.#hasDropped] = [[], 0, true, false];
    this.#follows = true;
  }

  write(pieces: Piece[], followsGap = false): void {
    if (followsGap) [this.#pending, this.#pendingSize, this.#replaces, this.#hasDropped] = [[], 0, true, true];
    for (const piece of pieces) {
      this.#pending.push(piece);
      this.#pendingSize += piece.text.length;
    }
    // A hidden page gets no frames.
    if (this.#pendingSize > OUTPUT_LIMIT) this.settle();
    else this.#frame ??= requestAnimationFrame(() => this.settle());
  }

  /** Words of the playground's own. */
  note(text: string): void {
    this.write([{ stream: NOTE, text: `${text}\n` }]);
  }

  fail(message: string): void {
    this.write([{ stream: STANDARD_ERROR, text: `${message.slice(0, OUTPUT_LIMIT)}\n` }]);
  }

  /** Shows what is pending. */
  settle(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = undefined;
    const viewer = this.#viewer;
    const { length } = viewer.state.doc;
    const removed = this.#replaces ? length : Math.min(Math.max(length + this.#pendingSize - OUTPUT_LIMIT, 0), length);

    let insert = "";
    const ranges = this.#pending.flatMap(({ stream, text }) => {
      const start = length - removed + insert.length;
      insert += text.replaceAll("\r", "");
      const end = length - removed + insert.length;
      return end > start ? (MARKS[stream]?.range(start, end) ?? []) : [];
    });
    const follow = this.#follows ? [EditorView.scrollIntoView(length - removed + insert.length)] : [];
    viewer.dispatch({
      changes: [
        { from: 0, to: removed },
        { from: length, insert },
      ],
      effects: [addMarks.of(ranges), ...follow],
    });
    this.#hasDropped ||= removed > 0 && !this.#replaces;
    byId("console").classList.toggle("empty", viewer.state.doc.length === 0);
    byId("dropped").hidden = !this.#hasDropped;
    [this.#pending, this.#pendingSize, this.#replaces] = [[], 0, false];
  }
}
