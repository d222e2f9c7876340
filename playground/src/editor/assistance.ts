// Hover, completion and go-to-definition, from the compiler's answers.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import type { Completion, Definition, Program } from "xo-wasm";
import { compiler } from "../compile/compiler.ts";
import { element } from "../dom.ts";
import { completionKeys } from "./enter.ts";
import { offsetOf, positionOf, spanOf } from "./positions.ts";
import { documentationCard } from "./prose.ts";

export interface Surroundings {
  program: () => Program;
  /** The name of the file in the editor. */
  file: () => string;
  reveal: (definition: Definition) => void;
}

/** Among equally good matches, these come first, the last of them foremost. */
const FAVOURED: Completion["kind"][] = ["keyword", "field", "variable", "label"];

/** A signature without the name, which stands beside it. */
function detailOf({ name, kind, signature }: Completion): string {
  if (kind === "module") return signature.replace("import ", "");
  return kind === "type" || kind === "label" ? "" : signature.replace(/^(fn |const |mut )/, "").replace(name, "");
}

/** The editor works on without this help, as when the part of the compiler that gives it cannot be fetched. */
const nothing = () => null;

export function hoverAtCursor(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.from, 1, {
    until: (change) => change.docChanged || !!change.selection,
  });
  return true;
}

/** Esc goes on to its other uses, such as closing the list of completions. */
function closeHover(view: EditorView): boolean {
  if (hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
  return false;
}

export function assistance({ program, file, reveal }: Surroundings): Extension {
  const ask = (state: EditorState, offset: number) =>
    [program(), { file: file(), ...positionOf(state.doc, offset) }] as const;

  async function hover({ state }: EditorView, offset: number): Promise<Tooltip | null> {
    const question = ask(state, offset);
    const [found, definition] = await Promise.all([compiler.hover(...question), compiler.definition(...question)]);
    if (!found) return null;
    const { from, to } = spanOf(state.doc, found.range);
    const dom = documentationCard(found.signature, found.documentation);
    if (definition)
      dom.append(element("button", { className: "link", onclick: () => reveal(definition) }, "Go to definition"));
    return { pos: from, end: to, above: true, create: () => ({ dom }) };
  }

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/\w|[\w)]\.|import [\w/]*/)) return null;
    const question = ask(context.state, context.pos);
    const { column, items } = await compiler.completions(...question);
    return {
      from: offsetOf(context.state.doc, question[1].line, column),
      // The case of the first letter can change what is offered.
      validFor: context.matchBefore(/\w/) ? /^\w+$/ : /^\w*$/,
      options: items.map((item) => ({
        label: item.name,
        type: item.kind,
        apply: item.kind === "label" ? `${item.name} ` : item.name,
        detail: detailOf(item),
        boost: FAVOURED.indexOf(item.kind),
        info: item.documentation ? () => documentationCard(item.signature, item.documentation) : undefined,
      })),
    };
  }

  function goToDefinition({ state }: EditorView, offset = state.selection.main.head): boolean {
    void compiler.definition(...ask(state, offset)).then((definition) => definition && reveal(definition), nothing);
    return true;
  }

  return [
    hoverTooltip((view, offset) => hover(view, offset).catch(nothing), { hideOnChange: true }),
    autocompletion({
      override: [(context) => complete(context).catch(nothing)],
      activateOnTypingDelay: 30,
      defaultKeymap: false,
    }),
    Prec.highest(keymap.of([{ key: "Escape", run: closeHover }])),
    completionKeys,
    keymap.of([
      { key: "F12", run: goToDefinition },
      { key: "Mod-i", run: hoverAtCursor },
    ]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event, false)),
    }),
  ];
}
