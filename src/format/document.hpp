// Text with choices of where its lines break, after Lindig's "Strictly Pretty". Each group is either laid on one line
// or has all of its own breaks taken.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/stable_vector.hpp"

namespace xo::format {

class Documents;

// Its text must outlive it, unless it was made by `Documents::keep`.
struct Doc {
  Documents* owner = nullptr;
  uint32_t index = 0;

  Doc grouped() const;
  Doc indented() const;
  // Only if the group around it is broken.
  Doc indented_if_broken() const;
  Doc unindented() const;
  // Breaks the groups around it.
  Doc forced() const;
  // Lets the group around it stay whole if this fits as far as its first break: `f(a, fn(x) {` and so on.
  Doc hugged() const;
  // Nothing inside it hugs, for the groups around it.
  Doc rigid() const;
};

Doc operator+(Doc first, Doc second);
Doc operator+(Doc first, std::string_view second);
Doc operator+(std::string_view first, Doc second);
Doc& operator+=(Doc& first, Doc second);

class Documents {
 public:
  Doc nothing() { return text(""); }
  Doc text(std::string_view text);
  Doc keep(std::string text) { return this->text(kept_.emplace_back(std::move(text))); }
  // It takes no room, and whatever comes next starts a line.
  Doc comment(std::string_view text);
  Doc lines(uint32_t count);
  // `broken` and a new line, or else `whole`.
  Doc choice(std::string_view broken, std::string_view whole);
  // The same, but in a broken group it breaks only if what follows does not fit.
  Doc fill(std::string_view broken, std::string_view whole);
  Doc join(std::span<const Doc> items, Doc separator);

  std::string lay_out(Doc doc, size_t width) const;

  enum class Kind : uint8_t {
    Text,
    Comment,
    Lines,
    Choice,
    Fill,
    Pair,
    Group,
    Indent,
    IndentIfBroken,
    Unindent,
    Force,
    Hug,
    Rigid,
  };
  struct Node {
    Kind kind;
    // The parts; or the width of a text, or the number of lines.
    uint32_t first = 0;
    uint32_t second = 0;
    std::string_view whole;
    std::string_view broken;
  };
  Doc add(Node node);

 private:
  std::vector<Node> nodes_;
  StableVector<std::string> kept_;
};

}  // namespace xo::format
