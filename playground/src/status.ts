// The footer: the module's size, and where the compiler's time went.
import type { Checked } from "xo-wasm";
import { byId, element } from "./dom.ts";

/** The phases of `--timings` are shown in groups. Each runs up to the phase that starts the next. */
const GROUP_STARTS: Record<string, string> = {
  load: "parse",
  check: "check",
  lower: "Core",
  "build MIR": "MIR",
  emit: "wasm",
  binaryen: "Binaryen",
};

const milliseconds = (time: number) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

export function showBusy(message: string): void {
  byId("size").textContent = message;
  byId("time").textContent = "";
  byId("phases").replaceChildren();
}

export function showBuild({ timings, diagnostics }: Omit<Checked, "ok">, module?: Uint8Array): void {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (!module) return showBusy(errors === 1 ? "1 error" : `${errors} errors`);
  byId("size").replaceChildren(element("b", {}, module.length.toLocaleString("en")), " bytes");
  byId("time").replaceChildren("compiled in ", element("b", {}, milliseconds(timings.at(-1)!.milliseconds)));

  const groups: { name: string; time: number }[] = [];
  for (const { phase, milliseconds: time } of timings.slice(0, -1)) {
    if (phase in GROUP_STARTS) groups.push({ name: GROUP_STARTS[phase], time });
    else groups.at(-1)!.time += time;
  }
  const parts = groups.map(({ name, time }) => {
    const part = element("span", { title: `${name}: ${milliseconds(time)}` }, name);
    part.style.flexGrow = String(1000 * time);
    return part;
  });
  byId("phases").replaceChildren(...parts);
}
