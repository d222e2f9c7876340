import { HighlightStyle, type Language, syntaxHighlighting } from "@codemirror/language";
import { highlightCode, tags } from "@lezer/highlight";
import { element } from "../dom.ts";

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

/** A block of code for use outside an editor. */
export function codeBlock(text: string, language: Language): HTMLElement {
  const block = element("pre");
  const add = (piece: string, className = "") => block.append(element("span", { className }, piece));
  highlightCode(text, language.parser.parse(text), style, add, () => add("\n"));
  return block;
}
