// The open project, and where it is kept. An example or a shared project is stored only once it is edited, and then
// as a new project, so opening one never costs any work.
//
// Each project that is opened is an entry in the tab's history, which is what a reload and Back return to. The setting
// `open` only tells a new tab where to start.
import { messageOf } from "../dom.ts";
import { type Example, EXAMPLES, loadExample } from "../examples.ts";
import { notify, withdraw } from "../notices.ts";
import type { Project } from "../project.ts";
import { decodeFragment } from "./share.ts";
import { eraseSetting, listStored, readSetting, Stored, writeSetting } from "./storage.ts";

/** A link ends in a checksum of all that it holds. */
const LINK_MARK_LENGTH = 16;
const FIRST_PLACE = `example/${EXAMPLES[0].name}`;

export interface Listener {
  opened(): void;
  /** The title has changed, or whether the project is saved. */
  described(): void;
}

const placeInHistory = () => (history.state as { place?: string } | null)?.place;
const placeOf = ({ id }: Stored) => `project/${id}`;
const addressWithoutLink = () => location.pathname + location.search;

export class Workspace {
  project!: Project;
  /** `project/ID`, `example/NAME` or `link/MARK`. */
  place = "";
  /** Set once the project is the user's own. */
  #stored?: Stored;
  /** What storage had no room for, by id. It lasts as long as the page. */
  readonly #unsaved = new Map<string, Stored>();
  #savesUnderWay = 0;
  /** Counts the requests to open, so that a slow one does not overtake a later one. */
  #requests = 0;
  readonly #listener: Listener;

