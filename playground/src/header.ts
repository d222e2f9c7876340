// The menus and dialogs of the header.
import type { BuildOptions } from "xo-wasm";
import { byId, element, messageOf, notify } from "./dom.ts";
import { download } from "./download.ts";
import { EXAMPLES } from "./examples.ts";
import type { Project } from "./project.ts";
import { encodeFragment } from "./share.ts";
import { readSetting, remove, type Stored, storedProjects, writeSetting } from "./storage.ts";
import type { Workspace } from "./workspace.ts";

const MARGIN = 8;

const complain = (error: unknown) => notify(messageOf(error));

/** A menu opens under its button, closes on a choice, and follows the arrow keys. */
function setUpMenu(menu: HTMLElement): void {
  const button = document.querySelector(`[popovertarget="${menu.id}"]`)!;
  menu.addEventListener("beforetoggle", () => {
    const { left, bottom } = button.getBoundingClientRect();
    menu.style.setProperty("--left", `${left}px`);
    menu.style.setProperty("--top", `${bottom + MARGIN}px`);
  });
  menu.addEventListener("toggle", () => menu.querySelector("button")?.focus());
  menu.addEventListener("click", ({ target }) => (target as Element).closest("button") && menu.hidePopover());
  menu.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...menu.querySelectorAll<HTMLElement>("button:enabled")];
    items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
  });
}

function menuItem(title: string, summary: string, onclick: () => void): HTMLElement {
  return element("button", { onclick }, element("b", {}, title), element("small", {}, summary));
}

function storedItem(workspace: Workspace, stored: Stored): HTMLElement {
  const { id, project } = stored;
  const started = new Date(parseInt(id)).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  function discard(): void {
    if (!confirm(`Delete your work on “${project.title}”, from ${started}?`)) return;
    remove(id);
    if (id === workspace.id) workspace.openExample(EXAMPLES[0]);
  }
  return element(
    "div",
    { className: "stored" },
    menuItem(project.title, `Started ${started}`, () => workspace.openStored(stored)),
    element("button", { onclick: discard, ariaLabel: `Delete ${project.title}`, title: "Delete" }, "✕"),
  );
}

function projectItems(workspace: Workspace): HTMLElement[] {
  const stored = storedProjects().map((each) => storedItem(workspace, each));
  const examples = [...Map.groupBy(EXAMPLES, ({ group }) => group)].flatMap(([group, members]) => [
    element("h2", {}, group),
    ...members.map((example) => menuItem(example.project.title, example.summary, () => workspace.openExample(example))),
  ]);
  return [...examples, ...(stored.length > 0 ? [element("h2", {}, "Your work"), ...stored] : [])];
}

async function share(project: Project): Promise<void> {
  const link = byId<HTMLInputElement>("link");
  const copy = byId("copy");
  link.value = new URL(`#${await encodeFragment(project)}`, location.href).href;
  copy.textContent = "Copy link";
  copy.onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy it from the box";
    }
  };
  byId<HTMLDialogElement>("share-dialog").showModal();
  copy.focus();
}

function setUpTheme(): void {
  const { style } = document.documentElement;
  style.colorScheme = readSetting("theme") ?? "";
  byId("theme").onclick = () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    writeSetting("theme", style.colorScheme);
  };
}

export function setUpHeader(workspace: Workspace): void {
  setUpTheme();
  const projects = byId("projects");
  projects.addEventListener("beforetoggle", ({ newState }) => {
    if (newState === "open") projects.replaceChildren(...projectItems(workspace));
  });
  [projects, byId("downloads")].forEach(setUpMenu);
  const downloads: Record<string, BuildOptions> = { module: {}, bindings: { js: true }, page: { html: true } };
  for (const [name, options] of Object.entries(downloads)) {
    byId(`download-${name}`).onclick = () => download(workspace.project, options).catch(complain);
  }
  byId("show-keys").onclick = () => byId<HTMLDialogElement>("keys").showModal();
  byId("share").onclick = () => share(workspace.project).catch(complain);
}
