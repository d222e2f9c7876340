const MARGIN = 8;

/** A menu opens under its button, closes on a choice, and follows the arrow keys. */
export function setUpMenu(menu: HTMLElement): void {
  const button = document.querySelector(`[popovertarget="${menu.id}"]`)!;
  menu.addEventListener("beforetoggle", () => {
    const { left, bottom } = button.getBoundingClientRect();
    menu.style.setProperty("--left", `${left}px`);
    menu.style.setProperty("--top", `${bottom + MARGIN}px`);
  });
  menu.addEventListener("toggle", () => menu.querySelector("button")?.focus());
  // It closes first, so that a dialog which the choice opens keeps the focus.
  menu.addEventListener("click", ({ target }) => (target as Element).closest("button") && menu.hidePopover(), true);
  menu.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...menu.querySelectorAll<HTMLElement>("button:enabled")];
    items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
  });
}
