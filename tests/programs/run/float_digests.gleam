//// Digests of many results, each of which has a quick way and a long one. Only
//// the long one is taken at -Oz, so every level must print the same.

import gleam/float
import gleam/int
import gleam/io
import gleam/list
import gleam/result
import gleam/string

const samples = 1500

@external(erlang, "math", "sin")
fn sin(x: Float) -> Float

@external(erlang, "math", "cos")
fn cos(x: Float) -> Float

@external(erlang, "math", "tan")
fn tan(x: Float) -> Float

@external(erlang, "math", "asin")
fn asin(x: Float) -> Float

@external(erlang, "math", "acos")
fn acos(x: Float) -> Float

@external(erlang, "math", "sinh")
fn sinh(x: Float) -> Float

@external(erlang, "math", "cosh")
fn cosh(x: Float) -> Float

@external(erlang, "math", "tanh")
fn tanh(x: Float) -> Float

@external(erlang, "math", "log2")
fn log2(x: Float) -> Float

@external(erlang, "math", "log10")
fn log10(x: Float) -> Float

@external(erlang, "math", "atan2")
fn atan2(y: Float, x: Float) -> Float

fn next(seed: Int) -> Int {
  { seed * 48_271 } % 2_147_483_647
}

/// From -1 to 1, with all its bits.
fn fraction(seed: Int) -> Float {
  int.to_float(seed * 4_194_304 + next(seed) % 4_194_304) /. 4_503_599_627_370_496.0 -. 1.0
}

/// Positive, and of any size.
fn any_float(seed: Int) -> Float {
  let assert <<value:float>> = <<0:1, { seed % 2047 }:11, next(seed):30, next(seed + 1):22>>
  value
}

fn bits(value: Float) -> Int {
  let assert <<high:32, low:32>> = <<value:float>>
  high + low
}

fn digest(name: String, sample: fn(Int) -> Int) -> Nil {
  let #(_, digest) = {
    use #(seed, digest), _ <- int.range(0, samples, #(2024, 0))
    #(next(next(next(seed))), { digest * 31 + sample(seed) } % 1_000_000_007)
  }
  io.println(name <> " " <> int.to_string(digest))
}

fn over(name: String, sizes: List(Float), function: fn(Float) -> Float) -> Nil {
  use seed <- digest(name)
  use total, size <- list.fold(sizes, 0)
  total + bits(function(fraction(seed) *. size))
}

fn shown(value: Float) -> Int {
  let text = float.to_string(value)
  assert float.parse(text) == Ok(value)
  use total, codepoint <- list.fold(string.to_utf_codepoints(text), 0)
  { total * 131 + string.utf_codepoint_to_int(codepoint) } % 1_000_000_007
}

fn power(base: Float, exponent: Float) -> Int {
  bits(result.unwrap(float.power(base, exponent), 0.0))
}

pub fn main() {
  over("exp", [1.0e-6, 1.0, 30.0, 700.0], float.exponential)
  over("log near 1", [1.0e-9, 0.01, 0.9], fn(x) { result.unwrap(float.logarithm(1.0 +. x), 0.0) })
  digest("log", fn(seed) { bits(result.unwrap(float.logarithm(any_float(seed)), 0.0)) })
  over("log2 and log10", [0.5, 0.99], fn(x) { log2(1.0 +. x) +. log10(1000.0 +. 999.0 *. x) })
  digest("power", fn(seed) {
    let #(x, y) = #(fraction(seed), fraction(next(next(seed))))
    power(1.0 +. x, 3.0 *. y) + power(500.0 +. 499.0 *. x, 90.0 *. y) + power(1.0 +. x *. 1.0e-4, y *. 1.0e6)
  })
  let angles = [1.0e-4, 0.8, 10.0, 1.1e6]
  over("sin", angles, sin)
  over("cos", angles, cos)
  over("tan", angles, tan)
  digest("sin near right angles", fn(seed) { bits(sin(int.to_float(seed % 600_000) *. 1.5707963267948966)) })
  over("asin", [1.0e-4, 1.0], asin)
  over("acos", [1.0e-4, 1.0], acos)
  digest("atan2", fn(seed) { bits(atan2(fraction(seed), fraction(next(next(seed))))) })
  over("sinh", [1.0e-4, 1.0, 45.0], sinh)
  over("cosh", [1.0e-4, 1.0, 45.0], cosh)
  over("tanh", [1.0e-4, 1.0, 45.0], tanh)

  digest("printed", fn(seed) { shown(any_float(seed)) + shown(fraction(seed)) + shown(fraction(seed) *. 1.0e19) })
  digest("printed, short", fn(seed) { shown(int.to_float(seed % 100_000) /. 100.0) + shown(int.to_float(seed) *. 1.0e6) })
  use seed <- digest("parsed")
  let digits = string.drop_start(int.to_string(seed) <> int.to_string(next(seed)), seed % 9)
  let assert Ok(value) = float.parse("0." <> digits <> "e" <> int.to_string(next(seed + 1) % 640 - 332))
  let assert Ok(tie) = float.parse(int.to_string(9_007_199_254_740_993 + seed * 2) <> ".0")
  bits(value) + bits(tie)
}
