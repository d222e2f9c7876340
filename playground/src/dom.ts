/** An element of index.html. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** Makes an element. A string among its children is always text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a message across the page, until it is dismissed. */
export function notify(message: string): void {
  const notice = byId("notice");
  notice.hidden = false;
  notice.querySelector("p")!.textContent = message;
  notice.querySelector("button")!.onclick = () => (notice.hidden = true);
}
