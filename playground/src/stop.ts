// The Stop button, which ends whatever is running: the program, an entry of the REPL, or both.
import { byId } from "./dom.ts";

interface Stoppable {
  stop(): void;
}

const running = new Set<Stoppable>();

export function setRunning(activity: Stoppable, isRunning: boolean): void {
  if (isRunning) running.add(activity);
  else running.delete(activity);
  byId<HTMLButtonElement>("stop").disabled = running.size === 0;
}

export function stopAll(): void {
  for (const activity of running) activity.stop();
}
