// A segment that no Int can hold is no failure until a clause that has matched uses it.
import gleam/io
import gleam/list
import gleam/string

fn sized(data: BitArray) -> String {
  case data {
    <<size:64, body:bytes-size(size)>> -> "bytes " <> string.inspect(body)
    <<size:64, _:size(size * 8 + 4), _:4>> -> "scaled"
    <<size:64, _:bytes-size({ size - 1 } * 2), 7>> -> "shifted"
    _ -> "none"
  }
}

fn guarded(data: BitArray) -> String {
  case data {
    <<n:64>> if n < 100 -> "small " <> string.inspect(n)
    <<n:64>> if n == 9_223_372_036_854_775_807 -> "largest Int"
    <<n:64>> if 100 <= n -> "large"
    <<n:signed-little-size(128)>> if n < 0 -> "negative"
    <<n:signed-little-size(128)>> if n != 0 -> "positive"
    _ -> "none"
  }
}

fn compared(data: BitArray, size: Int) -> String {
  case data {
    <<a:signed-size(size), b:signed-little-size(128)>> if a == b -> "same"
    <<a:signed-size(size), b:signed-little-size(128)>> if a > b -> "first"
    _ -> "second"
  }
}

fn nested(pair: #(BitArray, String)) -> Int {
  case pair {
    #(<<n:72, 1>>, _) | #(<<_:72, n>>, "last") -> n
    #(<<_ as n:80>>, "whole") -> n
    _ -> -1
  }
}

pub fn main() {
  [
    sized(<<2:64, 200, 201>>),
    sized(<<1:64, 1, 2>>),
    sized(<<2:64, 1, 2, 7, 7>>),
    sized(<<3:64, 1, 2, 3, 4, 7>>),
    sized(<<-1:64, 1, 2>>),
    sized(<<0x4000_0000_0000_0000:64, 1>>),
    guarded(<<7:64>>),
    guarded(<<-1:64>>),
    guarded(<<0x7FFF_FFFF_FFFF_FFFF:64>>),
    guarded(<<0:120, 0x80>>),
    guarded(<<0:120, 0x7F>>),
    guarded(<<0:128>>),
    compared(<<1, 0:64, 0:64, 1:little-size(64)>>, 72),
    compared(<<1, 5:64, 4:little-size(64), 1:little-size(64)>>, 72),
    compared(<<1, 5:64, 4:little-size(64), 2:little-size(64)>>, 72),
    compared(<<-2:8, 0:64, 0:64, -2:little-size(64)>>, 72),
    compared(<<-2:8, 0:64, 0:64, -3:little-size(64)>>, 72),
    compared(<<-3:5, -3:little-size(128)>>, 5),
    compared(<<-3:5, 0:64, 1:64>>, 5),
    string.inspect(nested(#(<<-1:72, 9>>, "last"))),
    string.inspect(nested(#(<<-1:72, 9>>, "other"))),
    string.inspect(nested(#(<<4:72, 1>>, "other"))),
  ]
  |> list.each(io.println)
}
