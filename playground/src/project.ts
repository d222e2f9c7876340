// What the user works on. Share links and stored work both hold one of these.

export interface SourceFile {
  name: string;
  text: string;
}

/** An image or a sound, named by its path inside `assets/`. */
export interface Asset {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export const LEVELS = ["0", "1", "2", "3", "z"] as const;
export const MEMORIES = ["linear", "gc"] as const;

export interface Project {
  title: string;
  /** The first is the entry. */
  files: SourceFile[];
  /** A change makes a new list. */
  assets: readonly Asset[];
  level: (typeof LEVELS)[number];
  memory: (typeof MEMORIES)[number];
}

export const MOST_FILES = 200;
export const MOST_SOURCE_MEGABYTES = 4;
export const MOST_ASSETS = 500;
export const MOST_ASSET_MEGABYTES = 64;
export const LONGEST_NAME = 200;

/** The paths of the standard library, from vite.config.ts. */
declare const STANDARD_FILES: string[];

const KEYWORDS =
  "as assert auto case const delegate derive echo else fn if implement import let macro opaque panic pub test todo type use";

export const moduleOf = (file: string) => file.replace(/\.\w+$/, "");

/** Stored work and links are held only to this, since they may have names that `faultOfName` refuses. */
function faultOfPath(name: string, others: string[]): string {
  if (!/\.(gleam|xo)$/.test(name)) return "The name must end in .gleam or .xo.";
  if (name.length > LONGEST_NAME) return `The name may have at most ${LONGEST_NAME} characters.`;
  if (!/^[a-z][a-z0-9_]*(\/[a-z][a-z0-9_]*)*(\.polyfill)?\.\w+$/.test(name)) {
    return "Use lower-case letters, digits and _, and start with a letter, as in shapes/circle.gleam.";
  }
  const rival = others.find((other) => moduleOf(other) === moduleOf(name));
  return rival ? `There is already a file ${rival}.` : "";
}

/** Why a file cannot have a name beside the others, or "". */
export function faultOfName(name: string, others: string[]): string {
  const module = moduleOf(name);
  const keyword = module.split(/[/.]/).find((part) => KEYWORDS.split(" ").includes(part));
  const isStandard = /^gleam$|^xo\/internal\//.test(module) || STANDARD_FILES.map(moduleOf).includes(module);
  return (
    faultOfPath(name, others) ||
    (keyword ? `“${keyword}” is a keyword, so nothing could import this file.` : "") ||
    (isStandard ? `${module} is a module of the standard library.` : "")
  );
}

export const isAssetName = (name: string) =>
  name.length <= LONGEST_NAME && name.split("/").every((part) => /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(part));

/** Why a project cannot have assets of these sizes, or "". */
export function faultOfAssets(sizes: number[]): string {
  if (sizes.length > MOST_ASSETS) return `a project can have at most ${MOST_ASSETS} images and sounds`;
  const isTooLarge = sizes.reduce((total, size) => total + size, 0) > MOST_ASSET_MEGABYTES << 20;
  return isTooLarge ? `a project can have at most ${MOST_ASSET_MEGABYTES} MB of images and sounds` : "";
}

/** The editor has no other line ends, and the compiler's columns do not count a byte-order mark. */
export const cleanText = (text: string) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** Links and storage keep assets in different ways, so each says what stands for them. */
export function jsonOf({ title, files, level, memory }: Project, assets?: unknown): string {
  return JSON.stringify({ title, files, level, memory, assets });
}

/** Reads data from outside. Throws if it is not a project. Its assets are as they were given to `jsonOf`. */
export function parseProject(json: string): { project: Project; assets: unknown } {
  const { title, files, level, memory, assets } = JSON.parse(json) as Project;
  const names: string[] = [];
  const isFile = ({ name, text }: SourceFile) =>
    typeof text === "string" && typeof name === "string" && !faultOfPath(name, names) && names.push(name);
  const hasFiles = Array.isArray(files) && files.length > 0 && files.length <= MOST_FILES && files.every(isFile);
  if (!hasFiles || typeof title !== "string" || !LEVELS.includes(level) || !MEMORIES.includes(memory)) {
    throw new Error("this is not a project");
  }
  const cleaned = files.map(({ name, text }) => ({ name, text: cleanText(text) }));
  return { project: { title: title.slice(0, LONGEST_NAME), files: cleaned, assets: [], level, memory }, assets };
}
