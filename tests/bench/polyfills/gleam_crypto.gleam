import gleam/bit_array
import gleam/crypto
import gleam/int
import gleam/io

pub fn main() {
  let total =
    int.range(0, 200_000, 0, fn(total, index) {
      total + bit_array.byte_size(crypto.hash(crypto.Sha256, <<index:32>>))
    })
  io.println(int.to_string(total))
}
