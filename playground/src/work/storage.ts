// Work in the browser's storage. Each project has a key of its own in localStorage, and the keys hold the version of
// the format. Every later release must open these. Assets are too large for that, so a project names a record of
// IndexedDB, which is never changed: new assets are a new record.
import * as records from "idb-keyval";
import { type Asset, jsonOf, parseProject, type Project } from "../project.ts";

const PREFIX = "xo-playground/v1/";
const PROJECTS = `${PREFIX}project/`;

/** `open` is `project/ID` or `example/NAME`. */
type Setting = "open" | "theme" | `running/${string}`;

/** Storage may be full or forbidden, and the page works without it. Only a project that is not saved is worth a word. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const readSetting = (name: Setting) => quietly(() => localStorage.getItem(PREFIX + name));
export const writeSetting = (name: Setting, value: string) => quietly(() => localStorage.setItem(PREFIX + name, value));
export const eraseSetting = (name: Setting) => quietly(() => localStorage.removeItem(PREFIX + name));

const newId = () => `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
const assetRecords = records.createStore("xo-playground/v1", "assets");

function eraseAssets(key?: string): void {
  if (key) records.del(key, assetRecords).catch(() => {});
}

/** A project, and its place in storage. */
export class Stored {
  /** It starts with the time at which the project was first stored. */
  readonly id: string;
  readonly project: Project;
  /** As it was last read or written here. */
  #json?: string;
  #record: { key?: string; assets: readonly Asset[] } = { assets: [] };
  #writing: Promise<unknown> = Promise.resolve();

  constructor(project: Project, id = newId()) {
    [this.project, this.id] = [project, id];
  }

  /** Gives nothing if it is missing or damaged. Its assets are not read until `loadAssets`. */
  static read(id: string): Stored | undefined {
    return quietly(() => {
      const json = localStorage.getItem(PROJECTS + id)!;
      const { project, assets } = parseProject(json);
      const stored = new Stored(project, id);
      stored.#json = json;
      stored.#record = { key: typeof assets === "string" ? assets : undefined, assets: project.assets };
      return stored;
    });
  }

  /** In localStorage. */
  get key(): string {
    return PROJECTS + this.id;
  }

  get started(): Date {
    return new Date(parseInt(this.id));
  }

  /** Says whether they were there. If not, the project goes on naming their record until it is given others. */
  async loadAssets(): Promise<boolean> {
    if (!this.#record.key || this.#record.assets.length > 0 || this.project.assets !== this.#record.assets) return true;
    const assets = await records.get<Asset[]>(this.#record.key, assetRecords).catch(() => undefined);
    if (assets) this.project.assets = this.#record.assets = assets;
    return assets !== undefined;
  }

  /** Whether saving would undo what another tab has done. A new title is simply taken over. */
  conflicts(): boolean {
    const json = quietly(() => localStorage.getItem(this.key));
    if (!this.#json || json === this.#json) return false;
    const [theirs, ours] = [json, this.#json].map((each) => quietly(() => parseProject(each!)));
    if (!theirs) return true;
    const { title } = theirs.project;
    if (jsonOf(theirs.project, theirs.assets) !== jsonOf({ ...ours!.project, title }, ours!.assets)) return true;
    [this.project.title, this.#json] = [title, json!];
    return false;
  }

  /** The sources are written before it returns, so that no reload can lose them. It rejects if anything is not kept. */
  async save(): Promise<void> {
    // A project without assets needs no record to stand for that.
    if (this.project.assets.length === 0 && !this.#record.key) this.#record.assets = this.project.assets;
    this.#write();
    const saveAssets = () => this.#saveAssets();
    await (this.#writing = this.#writing.then(saveAssets, saveAssets));
  }

  remove(): void {
    quietly(() => localStorage.removeItem(this.key));
    eraseAssets(this.#record.key);
  }

  #write(): void {
    const json = jsonOf(this.project, this.#record.key);
    localStorage.setItem(this.key, json);
    this.#json = json;
  }

  async #saveAssets(): Promise<void> {
    const [{ assets }, before] = [this.project, this.#record];
    if (assets === before.assets) return;
    const key = assets.length > 0 ? newId() : undefined;
    if (key) await records.set(key, assets, assetRecords);
    this.#record = { key, assets };
    this.#write();
    eraseAssets(before.key);
  }
}

/** All that is stored, the newest first, and the keys of what cannot be read, which is left where it is. */
export function listStored(): { projects: Stored[]; damaged: string[] } {
  const keys = quietly(() => Object.keys(localStorage).filter((key) => key.startsWith(PROJECTS))) ?? [];
  const read = keys
    .sort()
    .reverse()
    .map((key) => Stored.read(key.slice(PROJECTS.length)));
  return { projects: read.filter((each) => each !== undefined), damaged: keys.filter((_, at) => !read[at]) };
}
