// The menus and dialogs of the header.
import { byId } from "./dom.ts";
import { setUpMenu } from "./menu.ts";
import { notify, withdraw } from "./notices.ts";
import type { Project } from "./project.ts";
import { download, KINDS } from "./transfer/download.ts";
import { setUpProjectsMenu } from "./work/menu.ts";
import { encodeFragment } from "./work/share.ts";
import { readSetting, writeSetting } from "./work/storage.ts";
import type { Workspace } from "./work/workspace.ts";

async function share(project: Project): Promise<void> {
  const whole = await encodeFragment(project);
  const fragment = whole ?? (await encodeFragment({ ...project, assets: [] }));
  if (!fragment) return notify("download", "This project is too large for a link. Download it as a project instead.");
  withdraw("download");
  const link = byId<HTMLInputElement>("link");
  const copy = byId("copy");
  link.value = new URL(`#${fragment}`, location.href).href;
  byId("share-lacks-assets").hidden = whole !== undefined;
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
  setUpProjectsMenu(workspace);
  setUpMenu(byId("downloads"));
  for (const kind of KINDS) byId(`download-${kind}`).onclick = () => void download(workspace.project, kind);
  byId("show-reference").onclick = () => void open("reference/index.html", "xo-reference");
  byId("show-keys").onclick = () => byId<HTMLDialogElement>("keys").showModal();
  byId("share").onclick = () => void share(workspace.project);
}

export function showProject(workspace: Workspace): void {
  const { title } = workspace.project;
  byId("project-title").textContent = title;
  byId("unsaved").hidden = workspace.isSaved();
  // It tells tabs apart, and the entries of the browser's history.
  document.title = `${title} · xo playground`;
}
