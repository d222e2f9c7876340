//// For a gleam_stdlib from before `gleam/string_tree`.

import gleam/string_tree

pub type StringBuilder =
  string_tree.StringTree

fn new() -> StringBuilder {
  string_tree.new()
}

fn from_string(string: String) -> StringBuilder {
  string_tree.from_string(string)
}

fn from_strings(strings: List(String)) -> StringBuilder {
  string_tree.from_strings(strings)
}

fn append_builder(first: StringBuilder, second: StringBuilder) -> StringBuilder {
  string_tree.append_tree(first, second)
}

fn prepend_builder(second: StringBuilder, first: StringBuilder) -> StringBuilder {
  string_tree.prepend_tree(second, first)
}

fn concat(builders: List(StringBuilder)) -> StringBuilder {
  string_tree.concat(builders)
}

fn to_string(builder: StringBuilder) -> String {
  string_tree.to_string(builder)
}

fn byte_size(builder: StringBuilder) -> Int {
  string_tree.byte_size(builder)
}

fn lowercase(builder: StringBuilder) -> StringBuilder {
  string_tree.lowercase(builder)
}

fn uppercase(builder: StringBuilder) -> StringBuilder {
  string_tree.uppercase(builder)
}

fn reverse(builder: StringBuilder) -> StringBuilder {
  string_tree.reverse(builder)
}

fn split(builder: StringBuilder, on: String) -> List(StringBuilder) {
  string_tree.split(builder, on)
}

fn replace(builder: StringBuilder, each: String, with: String) -> StringBuilder {
  string_tree.replace(builder, each, with)
}

fn is_equal(a: StringBuilder, b: StringBuilder) -> Bool {
  string_tree.is_equal(a, b)
}

fn is_empty(builder: StringBuilder) -> Bool {
  string_tree.is_empty(builder)
}
