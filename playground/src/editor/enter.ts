// Enter both ends a line and accepts a completion. It accepts only one that the typist can be taken to want.
import {
  acceptCompletion,
  closeCompletion,
  completionKeymap,
  currentCompletions,
  selectedCompletion,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { codeOf } from "../imports.ts";

const countOf = (word: string, source: string) => codeOf(source).split(new RegExp(`\\b${word}\\b`)).length - 1;

function acceptIfWanted(view: EditorView): boolean {
  const { state } = view;
  const selected = selectedCompletion(state);
  if (!selected) return false;
  const { head } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(head).from, head);
  const word = /\w*$/.exec(before)![0];
  // A module's name has several parts.
  const path = /[\w/]*$/.exec(before)![0];
  const isOffered = currentCompletions(state).some(({ label }) => label === word || label === path);
  // While the source has errors, a name that it declares may not be offered.
  const isWhole = isOffered || (/(^|[^./\w])\w+$/.test(before) && countOf(word, state.sliceDoc()) > 1);
  const isBegun = `/${selected.label}`.includes(`/${word}`);
  if (selectedCompletionIndex(state)! > 0 || (isBegun && !isWhole)) return acceptCompletion(view);
  closeCompletion(view);
  return false;
}

/** In place of the keys that `autocompletion` would bring. */
export const completionKeys: Extension = Prec.highest(
  keymap.of([...completionKeymap.filter(({ key }) => key !== "Enter"), { key: "Enter", run: acceptIfWanted }]),
);