  constructor(listener: Listener) {
    this.#listener = listener;
    addEventListener("popstate", () => void this.#followHistory());
    addEventListener("storage", ({ key }) => this.#noticeOtherTab(key));
    addEventListener("beforeunload", (event) => this.#unsaved.size + this.#savesUnderWay > 0 && event.preventDefault());
  }

  get isOwn(): boolean {
    return this.#stored !== undefined;
  }

  async start(): Promise<void> {
    await this.#followHistory();
    const { damaged } = listStored();
    if (damaged.length === 0) return;
    const keys = damaged.slice(0, 3).join(", ");
    notify(
      "damage",
      `Some saved work is damaged and cannot be opened. It is still in this site's storage, as ${keys}.`,
    );
  }

  /** The newest first. */
  list(): Stored[] {
    const all = [...listStored().projects, ...this.#unsaved.values()];
    return [...new Map(all.map((each) => [each.id, each])).values()].sort(
      (one, other) => +other.started - +one.started,
    );
  }

  isSaved(stored = this.#stored): boolean {
    return !stored || !this.#unsaved.has(stored.id);
  }

  isOpen(stored: Stored): boolean {
    return stored.id === this.#stored?.id;
  }

  openExample({ name }: Example): void {
    void this.#openPlace(`example/${name}`, true);
  }

  openStored(stored: Stored): void {
    void this.#openPlace(placeOf(stored), true);
  }

  /** Stores a project that has come from the user's files, and opens it. */
  adopt(project: Project): void {
    const stored = new Stored(project);
    this.#requests++;
    this.#pushHistory(placeOf(stored));
    this.#remember(placeOf(stored));
    this.#show(project, placeOf(stored), stored);
    this.store();
  }

  /** Call it after each change to the project. */
  store(): void {
    withdraw("link");
    if (this.#stored?.conflicts()) this.#fork();
    const stored = (this.#stored ??= new Stored(this.project));
    if (this.place !== placeOf(stored)) this.#remember(placeOf(stored));
    void this.#save(stored);
  }

  /** Without `stored`, it is the open project. */
  rename(title: string, stored?: Stored): void {
    if (stored && !this.isOpen(stored)) {
      // Another tab may have changed it since it was listed.
      const latest = this.#find(stored.id) ?? stored;
      latest.project.title = title;
      return void this.#save(latest);
    }
    if (this.#stored?.conflicts()) this.#fork();
    this.project.title = title;
    this.store();
    this.#listener.described();
  }

  remove(stored: Stored): void {
    stored.remove();
    eraseSetting(`running/${placeOf(stored)}`);
    this.#unsaved.delete(stored.id);
    if (this.isOpen(stored)) void this.#openPlace(FIRST_PLACE);
    // There may now be room.
    for (const each of this.#unsaved.values()) void this.#save(each);
    if (this.#unsaved.size === 0) withdraw("storage");
  }

  #find(id: string): Stored | undefined {
    return this.#unsaved.get(id) ?? Stored.read(id);
  }

  async #save(stored: Stored): Promise<void> {
    this.#savesUnderWay++;
    try {
      await stored.save().finally(() => this.#savesUnderWay--);
      if (!this.#unsaved.delete(stored.id)) return;
      if (this.#unsaved.size === 0) withdraw("storage");
    } catch (error) {
      this.#unsaved.set(stored.id, stored);
      const isFull = (error as Error | null)?.name === "QuotaExceededError";
      const cause = isFull ? "its storage is full. Delete older work, or use" : "it allows no storage. Use";
      notify("storage", `Your work cannot be saved in this browser: ${cause} Download or Share to keep it.`);
    }
    this.#listener.described();
  }

  /** The other tab keeps the stored project, and this one's becomes a new one. */
  #fork(): void {
    const { title } = this.project;
    const titles = this.list().map(({ project }) => project.title);
    const base = title.replace(/ \(copy( \d+)?\)$/, "");
    for (let count = 1; titles.includes(this.project.title); count++) {
      this.project.title = `${base} (copy${count > 1 ? ` ${count}` : ""})`;
    }
    const change = Stored.read(this.#stored!.id) ? "changed" : "deleted";
    this.#unsaved.delete(this.#stored!.id);
    this.#stored = undefined;
    notify(
      "other tab",
      `Another tab ${change} “${title}”, so your edits here are now a new project, “${this.project.title}”.`,
    );
    this.#listener.described();
  }

  #noticeOtherTab(key: string | null): void {
    // The setting `open` may no longer be this tab's.
    if (this.place.startsWith("example/") && !location.hash) history.replaceState({ place: this.place }, "");
    if (!this.#stored || key !== this.#stored.key) return;
    if (this.#stored.conflicts()) {
      const exists = Stored.read(this.#stored.id);
      const message = `Another tab has ${exists ? "changed" : "deleted"} this project. An edit here will make a copy.`;
      notify(
        "other tab",
        message,
        exists && { name: "Load its changes", apply: () => void this.#openPlace(this.place) },
      );
    }
    this.#listener.described();
  }

  #remember(place: string): void {
    this.place = place;
    writeSetting("open", place);
    history.replaceState({ place }, "", addressWithoutLink());
  }

  #pushHistory(place: string): void {
    if (!location.hash) history.replaceState({ place: this.place }, "");
    history.pushState({ place }, "", addressWithoutLink());
  }

  /** Opens what the address or the tab's history holds, or else what was open last. */
  async #followHistory(): Promise<void> {
    withdraw("link");
    if (location.hash && ((await this.#openLink()) || this.project)) return;
    if (this.project && placeInHistory() === this.place) return;
    for (const place of [placeInHistory(), readSetting("open")]) if (place && (await this.#openPlace(place))) return;
    this.#show(await loadExample(EXAMPLES[0]), FIRST_PLACE);
  }

  /** Says whether it could. A place that the user has chosen becomes a new entry of the history. */
  async #openPlace(place: string, isChosen = false): Promise<boolean> {
    const request = ++this.#requests;
    const stored = place.startsWith("project/") ? this.#find(place.slice("project/".length)) : undefined;
    const example = EXAMPLES.find(({ name }) => place === `example/${name}`);
    const complain = (error: unknown) =>
      notify("link", `“${example!.title}” could not be loaded: ${messageOf(error)}.`);
    const project = stored?.project ?? (example && (await loadExample(example).catch(complain)));
    if (!project) return false;
    const hasAssets = !stored || (await stored.loadAssets());
    if (request !== this.#requests) return true;
    if (isChosen && place !== this.place) this.#pushHistory(place);
    this.#remember(place);
    this.#show(project, place, stored);
    if (!hasAssets) notify("files", "This project's images and sounds are no longer in the browser's storage.");
    return true;
  }

  async #openLink(): Promise<boolean> {
    const [request, fragment] = [++this.#requests, location.hash.slice(1)];
    try {
      const project = await decodeFragment(fragment);
      if (request === this.#requests) this.#show(project, `link/${fragment.slice(-LINK_MARK_LENGTH)}`);
      return true;
    } catch (error) {
      notify("link", `${messageOf(error)} Your own work is as you left it.`);
      return false;
    }
  }

  #show(project: Project, place: string, stored?: Stored): void {
    if (this.project) withdraw("link", "other tab", "files", "download", "idle main");
    [this.project, this.place, this.#stored] = [project, place, stored];
    this.#listener.opened();
    this.#listener.described();
  }
}
