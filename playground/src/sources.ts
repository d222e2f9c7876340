// The left half of the page: the files, the editor, and the list of errors and warnings.
import type { Definition, Diagnostic, Position } from "xo-wasm";
import { askForName } from "./ask.ts";
import { compiler, programOf } from "./compile/compiler.ts";
import { byId, messageOf } from "./dom.ts";
import { Editor } from "./editor/editor.ts";
import type { Focus } from "./listings.ts";
import { notify, withdraw } from "./notices.ts";
import { problemBeyond, showProblems } from "./problems.ts";
import { faultOfName, MOST_FILES, type Project, type SourceFile } from "./project.ts";
import { type Tab, Tabs } from "./tabs.ts";

export class Sources {
  /** The file in the editor. */
  #shown!: SourceFile;
  #project!: Project;
  /** The file of the standard library that a definition last led to. */
  #library?: SourceFile;
  #diagnostics: Diagnostic[] = [];
  readonly #tabs = new Tabs(byId("files"));
  readonly #editor: Editor;
  readonly #edited: () => void;

  constructor(edited: () => void, focused: (focus: Focus) => void) {
    this.#edited = edited;
    this.#editor = new Editor(byId("editor"), {
      program: () => programOf(this.#project),
      file: () => this.#shown.name,
      reveal: (definition) => this.reveal(definition),
      edited,
      moved: (name) => this.#shown !== this.#library && focused({ file: this.#shown.name, name }),
      format: () => void this.#format(),
      seekProblem: (cursor, step) => this.#seekProblem(cursor, step),
    });
    byId("format").onclick = () => void this.#format();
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

  /** An edit like any other, which can be undone. */
  appendToEntry(line: string): void {
    this.#show(this.#project.files[0]);
    this.#editor.append(`${this.#shown.text.endsWith("\n") ? "" : "\n"}\n${line}\n`);
  }

  report(diagnostics: Diagnostic[]): void {
    if (diagnostics.length + this.#diagnostics.length === 0) return;
    // There may be room for only the first.
    this.#diagnostics = diagnostics.toSorted(
      (one, other) => +(one.severity !== "error") - +(other.severity !== "error"),
    );
    this.#editor.mark(diagnostics);
    this.#showTabs();
    showProblems(this.#diagnostics, (range) => this.reveal({ range }));
  }

  async #format(): Promise<void> {
    const file = this.#shown;
    const before = file.text;
    if (file === this.#library) return;
    withdraw("files");
    try {
      const { ok, text, diagnostics } = await compiler.format(file.name, before);
      if (!ok) return notify("files", `${file.name} was left as it is: ${diagnostics[0].message}.`);
      if (file === this.#shown && file.text === before && text !== before) this.#editor.reformat(text);
    } catch (error) {
      notify("files", `The formatter failed: ${messageOf(error).replace(/\.$/, "")}.`);
    }
  }

  #seekProblem(cursor: Position, step: 1 | -1): void {
    const names = this.#project.files.map(({ name }) => name);
    const range = problemBeyond(cursor, step, this.#diagnostics, names);
    if (!range) return;
    this.reveal({ range });
    const index = this.#diagnostics.findIndex((each) => each.range === range);
    byId("problems").children[index].scrollIntoView({ block: "nearest" });
  }

  #named(name: string): SourceFile | undefined {
    return [...this.#project.files, this.#library].find((file) => file?.name === name);
  }

  #show(file: SourceFile): void {
    this.#shown = file;
    const isLibrary = file === this.#library;
    this.#editor.show(file, isLibrary);
    this.#editor.mark(this.#diagnostics);
    for (const id of ["format", "rename-file"]) byId<HTMLButtonElement>(id).disabled = isLibrary;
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
    this.#tabs.show(tabs, this.#shown.name, (name) => this.#show(this.#named(name)!));
  }

  #filesChanged(shown: SourceFile): void {
    withdraw("files");
    this.#show(shown);
    this.#editor.focus();
    this.#edited();
  }

  /** Gives nothing if the user cancels, or another project has been opened meanwhile. */
  async #askForName(title: string, suggestion: string, renamed?: SourceFile): Promise<string | undefined> {
    const project = this.#project;
    const taken = project.files.filter((file) => file !== renamed).map(({ name }) => name);
    const name = await askForName({ title, label: "File name", suggestion, faultOf: (it) => faultOfName(it, taken) });
    return project === this.#project ? name : undefined;
  }

  async #add(): Promise<void> {
    const { files } = this.#project;
    if (files.length >= MOST_FILES) return notify("files", `A project can have at most ${MOST_FILES} files.`);
    const name = await this.#askForName("New file", "module.gleam");
    if (!name) return;
    files.push({ name, text: "" });
    this.#filesChanged(files.at(-1)!);
  }

  async #rename(): Promise<void> {
    const file = this.#shown;
    const name = await this.#askForName("Rename file", file.name, file);
    if (!name) return;
    file.name = name;
    this.#filesChanged(file);
  }

  #delete(): void {
    if (this.#shown.text.trim() && !confirm(`Delete ${this.#shown.name}?`)) return;
    const { files } = this.#project;
    const index = files.indexOf(this.#shown);
    files.splice(index, 1);
    this.#filesChanged(files[index - 1]);
  }
}
