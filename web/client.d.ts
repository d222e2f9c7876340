// The types of `?init` imports, which TypeScript cannot lead to a file.

declare module "*.gleam?init" {
  export default function load<Exports = Record<string, unknown>>(imports?: object, source?: unknown): Promise<Exports>;
}

declare module "*.xo?init" {
  export { default } from "*.gleam?init";
}
