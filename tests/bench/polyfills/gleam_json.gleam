import gleam/dynamic/decode
import gleam/int
import gleam/io
import gleam/json
import gleam/list

pub fn main() {
  let total =
    int.range(0, 100_000, 0, fn(total, index) {
      let text =
        json.to_string(
          json.object([
            #("items", json.array([index, 1, 2], json.int)),
            #("name", json.string("é")),
          ]),
        )
      let assert Ok(items) =
        json.parse(text, decode.at(["items"], decode.list(decode.int)))
      total + list.length(items)
    })
  io.println(int.to_string(total))
}
