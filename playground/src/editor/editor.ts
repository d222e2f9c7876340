// One view, and a state for each file that has been shown, so that each keeps its cursor, scroll and undo history.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Diagnostic, Position, Range } from "xo-wasm";
import type { SourceFile } from "../project.ts";
import { assistance, hoverAtCursor, type Surroundings } from "./assistance.ts";
import { highlighting } from "./highlight.ts";
import { gleam, xo } from "./languages.ts";
import { positionOf, spanOf } from "./positions.ts";
import { diagnosticCard } from "./prose.ts";
import { searchKeymap } from "./search.ts";

const EDITING: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  drawSelection(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlighting,
  EditorState.tabSize.of(2),
  EditorState.allowMultipleSelections.of(true),
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
  ]),
];

function functionAtCursor({ doc, selection }: EditorState): string | undefined {
  const { number } = doc.lineAt(selection.main.head);
  for (let line = number; line >= 1; line--) {
    const { text } = doc.line(line);
    if (/^\w/.test(text) || (line < number && text === "}")) return /^(?:pub )?fn (\w+)/.exec(text)?.[1];
  }
}

export interface Listener extends Surroundings {
  /** An edit has changed the `text` of the file that is shown. */
  edited: () => void;
  /** With the name of the function that the cursor is in. */
  moved: (name?: string) => void;
  format: () => void;
  seekProblem: (cursor: Position, step: 1 | -1) => void;
}

/** What depends on a file's name, which can change. */
const byName = new Compartment();

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #hidden = new WeakMap<SourceFile, { state: EditorState; scroll: StateEffect<unknown> }>();
  #file?: SourceFile;

  constructor(parent: HTMLElement, listener: Listener) {
    const view = (this.#view = new EditorView({ parent }));
    const watcher = EditorView.updateListener.of(({ docChanged, state }) => {
      listener.moved(functionAtCursor(state));
      if (!docChanged) return;
      this.#file!.text = state.doc.toString();
      listener.edited();
    });
    const seek = (step: 1 | -1) => () => {
      const { doc, selection } = view.state;
      listener.seekProblem({ file: listener.file(), ...positionOf(doc, selection.main.from) }, step);
      return view.state.selection === selection || hoverAtCursor(view);
    };
    this.#extensions = [
      assistance(listener),
      EDITING,
      keymap.of([
        { key: "F8", run: seek(1), shift: seek(-1) },
        { key: "Shift-Alt-f", run: () => (listener.format(), true) },
      ]),
      watcher,
    ];
    this.#keepCursorInSight();
  }

  show(file: SourceFile, isReadOnly: boolean): void {
    const view = this.#view;
    if (this.#file) this.#hidden.set(this.#file, { state: view.state, scroll: view.scrollSnapshot() });
    this.#file = file;
    const known = this.#hidden.get(file);
    const extensions = [this.#extensions, byName.of([]), EditorState.readOnly.of(isReadOnly)];
    view.setState(known?.state ?? EditorState.create({ doc: file.text, extensions }));
    const named = [
      file.name.endsWith(".xo") ? xo : gleam,
      EditorView.contentAttributes.of({ "aria-label": file.name }),
    ];
    view.dispatch({ effects: [byName.reconfigure(named), known?.scroll ?? EditorView.scrollIntoView(0)] });
  }

  append(text: string): void {
    const { length } = this.#view.state.doc;
    this.#view.dispatch({
      changes: { from: length, insert: text },
      selection: { anchor: length + text.length },
      scrollIntoView: true,
    });
    this.focus();
  }

  /** An edit that can be undone. The cursor stays after as much code as it had before it. */
  reformat(text: string): void {
    const { doc, selection } = this.#view.state;
    const visible = /[^\s,]/g;
    const passed = doc.sliceString(0, selection.main.head).match(visible)?.length ?? 0;
    const anchor = (Array.from(text.matchAll(visible))[passed - 1]?.index ?? -1) + 1;
    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      selection: { anchor },
      scrollIntoView: true,
    });
  }

  select(range: Range): void {
    const { from, to } = spanOf(this.#view.state.doc, range);
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.focus();
  }

  focus(): void {
    this.#view.focus();
  }

  /** Underlines those that are in the file that is shown. */
  mark(diagnostics: Diagnostic[]): void {
    const { state } = this.#view;
    const marks = diagnostics.flatMap((diagnostic): Mark[] => {
      const { range, severity, message } = diagnostic;
      if (!range || range.file !== this.#file?.name) return [];
      return [{ ...spanOf(state.doc, range), severity, message, renderMessage: () => diagnosticCard(diagnostic) }];
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  /** The list of errors takes its room from the editor, as do a notice and a phone's keyboard. */
  #keepCursorInSight(): void {
    const view = this.#view;
    let height = 0;
    new ResizeObserver(() => {
      const { clientHeight, scrollTop } = view.scrollDOM;
      const { head } = view.state.selection.main;
      const depth = view.lineBlockAt(head).top - scrollTop;
      if (clientHeight < height && depth >= 0 && depth < height)
        view.dispatch({ effects: EditorView.scrollIntoView(head) });
      height = clientHeight;
    }).observe(view.scrollDOM);
  }
}
