// Messages across the top of the page. Each topic has at most one, which goes when its cause does or it is dismissed.
import { byId, element } from "./dom.ts";

export type Topic = "link" | "storage" | "damage" | "other tab" | "compiler" | "download" | "files" | "idle main";

export interface Remedy {
  name: string;
  apply: () => void;
}

const shown = new Map<Topic, { message: string; row: HTMLElement }>();

export function notify(topic: Topic, message: string, remedy?: Remedy): void {
  // A screen reader would say it again.
  if (shown.get(topic)?.message === message) return;
  withdraw(topic);
  const row = element(
    "div",
    {},
    element("p", { role: "alert" }, message),
    ...(remedy ? [element("button", { onclick: remedy.apply }, remedy.name)] : []),
    element("button", { className: "quiet", onclick: () => withdraw(topic) }, "Dismiss"),
  );
  shown.set(topic, { message, row });
  byId("notice").append(row);
}

export function withdraw(...topics: Topic[]): void {
  for (const topic of topics) {
    shown.get(topic)?.row.remove();
    shown.delete(topic);
  }
}
