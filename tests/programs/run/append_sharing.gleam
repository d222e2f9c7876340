// An append may write in place, which must never show in another value.
import gleam/bit_array
import gleam/int
import gleam/io
import gleam/list
import gleam/string

pub fn main() {
  let base = int.to_string(12) <> "-" <> "x"
  let first = base <> "first"
  let second = base <> "second"
  let twice = first <> first
  list.each(
    [base, first, second, twice, string.drop_end(first, 2) <> "!"],
    io.println,
  )

  // Strings and bit arrays share buffers.
  let text = base <> "y"
  let ragged = <<bit_array.from_string(text):bits, 1:1>>
  let ones = <<ragged:bits, 3:2>>
  let zeros = <<ragged:bits, 0:2>>
  io.println(text <> "z")
  list.each(
    [ragged, ones, zeros, <<ones:bits, 0:5>>, <<ones:bits, 31:5>>],
    fn(bits) { io.println(bit_array.inspect(bits)) },
  )

  // These would take minutes if each step copied.
  let long = int.range(0, 2_000_000, "", fn(text, _) { text <> "abc" })
  io.println(int.to_string(string.byte_size(long)))
  let bits = int.range(0, 2_000_000, <<>>, fn(bits, n) { <<bits:bits, n:19>> })
  let assert <<_:size(19_000_000), middle:19, _:bits>> = bits
  io.println(int.to_string(middle))
}
