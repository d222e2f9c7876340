// The tabs of the right half of the page. Several views may share a panel.
import { byId } from "./dom.ts";
import { Tabs } from "./tabs.ts";

export interface View {
  name: string;
  panel: HTMLElement;
  /** Called when the view is chosen, and after each build while it is in sight. */
  refresh?: () => Promise<void> | void;
}

export class Views {
  readonly #views: View[];
  readonly #tabs = new Tabs(byId("views"));
  #selected!: View;

  constructor(views: View[]) {
    this.#views = views;
    this.select(views[0].name);
  }

  select(name: string): void {
    this.#selected = this.#views.find((view) => view.name === name)!;
    for (const { panel } of this.#views) panel.hidden = panel !== this.#selected.panel;
    this.#tabs.show(this.#views, name, (next) => this.select(next));
    void this.refresh();
  }

  async refresh(): Promise<void> {
    await this.#selected.refresh?.();
  }
}
