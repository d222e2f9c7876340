// What each stage of the compiler made of the program. A listing follows the function that the editor's cursor is in.
import { EditorView, highlightActiveLine, lineNumbers } from "@codemirror/view";
import type { Stage } from "xo-wasm";
import { compiler, optionsOf, programOf } from "./compiler.ts";
import { byId } from "./dom.ts";
import { highlighting } from "./editor/highlight.ts";
import { listing } from "./editor/languages.ts";
import { inline } from "./editor/prose.ts";
import { createViewer } from "./editor/viewer.ts";
import { moduleOf, type Project } from "./project.ts";
import type { View } from "./views.ts";

interface Listing {
  name: string;
  stage: Stage;
  caption: string;
  /** Set if the stage prints only the entry's module. */
  isOfOneFile?: true;
}

const LISTINGS: Listing[] = [
  { name: "Typed AST", stage: "typed", caption: "The syntax tree, with every expression's type.", isOfOneFile: true },
  { name: "Core", stage: "core", caption: "No sugar is left, and each match is a decision tree." },
  { name: "MIR", stage: "counted", caption: "All that the program reaches, as machine words in SSA form." },
  { name: "WAT", stage: "wat", caption: "The finished module, in WebAssembly's text format." },
];

/** One of the project's files, and a function of it. */
export interface Focus {
  file: string;
  name?: string;
}

export class Listings {
  readonly views: View[];
  readonly #panel = byId("stage");
  readonly #project: () => Project;
  readonly #viewer = createViewer(byId("listing"), "Listing", [
    lineNumbers(),
    highlightActiveLine(),
    listing,
    highlighting,
  ]);
  #focus!: Focus;
  #chosen?: Listing;
  /** What the text is of. */
  #shown?: { listing: Listing; project: Project; entry: string; settings: string };

  constructor(project: () => Project) {
    this.#project = project;
    this.views = LISTINGS.map((each) => ({ name: each.name, panel: this.#panel, refresh: () => this.#print(each) }));
  }

  follow(focus: Focus): void {
    const before = this.#focus as Focus | undefined;
    this.#focus = focus;
    if (this.#panel.hidden || (focus.file === before?.file && focus.name === before.name)) return;
    if (focus.file !== before?.file && this.#chosen?.isOfOneFile) void this.#print(this.#chosen);
    else this.#showFocus(true);
  }

  async #print(chosen: Listing): Promise<void> {
    const project = this.#project();
    const program = programOf(project, chosen.isOfOneFile && this.#focus.file);
    if (chosen !== this.#chosen) this.#panel.ariaBusy = "true";
    this.#chosen = chosen;
    // Another level or memory moves every line, so the scroll is not kept.
    const settings = project.level + project.memory;
    const { ok, text } = await compiler.print(program, chosen.stage, optionsOf(project));
    if (chosen !== this.#chosen || project !== this.#project()) return;

    const shown = this.#shown;
    const isSame =
      shown?.listing === chosen &&
      shown.project === project &&
      shown.entry === program.entry &&
      shown.settings === settings;
    this.#panel.ariaBusy = null;
    this.#panel.classList.toggle("stale", !ok);
    if (ok || !isSame) {
      const { scrollDOM, state } = this.#viewer;
      const { scrollTop } = scrollDOM;
      this.#viewer.dispatch({ changes: { from: 0, to: state.doc.length, insert: text } });
      scrollDOM.scrollTop = scrollTop;
      this.#shown = { listing: chosen, project, entry: program.entry, settings };
    }
    if (ok) this.#showFocus(!isSame);
    else byId("stage-caption").textContent = "This stage needs the errors fixed first.";
  }

  /** Marks the head of the function, or else the first of its module, because the runtime's are listed too. */
  #showFocus(scrolls: boolean): void {
    if (!this.#shown || this.#panel.classList.contains("stale")) return;
    const { caption, isOfOneFile } = this.#shown.listing;
    const { file, name } = this.#focus;
    const text = this.#viewer.state.doc.toString();
    const prefix = isOfOneFile ? "" : `${moduleOf(file)}\\.`;
    const find = (pattern: string) => text.search(new RegExp(`^ *(pub )?(fn |\\(func \\$"?)${prefix}${pattern}`, "m"));
    const found = name ? find(`${name}\\b`) : -1;
    const remark = name && found < 0 ? ` \`${name}\` was inlined, or is never reached.` : "";
    byId("stage-caption").replaceChildren(...inline(caption + remark));
    const anchor = found >= 0 ? found : isOfOneFile ? 0 : Math.max(find(""), 0);
    const effects = scrolls ? EditorView.scrollIntoView(anchor, { y: "start", yMargin: 10 }) : [];
    this.#viewer.dispatch({ selection: { anchor }, effects });
  }
}
