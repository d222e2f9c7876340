import gleam/dict.{type Dict}
import gleam/int
import gleam/io
import gleam/list
import gleam/option
import gleam/order
import gleam/string

const text = "The cat saw the dog and the dog saw the bird
and the bird saw nothing at all"

fn count(words: List(String)) -> Dict(String, Int) {
  use counts, word <- list.fold(words, dict.new())
  dict.upsert(counts, word, fn(seen) { option.unwrap(seen, 0) + 1 })
}

fn commonest_first(a: #(String, Int), b: #(String, Int)) {
  int.compare(b.1, a.1) |> order.break_tie(string.compare(a.0, b.0))
}

pub fn main() {
  text
  |> string.lowercase
  |> string.replace("\n", " ")
  |> string.split(" ")
  |> count
  |> dict.to_list
  |> list.sort(commonest_first)
  |> list.take(5)
  |> list.each(fn(entry) {
    io.println(string.pad_end(entry.0, 6, " ") <> int.to_string(entry.1))
  })
}
