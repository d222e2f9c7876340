// A row of tabs that the arrow keys move along.
import { element } from "./dom.ts";

export interface Tab {
  name: string;
  title?: string;
  className?: string;
}

export function showTabs(list: HTMLElement, tabs: Tab[], selected: string, select: (name: string) => void): void {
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
  const current = buttons.find((button) => button.tabIndex === 0)!;
  current.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) current.focus();
}
