// Every function of gleam/bit_array, on windows that start and end inside bytes.
import gleam/bit_array
import gleam/io
import gleam/list
import gleam/result
import gleam/string

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

fn show_each(results: List(Result(BitArray, Nil))) -> Nil {
  show(list.map(results, result.map(_, bit_array.inspect)))
}

pub fn main() {
  let assert <<_:3, shifted:bits>> = <<0:3, "héllo, wörld">>
  let samples = [<<>>, <<3:2>>, <<0, 2>>, <<251, 255, 1:1>>, <<"hé">>, shifted]
  list.each(samples, fn(bits) {
    show(#(
      bit_array.bit_size(bits),
      bit_array.byte_size(bits),
      bit_array.is_utf8(bits),
    ))
    show_each([
      Ok(bit_array.pad_to_bytes(bits)),
      Ok(bit_array.append(bits, bits)),
    ])
    show(list.map(samples, bit_array.compare(bits, _)))
    show(list.map(samples, bit_array.starts_with(bits, _)))
    show([
      bit_array.base16_encode(bits),
      bit_array.base64_encode(bits, True),
      bit_array.base64_url_encode(bits, False),
    ])
  })
  show_each([Ok(bit_array.concat(samples)), Ok(bit_array.from_string("é"))])

  [#(0, 0), #(1, 2), #(14, -2), #(14, 1), #(1, -2), #(-1, 1)]
  |> list.map(fn(range) { bit_array.slice(shifted, range.0, range.1) })
  |> show_each

  // Overlong, a surrogate, beyond Unicode, cut short, and a stray continuation.
  [
    shifted,
    <<0xC0, 0x80>>,
    <<0xED, 0xA0, 0x80>>,
    <<0xF4, 0x90, 0x80, 0x80>>,
    <<"12345678", 0xE2, 0x86>>,
    <<0x80>>,
  ]
  |> list.map(bit_array.to_string)
  |> show

  let encoded = [
    "",
    "QQ",
    "QUI=",
    "+/8=",
    "-_8",
    "Q",
    "QQ==QQ==",
    "QUJD\r\n\r\n",
  ]
  show_each(list.map(encoded, bit_array.base64_decode))
  show_each(list.map(encoded, bit_array.base64_url_decode))
  show_each(list.map(["", "00fF", "0", "0g"], bit_array.base16_decode))
}
