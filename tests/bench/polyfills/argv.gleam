import argv
import gleam/int
import gleam/io
import gleam/list

pub fn main() {
  io.println(int.to_string(list.length(argv.load().arguments)))
}
