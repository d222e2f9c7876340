import gleam/dict
import gleam/io
import gleam/string
import tables

const heading = tables.rule <> " lengths"

const packed = #(<<tables.width>>, tables.lengths)

pub fn main() {
  io.println(heading)
  io.println(string.inspect(packed.0))
  io.println(string.inspect(dict.get(packed.1, "three")))
  io.println(string.inspect(dict.delete(packed.1, "one") == tables.lengths))
}
