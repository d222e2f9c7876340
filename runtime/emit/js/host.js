// What a library imports from its host: `wasm` externals, `xo/game`, and effects that nothing handles.

/** @typedef {Record<string, Record<string, (...values: unknown[]) => unknown> | undefined>} Imports */

/** @type {Imports} */
let given = {};

/** @type {(imports: Imports) => void} */
export function setImports(imports) {
  given = imports;
}

/** @type {(module: string, name: string, ...values: unknown[]) => unknown} */
export function call(module, name, ...values) {
  const supplier = given[module];
  if (!supplier?.[name])
    throw new TypeError(`the library needs \`${name}\` of \`${module}\`, which \`setImports\` has not been given`);
  return supplier[name](...values);
}
