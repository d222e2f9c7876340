// Source text in any of the languages. A user's text gets into it only through `comment` and `quoted`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace xo::source {

enum class Syntax : uint8_t { JavaScript, C, Rust, OCaml };

class Writer {
 public:
  explicit Writer(Syntax syntax) : syntax_(syntax) {}

  // The pieces may have several lines.
  void line(const auto&... pieces) { add_lines(concat(pieces...)); }
  void open(const auto&... pieces) {
    line(pieces...);
    ++depth_;
  }
  void close(const auto&... pieces) {
    --depth_;
    if (sizeof...(pieces) > 0) line(pieces...);
  }
  // Ends one part and starts the next, as `} else {` does.
  void reopen(const auto&... pieces) {
    close(pieces...);
    ++depth_;
  }
  // An empty line, unless there is one.
  void gap();
  // The documentation of what comes next, if there is any.
  void comment(std::string_view documentation);

  const std::string& text() const { return text_; }
  // As a part of another's line.
  std::string_view trimmed() const { return std::string_view(text_).substr(0, text_.size() - 1); }

 private:
  void add_lines(std::string_view lines);

  Syntax syntax_;
  std::string text_;
  size_t depth_ = 0;
};

// An expression, which may need brackets to be an operand.
struct Phrase {
  std::string text;
  bool is_compound = false;

  std::string operand() const { return is_compound ? concat('(', text, ')') : text; }
};

// A literal for bytes. In JavaScript they are UTF-8, and in Rust the literal is a byte string.
std::string quoted(Syntax syntax, std::string_view bytes);

// The shortest decimal that reads back as a finite number. It has a point or an exponent.
std::string decimal(double value);

// Replaces each `$` and the character after it by what `fill` gives for that character.
std::string expand(std::string_view pattern, const std::function<std::string(char)>& fill);

std::vector<std::string> each_shown(const auto& items, const auto& show) {
  std::vector<std::string> texts;
  texts.reserve(std::size(items));
  for (const auto& item : items) texts.push_back(show(item));
  return texts;
}

std::string comma_separated(const auto& items, const auto& show) {
  return join(items, ", ", show);
}
std::string comma_separated(const auto& texts) {
  return join(texts, ", ", [](const auto& text) -> std::string_view { return text; });
}

}  // namespace xo::source
