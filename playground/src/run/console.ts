// What a program printed.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { element } from "../dom.ts";
import { type Styled, styledCode } from "../editor/highlight.ts";
import { createViewer } from "../editor/viewer.ts";
import { type Links, linkPlaces } from "./links.ts";
import { OUTPUT_LIMIT, type Piece } from "./protocol.ts";

const STANDARD_ERROR = 2;
/** Longer code is not coloured. */
const LONGEST_CODE = 5000;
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
  readonly #parent: HTMLElement;
  readonly #dropped = element("p", { className: "caption", hidden: true }, "Only the end of the output is kept.");
  #pending: Styled[] = [];
  #isLineOpen = false;
  #pendingSize = 0;
  /** Whether what is pending takes the place of what is shown. */
  #replaces = false;
  #hasDropped = false;
  #frame?: number;
  /** Whether the view keeps to the end. */
  #follows = true;

  constructor(parent: HTMLElement, label: string, links: Links) {
    this.#parent = parent;
    parent.append(this.#dropped);
    this.#viewer = createViewer(parent, label, [marks, linkPlaces(links), EditorView.lineWrapping]);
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
    [this.#follows, this.#isLineOpen] = [true, false];
  }

  write(pieces: Piece[], followsGap = false): void {
    if (followsGap) [this.#pending, this.#pendingSize, this.#replaces, this.#hasDropped] = [[], 0, true, true];
    this.#add(
      pieces.map(({ stream, text }) => ({ text, className: stream === STANDARD_ERROR ? "standard-error" : "" })),
    );
  }

  /** Text that starts and ends a line. */
  line(text: string, className: string): void {
    this.#addLines([{ text: text.slice(0, OUTPUT_LIMIT).trimEnd(), className }]);
  }

  /** Words of the playground's own. */
  note(text: string): void {
    this.line(text, "note");
  }

  fail(message: string): void {
    this.line(message, "standard-error");
  }

  code(source: string): void {
    if (source.length > LONGEST_CODE) this.line(source, "");
    else if (source) this.#addLines(styledCode(source.trimEnd()));
  }

  /** What was typed at the REPL's prompt. */
  entry(source: string): void {
    const mark = (text: string) => ({ text, className: "prompt" });
    const lines = styledCode(source.trimEnd()).map((run) => (run.text === "\n" ? mark("\n  ") : run));
    this.#follows = true;
    this.#addLines([mark("› "), ...lines]);
  }

  #addLines(runs: Styled[]): void {
    const lineFeed = { text: "\n", className: "" };
    this.#add([...(this.#isLineOpen ? [lineFeed] : []), ...runs, lineFeed]);
  }

  #add(runs: Styled[]): void {
    for (const run of runs) {
      this.#pending.push(run);
      this.#pendingSize += run.text.length;
      if (run.text) this.#isLineOpen = !run.text.endsWith("\n");
    }
    // A hidden page gets no frames.
    if (this.#pendingSize > OUTPUT_LIMIT) this.settle();
    else this.#frame ??= requestAnimationFrame(() => this.settle());
  }

  /** Shows what is pending. */
  settle(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = undefined;
    const viewer = this.#viewer;
    const { length } = viewer.state.doc;
    const removed = this.#replaces ? length : Math.min(Math.max(length + this.#pendingSize - OUTPUT_LIMIT, 0), length);

    let insert = "";
    const ranges = this.#pending.flatMap(({ text, className }) => {
      const start = length - removed + insert.length;
      insert += text.replaceAll("\r", "");
      const end = length - removed + insert.length;
      return end > start && className ? Decoration.mark({ class: className }).range(start, end) : [];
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
    this.#parent.classList.toggle("empty", viewer.state.doc.length === 0);
    this.#dropped.hidden = !this.#hasDropped;
    [this.#pending, this.#pendingSize, this.#replaces] = [[], 0, false];
  }
}
