// The field in which an entry is typed, with its history.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewlineAndIndent } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import type { Words } from "xo-wasm";
import { highlighting } from "../editor/highlight.ts";
import { xo } from "../editor/languages.ts";

export interface Listener {
  /** Enter was pressed. */
  submit: (text: string) => void;
  complete: (before: string) => Promise<Words>;
}

function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export class Prompt {
  readonly #view: EditorView;
  /** The last is the one being written. */
  readonly #entries = [""];
  #shown = 0;

  constructor(parent: HTMLElement, { submit, complete }: Listener) {
    const offer = async (context: CompletionContext): Promise<CompletionResult | null> => {
      if (!context.explicit && !context.matchBefore(/\b[a-z]\w*\.\w*|^:\w*|import [\w/]*/)) return null;
      const { typed, words } = await complete(context.state.sliceDoc(0, context.pos));
      return { from: context.pos - typed, options: words.map((label) => ({ label })), validFor: /^[\w/:]*$/ };
    };
    const keys = keymap.of([
      { key: "Enter", run: ({ state }) => (submit(state.doc.toString()), true), shift: insertNewlineAndIndent },
      { key: "ArrowUp", run: () => this.#recall(-1) },
      { key: "ArrowDown", run: () => this.#recall(1) },
      // With nothing to complete, Tab moves on to the next control.
      { key: "Tab", run: (view) => view.state.doc.length > 0 && (acceptFirst(view) || startCompletion(view)) },
      ...defaultKeymap,
      ...historyKeymap,
    ]);
    this.#view = new EditorView({
      parent,
      extensions: [
        // Enter runs what was typed, unless a completion has been picked with the arrows.
        autocompletion({
          override: [offer],
          icons: false,
          aboveCursor: true,
          selectOnOpen: false,
          interactionDelay: 0,
        }),
        keys,
        [xo, highlighting, history(), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
        tooltips({ position: "fixed" }),
        placeholder("Type Gleam, or :help"),
        EditorView.contentAttributes.of({ "aria-label": "Entry" }),
      ],
    });
  }

  focus(): void {
    this.#view.focus();
  }

  addLine(): void {
    insertNewlineAndIndent(this.#view);
  }

  /** Moves an entry from the field to the history. What has been typed after it stays. */
  take(entry: string): void {
    if (this.#view.state.sliceDoc(0, entry.length) === entry)
      this.#view.dispatch({ changes: { from: 0, to: entry.length } });
    if (entry.trim() && entry !== this.#entries.at(-2)) this.#entries.splice(-1, 0, entry);
    this.#shown = this.#entries.length - 1;
  }

  /** Only from the first line upwards, or the last downwards. */
  #recall(step: 1 | -1): boolean {
    const { doc, selection } = this.#view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (step < 0 ? 1 : doc.lines);
    if (!isAtEdge || !(this.#shown + step in this.#entries)) return false;
    if (this.#shown === this.#entries.length - 1) this.#entries[this.#shown] = doc.toString();
    const insert = this.#entries[(this.#shown += step)];
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert }, selection: { anchor: insert.length } });
    return true;
  }
}
