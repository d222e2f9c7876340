// Joins the parts of the page. Each edit is stored, compiled and run.
import { Assets } from "./assets.ts";
import { buildProject, type Runnable } from "./compile/build.ts";
import { checkUnreached } from "./compile/unreached.ts";
import { setUpDivider } from "./divider.ts";
import { byId, messageOf } from "./dom.ts";
import { setUpHeader, showProject } from "./header.ts";
import { Listings } from "./listings.ts";
import { notify, withdraw } from "./notices.ts";
import type { Project } from "./project.ts";
import { ReplPanel } from "./repl/panel.ts";
import type { Links } from "./run/output/links.ts";
import { Runner } from "./run/runner.ts";
import { Sources } from "./sources.ts";
import { showBuild, showBusy } from "./status.ts";
import { stopAll } from "./stop.ts";
import { setUpDrop } from "./transfer/drop.ts";
import { Views } from "./views.ts";
import { hasCrashed, markRunning } from "./work/crashes.ts";
import { Workspace } from "./work/workspace.ts";

/** Half-typed code is nearly always wrong, so errors wait for a pause. Success does not wait. */
const ERROR_DELAY_MILLISECONDS = 250;

const options = byId<HTMLFormElement>("options");
const choice = (name: string) => options.elements.namedItem(name) as RadioNodeList;

const workspace: Workspace = new Workspace({ opened, described: () => showProject(workspace) });
const listings = new Listings(() => workspace.project);
const sources = new Sources(edited, (focus) => listings.follow(focus));
const assets = new Assets(edited);
const links: Links = {
  has: (file) => sources.has(file),
  reveal: (file, line) => sources.reveal({ range: { file, line, column: 1, endLine: line, endColumn: Infinity } }),
};
const runner = new Runner(links, (isRunning) => markRunning(isRunning ? workspace.place : undefined));
let repl: ReplPanel | undefined;
const views = new Views([
  { name: "Output", panel: byId("output") },
  // Its worker starts when the tab is first chosen.
  { name: "REPL", panel: byId("repl"), refresh: () => void (repl ??= new ReplPanel(() => workspace.project, links)) },
  ...listings.views,
]);

type Cause = "opening" | "edit" | "Run";

/** The last reason to build. Each is a new object, so that the result of an earlier one is not shown. */
let latest: { cause: Cause };
let isBuilding = false;

function opened(): void {
  const { project } = workspace;
  choice("level").value = project.level;
  choice("memory").value = project.memory;
  sources.open(project);
  assets.open(project);
  runner.reset(true);
  repl?.reset();
  showBusy(latest ? "Compiling…" : "Loading the compiler…");
  void rebuild("opening");
}

function edited(): void {
  workspace.store();
  void rebuild("edit");
}

function restart(): void {
  runner.reset(false);
  views.select("Output");
  void rebuild("Run");
}

/** One build runs at a time, and the changes made meanwhile share the next. */
async function rebuild(cause: Cause): Promise<void> {
  latest = { cause };
  if (isBuilding) return;
  isBuilding = true;
  for (let built; built !== latest;) {
    const current = (built = latest);
    try {
      await build(workspace.project, current.cause, () => current === latest);
    } catch (error) {
      showBusy("The compiler failed");
      runner.markStale("Not compiled");
      const remedy = { name: "Try again", apply: () => void rebuild(latest.cause) };
      notify("compiler", `The compiler failed: ${messageOf(error).replace(/\.$/, "")}.`, remedy);
    }
  }
  isBuilding = false;
}

async function build(project: Project, cause: Cause, isCurrent: () => boolean): Promise<void> {
  const [built, isUnsafe] = await Promise.all([
    buildProject(project),
    cause === "opening" && hasCrashed(workspace.place),
  ]);
  withdraw("compiler");
  if (!isCurrent()) return;
  const { runnable } = built;
  if (runnable) {
    if (isUnsafe)
      runner.withhold(
        "The page closed unexpectedly while this project was last running. Edit it, or press Run to run it as it is.",
      );
    else runner.run(runnable, cause !== "Run");
    showBuild(built, runnable.executable.module);
    withdraw("download");
  }
  offerToCallMain(runnable);
  const diagnostics = [...built.diagnostics, ...(await checkUnreached(project, isCurrent))];
  const report = () => {
    if (!isCurrent()) return;
    sources.report(diagnostics);
    if (runnable) return;
    runner.markStale("Errors");
    showBuild({ ...built, diagnostics });
  };
  if (runnable) report();
  else setTimeout(report, ERROR_DELAY_MILLISECONDS);
  if (isCurrent()) await views.refresh();
}

function offerToCallMain(runnable?: Runnable): void {
  if (!runnable?.hasIdleMain) return withdraw("idle main");
  const message = "An .xo file runs its top-level statements. Nothing calls main here, so this builds as a library.";
  notify("idle main", message, { name: "Call main", apply: () => sources.appendToEntry("main()") });
}

options.onchange = () => {
  const { project } = workspace;
  project.level = choice("level").value as Project["level"];
  project.memory = choice("memory").value as Project["memory"];
  if (workspace.isOwn) workspace.store();
  showBusy(project.level === "0" ? "Compiling…" : "Optimising with Binaryen…");
  void rebuild("edit");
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
setUpDrop({ open: (project) => workspace.adopt(project), addAssets: (added) => assets.add(added) });
await workspace.start();
