// Joins the parts of the page. Each edit is stored, compiled and run.
import type { Diagnostic } from "xo-wasm";
import { compiler, optionsOf, programOf } from "./compiler.ts";
import { setUpDivider } from "./divider.ts";
import { byId, messageOf, notify } from "./dom.ts";
import { setUpHeader } from "./header.ts";
import { Listings } from "./listings.ts";
import type { Project } from "./project.ts";
import { ReplPanel } from "./repl/panel.ts";
import type { Links } from "./run/links.ts";
import { executableOf, Runner } from "./run/runner.ts";
import { Sources } from "./sources.ts";
import { showBuild, showBusy } from "./status.ts";
import { stopAll } from "./stop.ts";
import { Views } from "./views.ts";
import { Workspace } from "./workspace.ts";

/** Half-typed code is nearly always wrong, so errors wait for a pause. Success does not wait. */
const ERROR_DELAY_MILLISECONDS = 250;

const options = byId<HTMLFormElement>("options");
const choice = (name: string) => options.elements.namedItem(name) as RadioNodeList;

const workspace = new Workspace(opened);
const listings = new Listings(() => workspace.project);
const sources = new Sources(edited, (focus) => listings.follow(focus));
const links: Links = {
  has: (file) => sources.has(file),
  reveal: (file, line) => sources.reveal({ range: { file, line, column: 1, endLine: line, endColumn: Infinity } }),
};
const runner = new Runner(links);
let repl: ReplPanel | undefined;
const views = new Views([
  { name: "Output", panel: byId("output") },
  // Its worker starts when the tab is first chosen.
  { name: "REPL", panel: byId("repl"), refresh: () => void (repl ??= new ReplPanel(() => workspace.project, links)) },
  ...listings.views,
]);

/** Counts the changes, so that the result of an earlier one is not shown. */
let revision = 0;
let isBuilding = false;

function opened(): void {
  const { project } = workspace;
  byId("project-title").textContent = project.title;
  choice("level").value = project.level;
  choice("memory").value = project.memory;
  sources.open(project);
  runner.reset(true);
  void rebuild();
}

function edited(): void {
  void rebuild();
  workspace.store();
}

function restart(): void {
  runner.reset(false);
  views.select("Output");
  void rebuild();
}

/** One build runs at a time, and the changes made meanwhile share the next. */
async function rebuild(): Promise<void> {
  revision++;
  if (isBuilding) return;
  isBuilding = true;
  try {
    for (let built; built !== revision;) {
      const current = (built = revision);
      await build(workspace.project, () => current === revision);
    }
  } catch (error) {
    showBusy("The compiler failed");
    notify(`The compiler failed: ${messageOf(error)}`);
  }
  isBuilding = false;
}

async function build(project: Project, isCurrent: () => boolean): Promise<void> {
  const built = await compiler.build(programOf(project), { ...optionsOf(project), js: true });
  if (!isCurrent()) return;
  const executable = built.ok ? executableOf(built.files) : undefined;
  if (executable) {
    runner.run(executable);
    showBuild(built, executable.module);
  }
  const diagnostics = [...built.diagnostics, ...(await checkShownFile(project, built.diagnostics))];
  const report = () => {
    if (!isCurrent()) return;
    sources.report(diagnostics);
    if (executable) return;
    runner.markStale();
    showBuild(built);
  };
  if (executable) report();
  else setTimeout(report, ERROR_DELAY_MILLISECONDS);
  if (isCurrent()) await views.refresh();
}

/** The file that is being edited may be one that nothing imports yet. */
async function checkShownFile(project: Project, known: Diagnostic[]): Promise<Diagnostic[]> {
  const { name } = sources.shown;
  const isOfFile = ({ range }: Diagnostic) => range?.file === name;
  if (name === project.files[0].name || !sources.has(name) || known.some(isOfFile)) return [];
  const { diagnostics } = await compiler.check(programOf(project, name));
  return diagnostics.filter(isOfFile);
}

options.onchange = () => {
  const { project } = workspace;
  project.level = choice("level").value as Project["level"];
  project.memory = choice("memory").value as Project["memory"];
  if (workspace.id) workspace.store();
  showBusy(project.level === "0" ? "Compiling…" : "Optimising with Binaryen…");
  void rebuild();
};
byId("run").onclick = restart;
byId("stop").onclick = stopAll;

const SHORTCUTS: Record<string, () => void> = { Enter: restart, ".": stopAll };
addEventListener(
  "keydown",
  (event) => {
    if (!(event.ctrlKey || event.metaKey) || !(event.key in SHORTCUTS)) return;
    event.preventDefault();
    event.stopPropagation();
    SHORTCUTS[event.key]();
  },
  { capture: true },
);

setUpDivider();
setUpHeader(workspace);
await workspace.start();
