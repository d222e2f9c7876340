import gleam/int
import gleam/io
import prng/random

pub fn main() {
  let #(total, _) =
    int.range(0, 2_000_000, #(0, random.new_seed(1)), fn(state, _) {
      let #(die, seed) = random.step(random.int(1, 6), state.1)
      #(state.0 + die, seed)
    })
  io.println(int.to_string(total))
}
