// Every function of gleam/int, up to the limits of 64 bits.
import gleam/int
import gleam/io
import gleam/list
import gleam/string

const largest = 9_223_372_036_854_775_807

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

pub fn main() {
  list.each([0, -7, 255, largest, -1 - largest], fn(n) {
    show([
      int.to_string(n),
      int.to_base2(n),
      int.to_base8(n),
      int.to_base16(n),
      int.to_base36(n),
    ])
    show(list.map([1, 7, 37], int.to_base_string(n, _)))
    show(#(int.parse(int.to_string(n)), int.base_parse(int.to_base36(n), 36)))
    show(#(int.is_even(n), int.is_odd(n), int.to_float(n), int.square_root(n)))
    show(#(
      int.bitwise_not(n),
      int.bitwise_shift_right(n, 2),
      int.bitwise_shift_right(n, 64),
    ))
  })
  show(list.map(
    ["", "-", "+5", "-007", "1_0", " 1", "99999999999999999999x"],
    int.parse,
  ))
  show([
    int.base_parse("fF", 16),
    int.base_parse("2", 2),
    int.base_parse("0", 1),
  ])

  list.each([#(7, 2), #(-7, 2), #(7, -2), #(-6, -2), #(7, 0)], fn(pair) {
    let #(a, b) = pair
    show([
      int.divide(a, b),
      int.remainder(a, b),
      int.floor_divide(a, b),
      int.modulo(a, b),
    ])
    show(#(
      int.add(a, b),
      int.subtract(a, b),
      int.multiply(a, b),
      int.negate(a),
      int.absolute_value(a),
    ))
    show(#(int.min(a, b), int.max(a, b), int.compare(a, b), int.clamp(3, a, b)))
    show(#(
      int.bitwise_and(a, b),
      int.bitwise_or(a, b),
      int.bitwise_exclusive_or(a, b),
    ))
    show(#(
      int.bitwise_shift_left(a, b),
      int.bitwise_shift_right(a, b),
      int.power(a, int.to_float(b)),
    ))
    show(int.range(a, b, [], list.prepend))
  })
  show(#(int.bitwise_shift_left(-1, 63), int.bitwise_shift_left(0, 1000)))
  show(#(
    int.sum([]),
    int.sum([1, 2, 4]),
    int.product([]),
    int.product([2, -3, 4]),
  ))

  use bound <- list.each([0, 1, 4, -3])
  list.repeat(bound, 500)
  |> list.map(int.random)
  |> list.unique
  |> list.sort(int.compare)
  |> show
}
