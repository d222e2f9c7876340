// panics at line 12: zero before 7,0,4,5
// Making the message frees the half-built list, whose last cell has no tail yet.
import gleam/int
import gleam/list
import gleam/string

fn double(items: List(Int)) -> List(Int) {
  case items {
    [] -> []
    [x, ..rest] -> {
      // The message branches, so the failure is not all in one block.
      assert x != 0
        as case rest {
          [] -> "zero at the end"
          _ -> {
            let texts = list.map(list.append([7], items), int.to_string)
            "zero before " <> string.join(texts, ",")
          }
        }
      [x * 2, ..double(rest)]
    }
  }
}

pub fn main() {
  double(list.reverse([5, 4, 0, 2, 1]))
}
