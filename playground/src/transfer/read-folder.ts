// Makes a project of a user's files: a Gleam project, or any folder of sources. Its errors are for the user to read.
import { parse } from "smol-toml";
import { codeOf, directoryOf, importsOf } from "../imports.ts";
import {
  type Asset,
  cleanText,
  faultOfAssets,
  faultOfName,
  isAssetName,
  LEVELS,
  LONGEST_NAME,
  MEMORIES,
  moduleOf,
  MOST_FILES,
  MOST_SOURCE_MEGABYTES,
  type Project,
  type SourceFile,
} from "../project.ts";
import { isClutter, moduleNameOf, stemOf } from "./names.ts";

export interface Folder {
  /** Of the zip, if it is one. */
  name: string;
  /** Of every file, by its path. */
  sizes: Map<string, number>;
  read(paths: Set<string>): Promise<Map<string, Uint8Array<ArrayBuffer>>>;
}

export interface Contents {
  /** Missing if there are no sources. */
  project?: Project;
  assets: Asset[];
  /** The paths of code that a project here cannot hold. */
  leftOut: string[];
}

interface Config {
  name?: unknown;
  tools?: { xo_playground?: Partial<Project> };
}

const SOURCE = /\.(gleam|xo)$/;
const OTHER_CODE = /\.(gleam|xo|mjs|erl|c|zip)$/;
const MEDIA = /\.(png|jpe?g|gif|webp|avif|bmp|svg|ico|wav|mp3|og[ga]|opus|flac|m4a|aac|web[am])$/i;

const depthOf = (path: string) => path.split("/").length;

function commonDirectory(paths: string[]): string {
  let common = directoryOf(paths[0] ?? "");
  for (const path of paths) while (!path.startsWith(common)) common = directoryOf(common.slice(0, -1));
  return common;
}

/** Refuses too much before any of it is read. */
async function readTexts(folder: Folder, paths: string[]): Promise<string[]> {
  if (paths.length > MOST_FILES) throw new Error(`a project can have at most ${MOST_FILES} source files`);
  if (paths.reduce((total, path) => total + folder.sizes.get(path)!, 0) > MOST_SOURCE_MEGABYTES << 20) {
    throw new Error(`a project can have at most ${MOST_SOURCE_MEGABYTES} MB of source`);
  }
  const contents = await folder.read(new Set(paths));
  return paths.map((path) => {
    try {
      return cleanText(new TextDecoder("utf-8", { fatal: true }).decode(contents.get(path)));
    } catch (cause) {
      throw new Error(`${path} is not UTF-8 text`, { cause });
    }
  });
}

async function readConfig(folder: Folder, path: string): Promise<Config> {
  const [text] = await readTexts(folder, [path]);
  try {
    return parse(text);
  } catch (cause) {
    throw new Error(`${path} is not valid TOML, at line ${(cause as { line: number }).line}`, { cause });
  }
}

/** All that is in the first of the `directories` to have an `assets/`, or else every image and sound under `top`. */
async function readAssets(folder: Folder, paths: string[], directories: string[], top: string): Promise<Asset[]> {
  const inside = (directory: string) => paths.filter((path) => path.startsWith(directory));
  const directory = directories.map((each) => `${each}assets/`).find((each) => inside(each).length > 0);
  const chosen = directory ? inside(directory) : inside(top).filter((path) => MEDIA.test(path));
  const nameOf = (path: string) =>
    directory ? path.slice(directory.length) : path.slice(top.length).replace(/^(.*\/)?assets\//, "");
  const fault = faultOfAssets(chosen.map((path) => folder.sizes.get(path)!));
  if (fault) throw new Error(fault);
  const misnamed = chosen.find((path) => !isAssetName(nameOf(path)));
  if (misnamed) throw new Error(`the name of ${misnamed} is too long, or has a backslash or a control character`);
  const contents = await folder.read(new Set(chosen));
  return chosen.map((path) => ({ name: nameOf(path), bytes: contents.get(path)! }));
}

/** The module that `gleam.toml` names. Without one, that which looks most like a program, and the shallowest. */
function entryAmong<File extends SourceFile>(files: File[], configured: unknown, folderName: string): File {
  const imported = new Set(files.flatMap(({ text }) => importsOf(text)));
  const merits = ({ name, text }: SourceFile) => [
    !name.includes(".polyfill."),
    moduleOf(name) === configured,
    !imported.has(moduleOf(name)),
    stemOf(name) === "main",
    /^pub fn main\(|^(pub )?fn draw\(/m.test(codeOf(text)),
    stemOf(name) === folderName,
    name.endsWith(".xo"),
  ];
  const scores = files.map((file) => merits(file).reduce((score, merit) => 2 * score + Number(merit), 0));
  return files[scores.indexOf(Math.max(...scores))];
}

export async function readFolder(folder: Folder): Promise<Contents> {
  const paths = [...folder.sizes.keys()].filter((path) => !path.split("/").some(isClutter));
  paths.sort((one, other) => depthOf(one) - depthOf(other) || (one < other ? -1 : 1));
  const configPath = paths.find((path) => /(^|\/)gleam\.toml$/.test(path));
  const config = configPath ? await readConfig(folder, configPath) : {};
  const top = configPath ? directoryOf(configPath) : commonDirectory(paths);
  const own = paths.filter((path) => !configPath || !path.startsWith(`${top}build/`));
  const sources = own.filter((path) => SOURCE.test(path));
  if (sources.length === 0) {
    // A folder of images is named in the game as it is on the disk.
    const assets = await readAssets(folder, own, [], "");
    if (assets.length === 0) throw new Error("there is no .gleam or .xo file, and no image or sound");
    return { assets, leftOut: [] };
  }

  const hasSourceFolder = sources.some((path) => path.startsWith(`${top}src/`));
  const roots =
    hasSourceFolder && (configPath || directoryOf(sources[0]) !== top)
      ? [`${top}src/`, `${top}polyfills/`]
      : [commonDirectory(sources)];
  const rootOf = (path: string) => roots.find((root) => path.startsWith(root));
  const candidates = sources.filter((path) => rootOf(path) !== undefined);
  const texts = await readTexts(folder, candidates);
  const found = candidates.map((path, at) => ({ path, name: path.slice(rootOf(path)!.length), text: texts[at] }));
  const folderName = top.split("/").at(-2) ?? folder.name;
  const entry = entryAmong(found, config.name, folderName);
  const title = folderName || stemOf(entry.name);
  // Nothing imports the entry, so on a disk it may have any name.
  if (faultOfName(entry.name, [])) entry.name = moduleNameOf(stemOf(entry.name)) + SOURCE.exec(entry.name)![0];
  const kept = [entry];
  for (const file of found)
    if (
      file !== entry &&
      !faultOfName(
        file.name,
        kept.map(({ name }) => name),
      )
    )
      kept.push(file);

  const assets = await readAssets(folder, own, [directoryOf(entry.path), top], top);
  const settings = config.tools?.xo_playground;
  const project: Project = {
    title: (typeof settings?.title === "string" ? settings.title : title).slice(0, LONGEST_NAME),
    files: kept.map(({ name, text }) => ({ name, text })),
    assets,
    level: LEVELS.find((level) => level === settings?.level) ?? "0",
    memory: MEMORIES.find((memory) => memory === settings?.memory) ?? "linear",
  };
  const taken = new Set(kept.map(({ path }) => path));
  const leftOut = own.filter((path) => OTHER_CODE.test(path) && !taken.has(path));
  return { project, assets, leftOut: leftOut.map((path) => (path.startsWith(top) ? path.slice(top.length) : path)) };
}
