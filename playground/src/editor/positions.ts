// The compiler counts lines and code points, and the editor UTF-16 units.
import type { Text } from "@codemirror/state";
import type { Range } from "xo-wasm";

export function offsetOf(text: Text, line: number, column: number): number {
  if (line > text.lines) return text.length;
  const found = text.line(Math.max(line, 1));
  return found.from + [...found.text].slice(0, column - 1).join("").length;
}

export function positionOf(text: Text, offset: number): { line: number; column: number } {
  const line = text.lineAt(offset);
  return { line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
}

export function spanOf(text: Text, range: Range): { from: number; to: number } {
  return { from: offsetOf(text, range.line, range.column), to: offsetOf(text, range.endLine, range.endColumn) };
}
