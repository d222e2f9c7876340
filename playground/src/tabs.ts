// A row of tabs that the arrow keys move along. Where there are more than fit, an arrow at that end leads to them.
import { element, icon } from "./dom.ts";

export interface Tab {
  name: string;
  title?: string;
  className?: string;
}

/** How much of the row's width an arrow scrolls by. */
const STEP = 0.6;

export class Tabs {
  readonly #list: HTMLElement;
  readonly #arrows: HTMLElement[];
  #selected?: string;

  constructor(list: HTMLElement) {
    this.#list = list;
    this.#arrows = [-1, 1].map((direction) => {
      const title = direction < 0 ? "Earlier tabs" : "More tabs";
      const onclick = () => list.scrollBy({ left: direction * STEP * list.clientWidth, behavior: "smooth" });
      // The keyboard has its own way along the row.
      return element("button", { className: "arrow", title, tabIndex: -1, hidden: true, onclick }, icon("down"));
    });
    list.before(this.#arrows[0]);
    list.after(this.#arrows[1]);
    list.onscroll = () => this.#showArrows();
    list.addEventListener("wheel", ({ deltaX, deltaY }) => deltaX || list.scrollBy(deltaY, 0), { passive: true });
    new ResizeObserver(() => this.#revealSelected()).observe(list);
  }

  show(tabs: Tab[], selected: string, select: (name: string) => void): void {
    const list = this.#list;
    const hadFocus = list.contains(document.activeElement);
    const buttons = tabs.map(({ name, title = "", className = "" }, index) =>
      element(
        "button",
        {
          role: "tab",
          title,
          className,
          ariaSelected: String(name === selected),
          tabIndex: name === selected ? 0 : -1,
          onclick: () => select(name),
          onkeydown(event) {
            const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
            if (next === undefined) return;
            event.preventDefault();
            select(tabs.at(next)!.name);
          },
        },
        name,
      ),
    );
    list.replaceChildren(...buttons);
    if (selected === this.#selected) this.#showArrows();
    else this.#revealSelected();
    this.#selected = selected;
    if (hadFocus) buttons.find((button) => button.tabIndex === 0)!.focus({ preventScroll: true });
  }

  #revealSelected(): void {
    this.#list.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#showArrows();
  }

  #showArrows(): void {
    const { scrollLeft, scrollWidth, clientWidth } = this.#list;
    this.#arrows[0].hidden = scrollLeft < 2;
    this.#arrows[1].hidden = scrollWidth - clientWidth - scrollLeft < 2;
  }
}
