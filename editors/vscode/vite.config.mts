import { defineConfig } from "vite";

// One file, with the client's library inside.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: "extension.ts",
    outDir: "../../build/vscode",
    emptyOutDir: true,
    minify: true,
    rolldownOptions: { external: ["vscode"], output: { format: "cjs", entryFileNames: "extension.cjs" } },
  },
});
