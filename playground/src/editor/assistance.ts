// Hover, completion and go-to-definition, from the compiler's answers.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { Completion, Definition, Program } from "xo-wasm";
import { compiler } from "../compiler.ts";
import { element } from "../dom.ts";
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
    void compiler.definition(...ask(state, offset)).then((definition) => definition && reveal(definition));
    return true;
  }

  function hoverAtCursor(view: EditorView): boolean {
    activateHover(view, view.state.selection.main.head, 1, {
      until: (change) => change.docChanged || !!change.selection,
    });
    return true;
  }

  return [
    hoverTooltip(hover, { hideOnChange: true }),
    autocompletion({ override: [complete], activateOnTypingDelay: 30 }),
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
