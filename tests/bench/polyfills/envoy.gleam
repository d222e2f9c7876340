import envoy
import gleam/int
import gleam/io
import gleam/string

pub fn main() {
  let total =
    int.range(0, 200_000, 0, fn(total, index) {
      envoy.set("COUNT", int.to_string(index))
      let assert Ok(text) = envoy.get("COUNT")
      total + string.byte_size(text)
    })
  io.println(int.to_string(total))
}
