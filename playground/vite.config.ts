import fs from "node:fs";
import { defineConfig, type Rolldown } from "vite";

const rolldownOptions: Rolldown.RolldownOptions = {
  // Binaryen and wabt name Node's modules, in code that a browser never runs.
  onLog: (level, log, report) => void (log.message.includes("externalized for browser") || report(level, log)),
  checks: { bundlerTimings: false },
};

const runtimeFiles = fs.globSync("{gleam,xo}/**/*.{gleam,xo}", { cwd: `${import.meta.dirname}/../runtime` });

export default defineConfig({
  // The site works under any path.
  base: "./",
  define: { STANDARD_FILES: JSON.stringify(runtimeFiles.filter((path) => !path.startsWith("xo/internal/")).sort()) },
  worker: { format: "es", rolldownOptions },
  // The page uses the package as any project would, through its name.
  resolve: { alias: { "xo-wasm": `${import.meta.dirname}/../build/npm/browser.js` } },
  build: {
    outDir: "../build/playground",
    emptyOutDir: true,
    target: ["chrome140", "firefox133", "safari18.2"],
    modulePreload: false,
    reportCompressedSize: false,
    // Binaryen is this large, and is loaded only on demand.
    chunkSizeWarningLimit: 11_000,
    rolldownOptions,
  },
});
