// Results that only just fit, with each operand constant and variable in turn.
import gleam/int
import gleam/io
import gleam/list
import gleam/string

const largest = 9_223_372_036_854_775_807

const least = -9_223_372_036_854_775_808

// The compiler cannot see through this.
fn hide(n) {
  let assert Ok(n) = int.parse(int.to_string(n))
  n
}

fn show(numbers) {
  io.println(numbers |> list.map(int.to_string) |> string.join(" "))
}

pub fn main() {
  let top = hide(largest)
  let bottom = hide(least)
  let minus_one = hide(-1)
  show([top - 1 + 1, top + 0, top + bottom, top + least, bottom + 1 + minus_one])
  show([minus_one - least, minus_one - bottom, -1 - top, bottom - 0, -top])
  show([top / 3 * 3, bottom / 3 * 3, bottom / 2 * 2, top * -1, bottom * hide(1)])
  show([hide(3_037_000_499) * hide(3_037_000_500), bottom / -2 * hide(-2)])
  show([top / minus_one, bottom % minus_one, bottom % -1, bottom / hide(0)])
}
