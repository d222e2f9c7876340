// What the user works on. Share links and stored work both hold one of these.

export interface SourceFile {
  name: string;
  text: string;
}

export const LEVELS = ["0", "1", "2", "3", "z"] as const;
export const MEMORIES = ["linear", "gc"] as const;

export interface Project {
  title: string;
  /** The first is the entry. */
  files: SourceFile[];
  level: (typeof LEVELS)[number];
  memory: (typeof MEMORIES)[number];
}

export const MOST_FILES = 200;
const LONGEST_NAME = 200;

export const moduleOf = (file: string) => file.replace(/\.\w+$/, "");

/** Why a file cannot have a name beside the others, or "". */
export function faultOfName(name: string, others: string[]): string {
  if (!/\.(gleam|xo)$/.test(name)) return "The name must end in .gleam or .xo.";
  if (name.length > LONGEST_NAME) return `The name may have at most ${LONGEST_NAME} characters.`;
  if (!/^[a-z][a-z0-9_]*(\/[a-z][a-z0-9_]*)*\.\w+$/.test(name)) {
    return "Use lower-case letters, digits and _, and start with a letter, as in shapes/circle.gleam.";
  }
  const rival = others.find((other) => moduleOf(other) === moduleOf(name));
  return rival ? `There is already a file ${rival}.` : "";
}

/** Reads data from outside. Throws if it is not a project. */
export function parseProject(json: string): Project {
  const { title, files, level, memory } = JSON.parse(json) as Project;
  const names: string[] = [];
  const isFile = ({ name, text }: SourceFile) =>
    typeof text === "string" && typeof name === "string" && !faultOfName(name, names) && names.push(name);
  const hasFiles = Array.isArray(files) && files.length > 0 && files.length <= MOST_FILES && files.every(isFile);
  if (!hasFiles || typeof title !== "string" || !LEVELS.includes(level) || !MEMORIES.includes(memory)) {
    throw new Error("this is not a project");
  }
  // The editor has no other line ends, and the compiler's columns do not count a byte-order mark.
  const clean = (text: string) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const cleaned = files.map(({ name, text }) => ({ name, text: clean(text) }));
  return { title: title.slice(0, LONGEST_NAME), files: cleaned, level, memory };
}
