// What a program printed.
import { EditorView } from "@codemirror/view";
import { element } from "../../dom.ts";
import { type Styled, styledCode } from "../../editor/highlight.ts";
import { createViewer } from "../../editor/viewer.ts";
import { type Links, linkPlaces } from "./links.ts";
import { painting, setStyles, styles } from "./painting.ts";
import { styleOfClass } from "./style.ts";
import { type Output, OUTPUT_LIMIT, Tail } from "./tail.ts";

/** Longer code is not coloured. */
const LONGEST_CODE = 5000;
/** How near the end, in pixels, the view must be to follow new output. */
const FOLLOWING_DISTANCE = 40;
/** After showing output, the page rests this many times as long as that took, so a flood leaves it free to answer. */
const REST_FACTOR = 3;
const LONGEST_REST_MILLISECONDS = 1000;

export class Console {
  readonly #viewer: EditorView;
  readonly #parent: HTMLElement;
  readonly #dropped = element("p", { className: "caption", hidden: true }, "Only the end of the output is kept.");
  readonly #pending = new Tail();
  #isLineOpen = false;
  /** Whether what is pending takes the place of what is shown. */
  #replaces = false;
  #isScheduled = false;
  /** Whether the view keeps to the end. */
  #follows = true;

  constructor(parent: HTMLElement, label: string, links: Links) {
    this.#parent = parent;
    parent.append(this.#dropped);
    this.#viewer = createViewer(parent, label, [painting, linkPlaces(links), EditorView.lineWrapping]);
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
    this.#pending.clear();
    [this.#replaces, this.#follows, this.#isLineOpen] = [true, true, false];
  }

  write({ text, styles, followsGap }: Output): void {
    if (followsGap) this.#pending.clear(true);
    this.#add(text, styles);
  }

  /** Text that starts and ends a line. */
  line(text: string, className: string): void {
    this.#addLines([{ text: text.trimEnd(), className }]);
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
    if (this.#isLineOpen) this.#add("\n", 0);
    // The viewer would take a carriage return for the end of a line.
    for (const { text, className } of runs) this.#add(text.replaceAll("\r", ""), styleOfClass(className));
    this.#add("\n", 0);
  }

  #add(text: string, style: number | Uint32Array): void {
    this.#pending.add(text, style);
    if (text) this.#isLineOpen = !text.endsWith("\n");
    if (!this.#isScheduled) void this.#showWhilePending();
  }

  async #showWhilePending(): Promise<void> {
    const rest = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    this.#isScheduled = true;
    while (!this.#pending.isEmpty) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      if (!this.#pending.isEmpty) this.settle();
      // By then the browser has drawn it.
      await rest(0);
      await rest(Math.min(REST_FACTOR * (performance.now() - start), LONGEST_REST_MILLISECONDS));
    }
    this.#isScheduled = false;
  }

  /** Shows what is pending. */
  settle(): void {
    const { text: insert, styles: added, followsGap } = this.#pending.read();
    const { state } = this.#viewer;
    const { length } = state.doc;
    const removed = this.#replaces || followsGap ? length : Math.max(length + insert.length - OUTPUT_LIMIT, 0);
    const all = new Uint32Array(length - removed + insert.length);
    all.set(state.field(styles).subarray(removed));
    all.set(added, length - removed);
    this.#viewer.dispatch({
      changes: [
        { from: 0, to: removed },
        { from: length, insert },
      ],
      effects: setStyles.of(all),
    });
    // Together with the change, it would go no further than the end of the old text.
    if (this.#follows) this.#viewer.dispatch({ effects: EditorView.scrollIntoView(all.length) });
    this.#parent.classList.toggle("empty", all.length === 0);
    this.#dropped.hidden = !followsGap && (this.#replaces || (removed === 0 && this.#dropped.hidden));
    this.#pending.clear();
    this.#replaces = false;
  }
}
