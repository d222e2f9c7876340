// The list of errors and warnings, and the order in which F8 visits them.
import type { Diagnostic, Position, Range } from "xo-wasm";
import { byId, element } from "./dom.ts";
import { diagnosticCard } from "./editor/prose.ts";

export function showProblems(diagnostics: Diagnostic[], reveal: (range: Range) => void): void {
  const rows = diagnostics.map((diagnostic) => {
    const { range, severity } = diagnostic;
    const place = element("span", { className: "place" }, range ? `${range.file}:${range.line}` : "");
    const parts = [element("b", {}, severity), place, diagnosticCard(diagnostic)];
    return element(
      "li",
      { className: severity },
      element("button", { onclick: () => range && reveal(range) }, ...parts),
    );
  });
  byId("problems").replaceChildren(...rows);
}

/** The next one after the cursor, or the last before it, going through the files and round again. */
export function problemBeyond(
  cursor: Position,
  step: 1 | -1,
  diagnostics: Diagnostic[],
  files: string[],
): Range | undefined {
  const compare = (one: Position, other: Position) =>
    step * (files.indexOf(one.file) - files.indexOf(other.file) || one.line - other.line || one.column - other.column);
  const ranges = diagnostics.flatMap(({ range }) => (range && files.includes(range.file) ? range : [])).sort(compare);
  return ranges.find((range) => compare(range, cursor) > 0) ?? ranges[0];
}
