// Gives a viewer's text its styles. Only what is in sight is painted.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { attributesOf } from "./style.ts";

/** A browser takes long to lay out more pieces than this. The last of them are painted. */
const MOST_MARKS = 4000;

/** Takes one style for each character of the new text. */
export const setStyles = StateEffect.define<Uint32Array>();

export const styles = StateField.define<Uint32Array>({
  create: () => new Uint32Array(),
  update: (known, { effects }) => effects.find((effect) => effect.is(setStyles))?.value ?? known,
});

function marksInSight({ state, visibleRanges }: EditorView): DecorationSet {
  const all = state.field(styles);
  const kinds = new Map<number, Decoration>();
  const marks = [];
  for (const { from, to } of visibleRanges.toReversed()) {
    for (let end = to, start = to; end > from && marks.length < MOST_MARKS; end = start) {
      const style = all[end - 1];
      while (start > from && all[start - 1] === style) start--;
      if (!style) continue;
      if (!kinds.has(style)) kinds.set(style, Decoration.mark({ attributes: attributesOf(style) }));
      marks.push(kinds.get(style)!.range(start, end));
    }
  }
  return Decoration.set(marks.reverse());
}

export const painting: Extension = [
  styles,
  ViewPlugin.define(
    (view) => ({
      marks: marksInSight(view),
      update({ docChanged, viewportChanged }: ViewUpdate) {
        if (docChanged || viewportChanged) this.marks = marksInSight(view);
      },
    }),
    { decorations: ({ marks }) => marks },
  ),
];
