// The codecs of collections and custom types, as natural JavaScript values.
/** @import { Codec, Constructor, Variant } from "./types.ts" */

// @piece sequenceOf()
/**
 * @param {string} expected
 * @param {(value: unknown) => boolean} accepts Only iterables.
 * @param {Codec} element
 * @param {(values: unknown[]) => unknown} build
 * @returns {Codec<Iterable<unknown>>}
 */
export function sequenceOf(expected, accepts, element, build) {
  const codecs = [element];
  return {
    expected,
    accepts,
    write(writer, value) {
      const values = Array.isArray(value) ? value : [...value];
      writer.word(values.length);
      return { codecs, size: values.length, values };
    },
    open: (reader) => ({ codecs, size: reader.word(), values: [], build }),
  };
}

// @piece choiceOf()
/**
 * @param {string} expected
 * @param {(value: unknown) => number} select Gives -1 for a value of no variant.
 * @param {Variant<unknown>[]} variants
 * @returns {Codec}
 */
export function choiceOf(expected, select, variants) {
  const hasTag = variants.length > 1;
  return {
    expected,
    accepts: (value) => select(value) >= 0,
    write(writer, value) {
      const index = select(value);
      if (hasTag) writer.word(index);
      const variant = variants[index];
      const codecs = variant.fields();
      return { codecs, size: codecs.length, values: variant.split(value), labels: variant.labels };
    },
    open(reader) {
      const variant = variants[hasTag ? reader.word() : 0];
      const codecs = variant.fields();
      return { codecs, size: codecs.length, values: [], build: (values) => variant.build(values) };
    },
  };
}

// @piece listOf(sequenceOf)
/** @type {(element: Codec) => Codec} */
export function listOf(element) {
  return sequenceOf("an array", Array.isArray, element, (values) => values);
}

// @piece mapOf(sequenceOf)
/** @type {(pair: Codec) => Codec} */
export function mapOf(pair) {
  const build = (/** @type {unknown} */ pairs) => new Map(/** @type {[unknown, unknown][]} */ (pairs));
  return sequenceOf("a Map", (value) => value instanceof Map, pair, build);
}

// @piece setOf(sequenceOf)
/** @type {(member: Codec) => Codec} */
export function setOf(member) {
  const build = (/** @type {unknown[]} */ members) => new Set(members);
  return sequenceOf("a Set", (value) => value instanceof Set, member, build);
}

// @piece tupleOf(choiceOf)
/** @type {(size: number, fields: () => Codec[]) => Codec} */
export function tupleOf(size, fields) {
  /** @type {Variant<unknown[]>} */
  const variant = { fields, split: (values) => values, build: (values) => values };
  return choiceOf(`an array of ${size}`, (value) => (Array.isArray(value) && value.length === size ? 0 : -1), [
    variant,
  ]);
}

// @piece objectVariant()
/** @type {(labels: (string | number)[], fields: () => Codec[], make: () => object) => Variant<Record<string, unknown>>} */
export function objectVariant(labels, fields, make) {
  return {
    fields,
    labels,
    split: (value) => labels.map((label) => value[label]),
    build(values) {
      const object = /** @type {Record<string, unknown>} */ (make());
      labels.forEach((label, index) => (object[label] = values[index]));
      return object;
    },
  };
}

// @piece propertyOf()
/** @type {(value: unknown, key: string) => unknown} */
function propertyOf(value, key) {
  return /** @type {Record<string, unknown> | undefined} */ (value)?.[key];
}

// @piece recordOf(choiceOf, objectVariant)
/** @type {(...constructor: Constructor) => Codec} */
export function recordOf(name, labels, fields) {
  const variant = objectVariant(labels, fields, () => ({}));
  return choiceOf(`an object of the type ${name}`, (value) => (typeof value === "object" && value ? 0 : -1), [variant]);
}

// @piece unionOf(choiceOf, objectVariant, propertyOf)
/** @type {(...constructors: Constructor[]) => Codec} */
export function unionOf(...constructors) {
  /** @type {Map<unknown, number>} */
  const indices = new Map(constructors.map(([name], index) => [name, index]));
  return choiceOf(
    `an object whose \`type\` is one of "${[...indices.keys()].join('", "')}"`,
    (value) => indices.get(propertyOf(value, "type")) ?? -1,
    constructors.map(([type, labels, fields]) => objectVariant(labels, fields, () => ({ type }))),
  );
}

// @piece resultOf(choiceOf, objectVariant, propertyOf)
/** @type {(ok: () => Codec[], error: () => Codec[]) => Codec} */
export function resultOf(ok, error) {
  /** @type {unknown[]} */
  const flags = [true, false];
  return choiceOf("{ ok: true, value } or { ok: false, error }", (value) => flags.indexOf(propertyOf(value, "ok")), [
    objectVariant(["value"], ok, () => ({ ok: true })),
    objectVariant(["error"], error, () => ({ ok: false })),
  ]);
}

// @piece optionOf(choiceOf, objectVariant)
/** @type {(some: () => Codec<unknown>[], isWrapped: boolean) => Codec} */
export function optionOf(some, isWrapped) {
  return choiceOf(
    "{ value } or null",
    (value) => (value === null || value === undefined ? 1 : isWrapped && typeof value !== "object" ? -1 : 0),
    [
      isWrapped
        ? objectVariant(["value"], some, () => ({}))
        : { fields: some, labels: [""], split: (value) => [value], build: ([value]) => value },
      { fields: () => [], split: () => [], build: () => null },
    ],
  );
}
