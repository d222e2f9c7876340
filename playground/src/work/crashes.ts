// Tells whether a project's last run took the page down. A run leaves a mark in storage for as long as it lasts, and
// only a crash keeps the page from removing that.
import { eraseSetting, readSetting, writeSetting } from "./storage.ts";

const ANSWER_MILLISECONDS = 500;

/** A mark may also be that of another tab, which then answers for it. */
const tabs = new BroadcastChannel("xo-playground/v1/running");
let marked: string | undefined;

const mark = () => marked && writeSetting(`running/${marked}`, "");
const unmark = () => marked && eraseSetting(`running/${marked}`);

tabs.addEventListener("message", ({ data }: MessageEvent<{ asked?: string }>) => {
  if (marked && data.asked === marked) tabs.postMessage({ answered: marked });
});
addEventListener("pagehide", unmark);
addEventListener("pageshow", mark);

/** With the place of the project that has started to run, or with none when that has ended. */
export function markRunning(place?: string): void {
  unmark();
  marked = place;
  mark();
}

export async function hasCrashed(place: string): Promise<boolean> {
  const isMarked = () => typeof readSetting(`running/${place}`) === "string";
  if (!isMarked()) return false;
  tabs.postMessage({ asked: place });
  const isElsewhere = await new Promise((resolve) => {
    const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
    const listen = ({ data }: MessageEvent<{ answered?: string }>) => data.answered === place && resolve(true);
    tabs.addEventListener("message", listen, { signal });
    signal.onabort = () => resolve(false);
  });
  return !isElsewhere && isMarked();
}
