import gleam/int
import gleam/io
import gleam/list
import glearray

pub fn main() {
  let row = glearray.from_list(list.repeat(1, 100))
  let total =
    int.range(0, 1_000_000, 0, fn(total, index) {
      let assert Ok(changed) = glearray.copy_set(row, index % 100, index)
      total + glearray.get_or_default(changed, 7, 0)
    })
  io.println(int.to_string(total))
}
