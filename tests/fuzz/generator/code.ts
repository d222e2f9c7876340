// Source text as a tree, which knows just enough to be shrunk.

export type Part = string | Code;

export interface Code {
  parts: Part[];
  /** The least text that can stand in its place. It is empty if the code can be left out. */
  simplest?: string;
  /** For an expression. Any expression of this type inside it may stand in its place. */
  type?: string;
}

/** A tag for template strings. */
export function code(texts: TemplateStringsArray, ...holes: (Part | Part[])[]): Code {
  return { parts: texts.flatMap((text, index) => [text, holes[index] ?? []].flat()) };
}

export function joined(parts: Part[], separator = ", "): Part[] {
  return parts.flatMap((part, index) => (index === 0 ? [part] : [separator, part]));
}

/** Lines that a smaller program may do without. */
export function optional(part: Part): Code {
  return { parts: [part, "\n"], simplest: "" };
}

export function flatten(part: Part): string {
  return typeof part === "string" ? part : part.parts.map(flatten).join("");
}

/** The text, indented by its braces. */
export function render(part: Part): string {
  let depth = 0;
  const indent = (line: string): string => {
    const margin = "  ".repeat(line.startsWith("}") ? depth - 1 : depth);
    depth += line.split("{").length - line.split("}").length;
    return line && margin + line;
  };
  return flatten(part).split("\n").map(indent).join("\n");
}
