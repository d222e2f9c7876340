// Segments of every kind, written and read back at positions inside a byte.
import gleam/bit_array
import gleam/io
import gleam/list
import gleam/string

fn show(bits: BitArray, value: a) -> Nil {
  io.println(bit_array.inspect(bits) <> " " <> string.inspect(value))
}

fn integers(skip: Int, size: Int) -> Nil {
  let value = -1 * 0x123456789ABCDEF
  let bits = <<-1:size(skip), value:size(size), value:size(size)-little>>
  let assert <<
    _:size(skip),
    big:size(size)-signed,
    little:size(size)-signed-little,
  >> = bits
  show(bits, #(big, little))
}

fn floats(skip: Int, value: Float) -> Nil {
  let bits = <<
    0:size(skip),
    value:float-16,
    value:float-32-little,
    value:float,
  >>
  case bits {
    <<_:size(skip), a:float-16, b:float-32-little, c:float>> ->
      show(bits, [a, b, c])
    _ -> show(bits, "not finite")
  }
}

fn codepoints(skip: Int, point: UtfCodepoint) -> Nil {
  let bits = <<
    0:size(skip),
    point:utf8_codepoint,
    point:utf16_codepoint-little,
    point:utf32_codepoint,
  >>
  let assert <<
    _:size(skip),
    a:utf8_codepoint,
    b:utf16_codepoint-little,
    c:utf32_codepoint,
  >> = bits
  show(bits, [a == point, b == point, c == point])
}

pub fn main() {
  use skip <- list.each([0, 5])
  list.each([0, 3, 8, 12, 32, 56, 57, 64, 77, 128], integers(skip, _))
  list.each(
    [-0.0, 0.1, 2049.0, 2051.0, 3.0e-8, 1.0e-40, 65_519.0, 65_520.0],
    floats(skip, _),
  )
  list.each(string.to_utf_codepoints("aß↑💜"), codepoints(skip, _))
  show(<<0:size(skip), "a💜":utf16, "é":utf32-little>>, Nil)
}
