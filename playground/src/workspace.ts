// The open project, and where it is kept. An example or a shared project is stored only once it is edited, and then
// as a new project, so opening one never costs any work.
import { messageOf, notify } from "./dom.ts";
import { type Example, EXAMPLES } from "./examples.ts";
import type { Project } from "./project.ts";
import { decodeFragment } from "./share.ts";
import { newId, readSetting, save, type Stored, storedProjects, watchProjects, writeSetting } from "./storage.ts";

export class Workspace {
  project!: Project;
  /** Set while the project is the one in storage under this id. */
  id?: string;
  readonly #opened: () => void;

  constructor(opened: () => void) {
    this.#opened = opened;
    addEventListener("hashchange", () => void this.#openLink());
    // The other tab keeps the stored project, and an edit here makes a new one.
    watchProjects((id) => id === this.id && (this.id = undefined));
  }

  /** Opens what the address holds, or else what was open last. */
  async start(): Promise<void> {
    if (await this.#openLink()) return;
    const last = readSetting("open");
    const stored = storedProjects().find(({ id }) => last === `project/${id}`);
    if (stored) this.openStored(stored);
    else this.openExample(EXAMPLES.find(({ name }) => last === `example/${name}`) ?? EXAMPLES[0]);
  }

  openExample({ name, project }: Example): void {
    this.#remember(`example/${name}`);
    this.#open(structuredClone(project));
  }

  openStored({ id, project }: Stored): void {
    this.#remember(`project/${id}`);
    this.#open(project, id);
  }

  /** Call it after each change to the files. */
  store(): void {
    const id = this.id ?? newId();
    if (!save({ id, project: this.project })) return;
    this.id = id;
    this.#remember(`project/${id}`);
  }

  #open(project: Project, id?: string): void {
    this.project = project;
    this.id = id;
    this.#opened();
  }

  /** A link stays in the address only as long as a reload should open it. */
  #remember(open: string): void {
    writeSetting("open", open);
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }

  async #openLink(): Promise<boolean> {
    if (!location.hash) return false;
    try {
      this.#open(await decodeFragment(location.hash.slice(1)));
      return true;
    } catch (error) {
      notify(`${messageOf(error)} Your own work is as you left it.`);
      return false;
    }
  }
}
