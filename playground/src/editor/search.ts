// The keys of CodeMirror's search. Its code is fetched when one of them is first pressed.
import type { KeyBinding } from "@codemirror/view";

type Search = typeof import("@codemirror/search");

let search: Search | undefined;

function binding(key: string, command: "openSearchPanel" | "gotoLine" | "selectNextOccurrence"): KeyBinding {
  return {
    key,
    run(view) {
      if (search) return search[command](view);
      void import("@codemirror/search").then((loaded) => (search = loaded)[command](view));
      return true;
    },
  };
}

/** These mean nothing until there has been a search. */
function later(key: string, command: "findNext" | "closeSearchPanel", shifted?: "findPrevious"): KeyBinding {
  return {
    key,
    scope: "editor search-panel",
    run: (view) => search?.[command](view) ?? false,
    shift: shifted && ((view) => search?.[shifted](view) ?? false),
  };
}

export const searchKeymap: readonly KeyBinding[] = [
  { ...binding("Mod-f", "openSearchPanel"), scope: "editor search-panel" },
  binding("Mod-Alt-g", "gotoLine"),
  binding("Mod-d", "selectNextOccurrence"),
  later("F3", "findNext", "findPrevious"),
  later("Mod-g", "findNext", "findPrevious"),
  later("Escape", "closeSearchPanel"),
];
