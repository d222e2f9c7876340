//// Bit arrays are built and taken apart with the same syntax.

import gleam/bit_array
import gleam/io
import gleam/string

pub type Packet {
  Ping(id: Int)
  Say(urgent: Bool, text: String)
}

fn encode(packet: Packet) -> BitArray {
  case packet {
    Ping(id:) -> <<0:4, id:12>>
    Say(urgent: True, text:) -> <<1:4, 1:1, 0:3, text:utf8>>
    Say(urgent: False, text:) -> <<1:4, 0:4, text:utf8>>
  }
}

fn decode(bits: BitArray) -> Result(Packet, Nil) {
  case bits {
    <<0:4, id:12>> -> Ok(Ping(id:))
    <<1:4, flag:1, _:3, rest:bytes>> ->
      case bit_array.to_string(rest) {
        Ok(text) -> Ok(Say(urgent: flag == 1, text:))
        Error(Nil) -> Error(Nil)
      }
    _ -> Error(Nil)
  }
}

fn show(bits: BitArray) {
  io.println(bit_array.base16_encode(bits))
  io.println("  " <> string.inspect(decode(bits)))
}

pub fn main() {
  show(encode(Ping(id: 2748)))
  show(encode(Say(urgent: True, text: "héllo")))
  show(<<0xFF>>)
}
