import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { searchKeymap } from "./search.ts";

/** Shows text of any length, because it draws only the lines in sight. */
export function createViewer(parent: HTMLElement, label: string, extensions: Extension): EditorView {
  return new EditorView({
    parent,
    extensions: [
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": label, inputmode: "none" }),
      keymap.of(searchKeymap),
      extensions,
    ],
  });
}
