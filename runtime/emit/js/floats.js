// Floats as text, in Erlang's forms.
import { Error, Ok } from "../../host/ffi/prelude.js";

/** It uses an exponent if that is shorter. @type {(value: number) => string} */
export function to_string(value) {
  if (!Number.isFinite(value)) return String(value);
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const [mantissa, exponent] = Math.abs(value).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const point = Number(exponent) + 1;
  const scientific = `${digits[0]}.${digits.slice(1) || "0"}e${point - 1}`;
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return sign + scientific;
  const plain =
    point > 0
      ? `${digits.slice(0, point).padEnd(point, "0")}.${digits.slice(point) || "0"}`
      : `0.${"0".repeat(-point)}${digits}`;
  return sign + (plain.length <= scientific.length ? plain : scientific);
}

/** @type {(text: string) => Ok | Error} */
export function parse(text) {
  const value = /^[+-]?\d+[.,]\d+(?:[eE][+-]?\d+)?$/.test(text) ? Number(text.replace(",", ".")) : NaN;
  return Number.isFinite(value) ? new Ok(value) : new Error(undefined);
}
