// Every function of gleam/string_tree and gleam/bytes_tree, and very deep trees.
import gleam/bit_array
import gleam/bytes_tree
import gleam/dict
import gleam/int
import gleam/io
import gleam/list
import gleam/string
import gleam/string_tree

fn show(value: a) -> Nil {
  io.println(string.inspect(value))
}

fn deep(count: Int) -> string_tree.StringTree {
  use tree, n <- int.range(0, count, string_tree.new())
  case n % 3 {
    0 -> string_tree.prepend(tree, "<")
    _ -> string_tree.append(tree, ">")
  }
}

pub fn main() {
  let words = string_tree.from_strings(["An", "", "b,c"])
  let tree =
    words
    |> string_tree.append_tree(string_tree.from_string(",D"))
    |> string_tree.prepend_tree(deep(3))
  [
    string_tree.concat([]),
    string_tree.concat([tree, words]),
    string_tree.join([words, string_tree.new(), words], "; "),
    string_tree.lowercase(tree),
    string_tree.uppercase(tree),
    string_tree.reverse(tree),
    string_tree.replace(tree, ",", "--"),
    ..string_tree.split(tree, ",")
  ]
  |> list.each(fn(tree) {
    show(#(
      string_tree.to_string(tree),
      string_tree.byte_size(tree),
      string_tree.is_empty(tree),
    ))
  })
  let whole = string_tree.from_string("Anb,c")
  show([string_tree.is_equal(words, whole), string_tree.is_equal(words, tree)])
  show([deep(100_000) == deep(100_000), deep(5) == deep(6)])
  show(dict.get(dict.from_list([#(deep(4), 4), #(deep(5), 5)]), deep(5)))
  show(string.slice(string_tree.to_string(deep(300_000)), 99_998, 4))

  let bytes =
    bytes_tree.from_bit_array(<<1:1>>)
    |> bytes_tree.append(<<255, 3:2>>)
    |> bytes_tree.prepend(<<0>>)
    |> bytes_tree.append_string("é")
    |> bytes_tree.prepend_string("a")
    |> bytes_tree.append_tree(bytes_tree.from_string_tree(deep(2)))
    |> bytes_tree.prepend_tree(bytes_tree.from_string("b"))
  [
    bytes_tree.new(),
    bytes_tree.concat([bytes, bytes]),
    bytes_tree.concat_bit_arrays([<<1:4>>, <<>>, <<2:4>>]),
  ]
  |> list.each(fn(tree) {
    show(#(
      bit_array.inspect(bytes_tree.to_bit_array(tree)),
      bytes_tree.byte_size(tree),
    ))
  })
}
