// What the runtime must know of the build. The compiler writes its own version of this file.

/** Whether `inspect` shows the labels of fields, as in a project whose target is JavaScript. */
export const showsLabels = /** @type {boolean} */ (false);

/** Whether it is a command with no JavaScript of its own, so that nothing outside can see its values. */
export const isSealed = /** @type {boolean} */ (false);

export const overflow = /** @type {"grow" | "trap" | "wrap"} */ ("grow");
