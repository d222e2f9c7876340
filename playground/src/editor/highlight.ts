import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { highlightCode, tags } from "@lezer/highlight";
import { element } from "../dom.ts";
import { xo } from "./languages.ts";

// The colours are in styles/code.css.
const style = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.meta], class: "number" },
  { tag: tags.typeName, class: "type" },
  { tag: tags.function(tags.variableName), class: "function" },
  { tag: tags.propertyName, class: "label" },
  { tag: tags.operator, class: "operator" },
  { tag: tags.punctuation, class: "punctuation" },
]);

export const highlighting = syntaxHighlighting(style);

export interface Styled {
  text: string;
  className: string;
}

/** Source, in runs of one colour. */
export function styledCode(source: string): Styled[] {
  const runs: Styled[] = [];
  const add = (text: string, className = "") => runs.push({ text, className });
  highlightCode(source, xo.parser.parse(source), style, add, () => add("\n"));
  return runs;
}

/** A block of code for use outside an editor. */
export function codeBlock(source: string): HTMLElement {
  return element("pre", {}, ...styledCode(source).map(({ text, className }) => element("span", { className }, text)));
}
