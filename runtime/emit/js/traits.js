// A function that needs a trait, or shows a value, is told of its type: a name, or an array of that and the arguments.

/** @typedef {string | undefined | [name: string, ...unknown[]]} Type */
/** @typedef {(...values: unknown[]) => unknown} Callable */

/** @type {WeakMap<Callable, Map<Type, Callable>>} */
const methods = new WeakMap();

/** @type {(method: Callable, name: string, implementation: Callable) => void} */
export function implement(method, name, implementation) {
  /** @type {Map<Type, Callable>} */
  const known = methods.get(method) ?? new Map();
  methods.set(method, known.set(name, implementation));
}

/** @type {(method: Callable, type: Type) => Callable} */
export function choose(method, type) {
  const found = methods.get(method)?.get(Array.isArray(type) ? type[0] : type);
  if (!found) throw new TypeError(`${method.name} needs a trait, and the type of a value from JavaScript is not known`);
  return found;
}
