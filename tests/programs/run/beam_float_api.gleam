// Every function of gleam/float, with the hard cases of printing and parsing.
import gleam/float
import gleam/io
import gleam/list
import gleam/string

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

pub fn main() {
  [
    [0.0, -0.0, 100.0, 1000.0, 1234.0, 0.0001, 0.00012, 0.1 +. 0.2, 1.0e23],
    [9_007_199_254_740_991.0, 9_007_199_254_740_992.0, 1.7976931348623157e308],
    [5.0e-324, 2.2250738585072014e-308, 2.9802322387695312e-8],
  ]
  |> list.each(fn(row) { show(list.map(row, float.to_string)) })

  let zeros = string.repeat("0", 900)
  [
    ["1", "1.", ".5", "1e5", "1.0e", "1.0 ", "+1.5", "-0.0", "00.10E+2"],
    [
      "1.0e-400",
      "1.0e400",
      "0.0e99999999999999999999",
      "2.48e-324",
      "2.47e-324",
    ],
    [
      "1.7976931348623158e308",
      "1.7976931348623159e308",
      "0." <> zeros <> "5e901",
    ],
    ["9007199254740993." <> zeros, "9007199254740993." <> zeros <> "1"],
  ]
  |> list.each(fn(row) { show(list.map(row, float.parse)) })

  list.each([-2.5, -0.001, 0.0, 0.75, 1.0, 2.0, 654.325], fn(x) {
    show(#(float.floor(x), float.ceiling(x), float.round(x), float.truncate(x)))
    show([
      float.negate(x),
      float.absolute_value(x),
      ..list.map([2, 0, -2], float.to_precision(x, _))
    ])
    show(#(float.square_root(x), float.logarithm(x), float.exponential(x)))
    show(list.map([0.0, 2.0, 3.0, -1.0, 0.5, 1.7, 41.0], float.power(x, _)))
  })
  show(
    list.map([22.0, 30.0, -5.0, 308.0, -320.0, -400.0], float.power(10.0, _)),
  )
  show(#(
    float.logarithm(5.0e-324),
    float.exponential(-740.0),
    float.exponential(-1000.0),
  ))

  list.each([#(5.5, 2.0), #(-5.5, 2.0), #(1.0, 1.0), #(0.25, 0.0)], fn(pair) {
    let #(a, b) = pair
    show([float.add(a, b), float.subtract(a, b), float.multiply(a, b)])
    show([float.min(a, b), float.max(a, b), float.clamp(3.0, a, b)])
    show(#(float.divide(a, b), float.modulo(a, b), float.compare(a, b)))
    show(#(float.loosely_equals(a, b, 0.25), float.loosely_compare(a, b, 0.25)))
  })
  show([
    float.sum([]),
    float.sum([0.1, 0.2, 0.3]),
    float.product([]),
    float.product([1.5, -4.0]),
  ])

  show(list.map([0.49999999999999994, 4_503_599_627_370_497.0], float.round))
  show(float.power(2.0, -1075.0))

  let draws = list.map(list.repeat(Nil, 1000), fn(_) { float.random() })
  show(list.all(draws, fn(x) { x >=. 0.0 && x <. 1.0 }))
  show(float.loosely_equals(float.sum(draws), 500.0, 100.0))
}
