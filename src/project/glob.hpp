// The patterns of `internal_modules`, which the official compiler reads with the globset crate's default options.
//
//   ?  *          One character, and any number of them. A slash is a character like any other.
//   **/           At the start or after a slash, any directories or none
//   [a-c] [!a]    One of the characters, or with `!` or `^` any other
//   {a,b}         Either pattern. They nest, and an empty one counts only if all are.
//   \*            The character itself, outside a class
#pragma once

#include <bitset>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace xo::project {

class Glob {
 public:
  // The error says what is wrong with the pattern.
  static std::expected<Glob, std::string> parse(std::string_view pattern);

  // The name is ASCII, as that of every module is.
  bool matches(std::string_view name) const;

 private:
  using Characters = std::bitset<128>;
  enum class Kind : uint8_t { OneOf, Anything, Directories, Open, Or, Close };
  struct Part {
    Kind kind;
    Characters characters;
  };

  class Reader;

  std::vector<Part> parts_;
};

}  // namespace xo::project
