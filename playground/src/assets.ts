// The dialog that lists a project's images and sounds.
import { byId, element, icon } from "./dom.ts";
import { type Asset, faultOfAssets, type Project } from "./project.ts";

const sizeOf = ({ bytes }: Asset) => `${Math.ceil(bytes.length / 1024).toLocaleString("en")} KB`;

export class Assets {
  #project!: Project;
  readonly #edited: () => void;

  constructor(edited: () => void) {
    this.#edited = edited;
    byId("show-assets").onclick = () => byId<HTMLDialogElement>("assets").showModal();
  }

  open(project: Project): void {
    this.#project = project;
    byId<HTMLDialogElement>("assets").close();
    this.#show();
  }

  /** Each replaces any of its name. Throws if there is no room for them. */
  add(added: Asset[]): void {
    const all = [...new Map([...this.#project.assets, ...added].map((asset) => [asset.name, asset])).values()];
    const fault = faultOfAssets(all.map(({ bytes }) => bytes.length));
    if (fault) throw new Error(fault);
    this.#change(all);
  }

  #change(assets: Asset[]): void {
    this.#project.assets = assets;
    this.#show();
    this.#edited();
  }

  #remove(asset: Asset): void {
    if (!confirm(`Delete ${asset.name}?`)) return;
    this.#change(this.#project.assets.filter((each) => each !== asset));
    byId("add-assets").focus();
  }

  #show(): void {
    const { assets } = this.#project;
    const rows = assets.map((asset) => {
      const onclick = () => this.#remove(asset);
      const properties = { type: "button", className: "quiet", ariaLabel: `Delete ${asset.name}`, onclick } as const;
      const remove = element("button", properties, icon("delete"));
      return element("li", {}, element("span", {}, asset.name), element("small", {}, sizeOf(asset)), remove);
    });
    byId("asset-list").replaceChildren(...rows);
    byId("asset-count").textContent = assets.length > 0 ? String(assets.length) : "";
  }
}
