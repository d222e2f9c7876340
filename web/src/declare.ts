#!/usr/bin/env node
// The `xo-wasm-declare` command. It writes the declarations that the Vite plug-in would, so that `tsc` can run first.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { normalizePath, resolveConfig } from "vite";
import type { PluginApi } from "./vite.ts";

const USAGE = "usage: xo-wasm-declare [ROOT] [--config FILE]";
const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro|html)$/;
const IMPORT = /\b(?:from|import)\s*\(?\s*["']([^"'\n]+\.(?:gleam|xo))["']/g;

function scriptsIn(directory: string, outputs: string): string[] {
  return fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(directory, entry.name);
    if (entry.name === "node_modules" || entry.name.startsWith(".") || file === outputs) return [];
    if (entry.isDirectory()) return scriptsIn(file, outputs);
    return entry.isFile() && SCRIPT.test(file) ? [file] : [];
  });
}

async function declare(): Promise<string[]> {
  const options = { config: { type: "string", short: "c" }, help: { type: "boolean", short: "h" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length > 1) return [USAGE];
  if (values.help) return (console.log(USAGE), []);
  const config = await resolveConfig({ root: positionals[0], configFile: values.config }, "serve");
  const api = config.plugins.find(({ name }) => name === "xo-wasm")?.api as PluginApi | undefined;
  if (!api) return ['error[usage]: the configuration of Vite does not have the plug-in of "xo-wasm/vite"'];
  const resolve = config.createResolver();
  const files = new Set<string>();
  for (const script of scriptsIn(config.root, path.resolve(config.root, config.build.outDir))) {
    for (const [, specifier] of fs.readFileSync(script, "utf8").matchAll(IMPORT)) {
      const file = await resolve(specifier, script);
      if (file && fs.existsSync(file)) files.add(normalizePath(file));
    }
  }
  return api.declare(files);
}

const errors = await declare().catch((error: Error) => [`error: ${error.message}`]);
for (const error of errors) console.error(error);
process.exitCode = errors.length > 0 ? 1 : 0;
