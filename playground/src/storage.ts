// Work in localStorage. Each project has a key of its own, so that two tabs never overwrite each other's, and the keys
// hold the version of the format. Every later release must open these.
import { messageOf, notify } from "./dom.ts";
import { parseProject, type Project } from "./project.ts";

const PREFIX = "xo-playground/v1/";
const PROJECTS = `${PREFIX}project/`;

/** `open` is `project/ID` or `example/NAME`. */
type Setting = "open" | "theme";

export interface Stored {
  /** It starts with the time at which the project was first stored. */
  id: string;
  project: Project;
}

let hasComplained = false;

/** Storage may be full or forbidden. The page then works without it, and says so once. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (!hasComplained)
      notify(`Your work cannot be saved in this browser. Use Share to keep it. (${messageOf(error)})`);
    hasComplained = true;
  }
}

export const readSetting = (name: Setting) => attempt(() => localStorage.getItem(PREFIX + name));
export const writeSetting = (name: Setting, value: string) => attempt(() => localStorage.setItem(PREFIX + name, value));

export const newId = () => `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
export const remove = (id: string) => attempt(() => localStorage.removeItem(PROJECTS + id));

/** Says whether it could. */
export function save({ id, project }: Stored): boolean {
  return attempt(() => (localStorage.setItem(PROJECTS + id, JSON.stringify(project)), true)) ?? false;
}

/** The newest first. What cannot be read is left where it is. */
export function storedProjects(): Stored[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PROJECTS))) ?? [];
  return keys
    .sort()
    .reverse()
    .flatMap((key) => {
      try {
        return { id: key.slice(PROJECTS.length), project: parseProject(localStorage.getItem(key)!) };
      } catch {
        notify(`Some saved work is damaged and cannot be opened. It is still in this site's storage, as ${key}.`);
        return [];
      }
    });
}

/** Tells of each project that another tab changes. */
export function watchProjects(changed: (id: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(PROJECTS) && changed(key.slice(PROJECTS.length)));
}
