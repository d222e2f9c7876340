// Shows documentation and messages. Of Markdown it knows paragraphs and code, and it makes no links or markup.
import type { Diagnostic } from "xo-wasm";
import { element } from "../dom.ts";
import { codeBlock } from "./highlight.ts";

/** Text in which backticks mark code. */
export function inline(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 0 ? piece : element("code", {}, piece)));
}

function paragraphs(text: string): HTMLElement[] {
  return text
    .split(/\n{2,}/)
    .filter((part) => part.trim())
    .map((part) => (/^ {4}/.test(part) ? codeBlock(part.replace(/^ {4}/gm, "")) : element("p", {}, ...inline(part))));
}

export function documentationCard(signature: string, documentation: string): HTMLElement {
  const blocks = documentation
    .split(/^```.*$/m)
    .flatMap((part, index) => (index % 2 === 0 ? paragraphs(part) : codeBlock(part.trim())));
  return element("div", { className: "card" }, codeBlock(signature), ...blocks);
}

export function diagnosticCard({ message, label, notes, hint }: Diagnostic): HTMLElement {
  const details = [label, ...notes, hint && `Hint: ${hint}`].filter(Boolean);
  const lines = details.map((detail) => element("small", {}, ...inline(detail)));
  return element("span", { className: "diagnostic" }, element("span", {}, ...inline(message)), ...lines);
}
