// One view, and a state for each file that has been shown, so that each keeps its cursor, scroll and undo history.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic as Mark, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Diagnostic, Range } from "xo-wasm";
import type { SourceFile } from "../project.ts";
import { assistance, type Surroundings } from "./assistance.ts";
import { highlighting } from "./highlight.ts";
import { gleam, xo } from "./languages.ts";
import { spanOf } from "./positions.ts";
import { diagnosticCard } from "./prose.ts";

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
    { key: "F8", run: nextDiagnostic },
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

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #hidden = new WeakMap<SourceFile, { state: EditorState; scroll: StateEffect<unknown> }>();
  #file?: SourceFile;

  /**
   * An edit changes the `text` of the file that is shown, and is then reported. `moved` gets the name of the function
   * that the cursor is in.
   */
  constructor(parent: HTMLElement, surroundings: Surroundings, edited: () => void, moved: (name?: string) => void) {
    this.#view = new EditorView({ parent });
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      moved(functionAtCursor(state));
      if (!docChanged) return;
      this.#file!.text = state.doc.toString();
      edited();
    });
    this.#extensions = [assistance(surroundings), EDITING, listener];
  }

  show(file: SourceFile, isReadOnly: boolean): void {
    const view = this.#view;
    if (this.#file) this.#hidden.set(this.#file, { state: view.state, scroll: view.scrollSnapshot() });
    this.#file = file;
    const known = this.#hidden.get(file);
    const extensions = [
      this.#extensions,
      file.name.endsWith(".xo") ? xo : gleam,
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ "aria-label": file.name }),
    ];
    view.setState(known?.state ?? EditorState.create({ doc: file.text, extensions }));
    view.dispatch({ effects: known?.scroll ?? EditorView.scrollIntoView(0) });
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
}
