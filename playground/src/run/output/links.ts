// Turns `main.gleam:7`, as a failure or `echo` prints it, into a link to that line.
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";
import { element } from "../../dom.ts";

export interface Links {
  has: (file: string) => boolean;
  reveal: (file: string, line: number) => void;
}

class Link extends WidgetType {
  readonly #text: string;
  readonly #follow: () => void;

  constructor(text: string, follow: () => void) {
    super();
    this.#text = text;
    this.#follow = follow;
  }

  override eq(other: Link): boolean {
    return this.#text === other.#text;
  }

  toDOM(): HTMLElement {
    return element("button", { className: "link", onclick: this.#follow }, this.#text);
  }
}

export function linkPlaces({ has, reveal }: Links): Extension {
  const places = new MatchDecorator({
    regexp: /([\w/]{1,200}(?:\.polyfill)?\.(?:gleam|xo)):(\d{1,9})/g,
    decoration: ([text, file, line]) =>
      has(file) ? Decoration.replace({ widget: new Link(text, () => reveal(file, Number(line))) }) : null,
  });
  return ViewPlugin.define(
    (view) => ({
      links: places.createDeco(view),
      update(update: ViewUpdate) {
        this.links = places.updateDeco(update, this.links);
      },
    }),
    { decorations: ({ links }) => links },
  );
}
