// The menu of the user's work and the examples.
import { askForName } from "../ask.ts";
import { byId, element, icon } from "../dom.ts";
import { EXAMPLES } from "../examples.ts";
import { setUpMenu } from "../menu.ts";
import { LONGEST_NAME } from "../project.ts";
import type { Stored } from "./storage.ts";
import type { Workspace } from "./workspace.ts";

function menuItem(title: string, summary: string, onclick: () => void): HTMLElement {
  return element("button", { onclick }, element("b", {}, title), element("small", {}, summary));
}

async function rename(workspace: Workspace, stored?: Stored): Promise<void> {
  const suggestion = (stored ?? workspace).project.title;
  const faultOf = (title: string) =>
    title && title.length <= LONGEST_NAME ? "" : `The name must have from 1 to ${LONGEST_NAME} characters.`;
  const title = await askForName({ title: "Rename project", label: "Project name", suggestion, faultOf });
  if (title && title !== suggestion) workspace.rename(title, stored);
}

function storedItem(workspace: Workspace, stored: Stored): HTMLElement {
  const { title } = stored.project;
  const started = stored.started.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const discard = () => confirm(`Delete your work on “${title}”, from ${started}?`) && workspace.remove(stored);
  const action = (name: string, onclick: () => unknown) =>
    element(
      "button",
      { onclick, className: "quiet", ariaLabel: `${name} ${title}`, title: name },
      icon(name.toLowerCase()),
    );
  const summary = workspace.isSaved(stored) ? `Started ${started}` : "Not saved";
  return element(
    "div",
    { className: "stored", ariaCurrent: String(workspace.isOpen(stored)) },
    menuItem(title, summary, () => workspace.openStored(stored)),
    action("Rename", () => rename(workspace, stored)),
    action("Delete", discard),
  );
}

function items(workspace: Workspace): HTMLElement[] {
  const stored = workspace.list().map((each) => storedItem(workspace, each));
  const examples = [...Map.groupBy(EXAMPLES, ({ group }) => group)].flatMap(([group, members]) => [
    element("h2", {}, group),
    ...members.map((each) => menuItem(each.title, each.summary, () => workspace.openExample(each))),
  ]);
  return [...(stored.length > 0 ? [element("h2", {}, "Your work"), ...stored] : []), ...examples];
}

export function setUpProjectsMenu(workspace: Workspace): void {
  const menu = byId("projects");
  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState === "open") byId("project-list").replaceChildren(...items(workspace));
  });
  setUpMenu(menu);
  byId("rename-project").onclick = () => void rename(workspace);
}
