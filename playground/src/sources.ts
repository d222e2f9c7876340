// The left half of the page: the files, the editor, and the list of errors and warnings.
import type { Definition, Diagnostic } from "xo-wasm";
import { programOf } from "./compiler.ts";
import { byId, element, notify } from "./dom.ts";
import { Editor } from "./editor/editor.ts";
import { diagnosticCard } from "./editor/prose.ts";
import type { Focus } from "./listings.ts";
import { faultOfName, MOST_FILES, type Project, type SourceFile } from "./project.ts";
import { showTabs, type Tab } from "./tabs.ts";

/** Gives nothing if the user cancels. */
function askForName(title: string, suggestion: string, others: SourceFile[]): Promise<string | undefined> {
  const dialog = byId<HTMLDialogElement>("name-dialog");
  const input = byId<HTMLInputElement>("file-name");
  const taken = others.map(({ name }) => name);
  const validate = () => input.setCustomValidity(faultOfName(input.value, taken));
  byId("name-title").textContent = title;
  input.value = suggestion;
  input.oninput = validate;
  validate();
  dialog.returnValue = "";
  dialog.showModal();
  input.setSelectionRange(0, suggestion.lastIndexOf("."));
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue ? input.value : undefined)));
}

export class Sources {
  /** The file in the editor. */
  shown!: SourceFile;
  #project!: Project;
  /** The file of the standard library that a definition last led to. */
  #library?: SourceFile;
  #diagnostics: Diagnostic[] = [];
  readonly #editor: Editor;
  readonly #edited: () => void;

  constructor(edited: () => void, focused: (focus: Focus) => void) {
    this.#edited = edited;
    const surroundings = {
      program: () => programOf(this.#project),
      file: () => this.shown.name,
      reveal: (definition: Definition) => this.reveal(definition),
    };
    this.#editor = new Editor(byId("editor"), surroundings, edited, (name) => {
      if (this.shown !== this.#library) focused({ file: this.shown.name, name });
    });
    byId("add-file").onclick = () => void this.#add();
    byId("rename-file").onclick = () => void this.#rename();
    byId("delete-file").onclick = () => this.#delete();
  }

  open(project: Project): void {
    this.#project = project;
    this.#library = undefined;
    this.#show(project.files[0]);
    this.report([]);
  }

  has(name: string): boolean {
    return this.#project.files.some((file) => file.name === name);
  }

  reveal({ range, librarySource }: Definition): void {
    if (librarySource !== undefined && this.#library?.name !== range.file) {
      this.#library = { name: range.file, text: librarySource };
    }
    const file = librarySource === undefined ? this.#named(range.file) : this.#library;
    if (!file) return;
    this.#show(file);
    this.#editor.select(range);
  }

  report(diagnostics: Diagnostic[]): void {
    if (diagnostics.length + this.#diagnostics.length === 0) return;
    this.#diagnostics = diagnostics;
    this.#editor.mark(diagnostics);
    this.#showTabs();
    const rows = diagnostics.map((diagnostic) => {
      const { range, severity } = diagnostic;
      const place = element("span", { className: "place" }, range ? `${range.file}:${range.line}` : "");
      const onclick = () => range && this.reveal({ range });
      const kind = element("b", {}, severity);
      return element(
        "li",
        { className: severity },
        element("button", { onclick }, kind, diagnosticCard(diagnostic), place),
      );
    });
    byId("problems").replaceChildren(...rows);
  }

  #named(name: string): SourceFile | undefined {
    return [...this.#project.files, this.#library].find((file) => file?.name === name);
  }

  #show(file: SourceFile): void {
    this.shown = file;
    const isLibrary = file === this.#library;
    this.#editor.show(file, isLibrary);
    this.#editor.mark(this.#diagnostics);
    byId<HTMLButtonElement>("rename-file").disabled = isLibrary;
    byId<HTMLButtonElement>("delete-file").disabled = isLibrary || file === this.#project.files[0];
    this.#showTabs();
  }

  #showTabs(): void {
    const tabs = this.#project.files.map(({ name }, index): Tab => {
      const severities = this.#diagnostics.filter(({ range }) => range?.file === name).map(({ severity }) => severity);
      const title = index === 0 ? "The program starts in this file" : "";
      return { name, title, className: severities.includes("error") ? "error" : severities[0] };
    });
    if (this.#library)
      tabs.push({ name: this.#library.name, title: "Standard library, read-only", className: "library" });
    showTabs(byId("files"), tabs, this.shown.name, (name) => this.#show(this.#named(name)!));
  }

  #changeFiles(start: number, removed: number, added?: SourceFile): void {
    const { files } = this.#project;
    files.splice(start, removed, ...(added ? [added] : []));
    this.#show(added ?? files[start - 1]);
    this.#editor.focus();
    this.#edited();
  }

  async #add(): Promise<void> {
    const { files } = this.#project;
    if (files.length >= MOST_FILES) return notify(`A project can have at most ${MOST_FILES} files.`);
    const name = await askForName("New file", "module.gleam", files);
    if (name) this.#changeFiles(files.length, 0, { name, text: "" });
  }

  async #rename(): Promise<void> {
    const index = this.#project.files.indexOf(this.shown);
    const name = await askForName("Rename file", this.shown.name, this.#project.files.toSpliced(index, 1));
    if (name) this.#changeFiles(index, 1, { name, text: this.shown.text });
  }

  #delete(): void {
    if (this.shown.text.trim() && !confirm(`Delete ${this.shown.name}?`)) return;
    this.#changeFiles(this.#project.files.indexOf(this.shown), 1);
  }
}
