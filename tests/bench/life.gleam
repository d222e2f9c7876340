// Stresses sets and dicts keyed by tuples: Conway's Life on an unbounded grid.
import gleam/dict
import gleam/int
import gleam/io
import gleam/list
import gleam/option
import gleam/set.{type Set}

type Cell =
  #(Int, Int)

const offsets = [
  #(-1, -1),
  #(-1, 0),
  #(-1, 1),
  #(0, -1),
  #(0, 1),
  #(1, -1),
  #(1, 0),
  #(1, 1),
]

fn step(alive: Set(Cell)) -> Set(Cell) {
  let counts = {
    use counts, #(x, y) <- set.fold(alive, dict.new())
    use counts, #(dx, dy) <- list.fold(offsets, counts)
    use count <- dict.upsert(counts, #(x + dx, y + dy))
    option.unwrap(count, 0) + 1
  }
  counts
  |> dict.filter(fn(cell, count) {
    count == 3 || count == 2 && set.contains(alive, cell)
  })
  |> dict.keys
  |> set.from_list
}

pub fn main() {
  let acorn =
    set.from_list([
      #(1, 0),
      #(3, 1),
      #(0, 2),
      #(1, 2),
      #(4, 2),
      #(5, 2),
      #(6, 2),
    ])
  let last = int.range(0, 1200, acorn, fn(alive, _) { step(alive) })
  let spread = set.fold(last, 0, fn(sum, cell) { sum + cell.0 * 3 + cell.1 })
  io.println("alive " <> int.to_string(set.size(last)))
  io.println("spread " <> int.to_string(spread))
}
