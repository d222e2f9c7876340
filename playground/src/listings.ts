// What each stage of the compiler made of the program. A listing follows the function that the editor's cursor is in.
import { EditorView, highlightActiveLine, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import type { Stage } from "xo-wasm";
import { compiler, optionsOf, programOf } from "./compile/compiler.ts";
import { byId, element, messageOf } from "./dom.ts";
import { highlighting } from "./editor/highlight.ts";
import { listing } from "./editor/languages.ts";
import { inline } from "./editor/prose.ts";
import { createViewer } from "./editor/viewer.ts";
import { directoryOf } from "./imports.ts";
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
    highlightSpecialChars(),
    listing,
    highlighting,
  ]);
  #focus!: Focus;
  #chosen?: Listing;
  /** What the text is of. */
  #shown?: { listing: Listing; project: Project; subject: string };
  #requests = 0;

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
    // Another level or memory moves every line, so the scroll is not kept.
    const subject = [chosen.stage, program.entry, project.level, project.memory].join();
    const isSame = this.#shown?.subject === subject && this.#shown.project === project;
    if (!isSame) this.#clear(`${chosen.caption} Loading…`);
    this.#chosen = chosen;
    const request = ++this.#requests;
    try {
      const { ok, text } = await compiler.print(program, chosen.stage, {
        ...optionsOf(project),
        js: true,
        noSimplify: true,
      });
      if (request !== this.#requests) return;
      this.#panel.classList.toggle("stale", !ok);
      if (ok) {
        this.#setText(text);
        this.#shown = { listing: chosen, project, subject };
        this.#showFocus(!isSame);
      } else {
        byId("stage-caption").textContent = "This stage needs the errors fixed first.";
      }
    } catch (error) {
      if (request !== this.#requests) return;
      const retry = element("button", { className: "link", onclick: () => void this.#print(chosen) }, "Try again");
      this.#clear(`${chosen.name} could not be shown: ${messageOf(error)}. `, retry);
    }
    this.#panel.ariaBusy = null;
  }

  #clear(...caption: (Node | string)[]): void {
    this.#shown = undefined;
    this.#panel.ariaBusy = "true";
    this.#setText("");
    byId("stage-caption").replaceChildren(...caption);
  }

  #setText(insert: string): void {
    const { scrollDOM, state } = this.#viewer;
    const { scrollTop } = scrollDOM;
    this.#viewer.dispatch({ changes: { from: 0, to: state.doc.length, insert } });
    scrollDOM.scrollTop = scrollTop;
  }

  /** Marks the head of the function, or else the first of its module, because the runtime's are listed too. */
  #showFocus(scrolls: boolean): void {
    if (!this.#shown || this.#panel.classList.contains("stale")) return;
    const { listing, project } = this.#shown;
    const { file, name } = this.#focus;
    const text = this.#viewer.state.doc.toString();
    const find = (pattern: string) => text.search(new RegExp(`^ *(pub )?(fn |\\(func \\$"?)${pattern}`, "m"));
    // The entry, and what lies beside it, are named without their directory.
    const module = `(${moduleOf(file)}|${moduleOf(file).replace(directoryOf(project.files[0].name), "")})`;
    const prefix = listing.isOfOneFile ? "" : `${module}\\.`;
    let found = name ? find(`${prefix}${name}\\b`) : -1;
    let remark = name && found < 0 ? ` \`${name}\` was inlined, or is never reached.` : "";
    if (remark && name === "main" && file === project.files[0].name && file.endsWith(".gleam")) {
      found = find("start[ (]");
      remark = found < 0 ? remark : " `main` is now part of `start`, where the program begins.";
    }
    byId("stage-caption").replaceChildren(...inline(listing.caption + remark));
    const anchor = found >= 0 ? found : listing.isOfOneFile ? 0 : Math.max(find(prefix), 0);
    const effects = scrolls ? EditorView.scrollIntoView(anchor, { y: "start", yMargin: 10 }) : [];
    this.#viewer.dispatch({ selection: { anchor }, effects });
  }
}
