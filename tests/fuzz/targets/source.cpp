// The lexer, the parser and the checker. An input is one module: `.gleam` if its size is a multiple of 3, or else
// `.xo`.
#include "front_end.hpp"
#include "target.hpp"

void xo::fuzz::try_input(std::string_view input) {
  const std::string path = input.size() % 3 == 0 ? "main.gleam" : "main.xo";
  Files files;
  files.texts[path] = input;
  load_and_check(files, {.entry_path = path});
}
