// String building that is cheap to compile: <format> costs seconds in every file that uses it.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace xo {

inline void append_piece(std::string& out, std::string_view piece) {
  out += piece;
}
inline void append_piece(std::string& out, char piece) {
  out += piece;
}
inline void append_piece(std::string& out, std::integral auto piece) {
  out += std::to_string(piece);
}

// Appends strings, characters and integers.
void append(std::string& out, const auto&... pieces) {
  (append_piece(out, pieces), ...);
}

std::string concat(const auto&... pieces) {
  std::string out;
  append(out, pieces...);
  return out;
}

// The texts that `show` gives for the items, with a separator between them.
std::string join(const auto& items, std::string_view separator, const auto& show) {
  std::string out;
  std::string_view before;
  for (const auto& item : items) {
    append(out, before, show(item));
    before = separator;
  }
  return out;
}

}  // namespace xo
