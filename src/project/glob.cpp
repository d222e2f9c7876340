#include "project/glob.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/utf8.hpp"

namespace xo::project {
namespace {

// For each length, whether the pattern so far matches the start of the name of that length.
using Ends = std::vector<uint8_t>;

Ends after_one(const Ends& ends, std::string_view name, const auto& characters) {
  Ends next(ends.size());
  for (size_t index = 0; index < name.size(); ++index) {
    const auto character = static_cast<unsigned char>(name[index]);
    if (character < characters.size() && characters[character]) next[index + 1] = ends[index];
  }
  return next;
}

Ends after_many(Ends ends, std::string_view name, bool must_end_in_slash) {
  const auto first = static_cast<size_t>(std::ranges::find(ends, 1) - ends.begin());
  for (size_t index = first; index < name.size(); ++index) {
    if (!must_end_in_slash || name[index] == '/') ends[index + 1] = 1;
  }
  return ends;
}

// A pair of braces that is being matched.
struct Choice {
  Ends before;
  Ends after;
  // Whether an alternative was not empty, and whether the text before the braces was.
  bool has_alternative = false;
  bool follows_something = false;
};

}  // namespace

class Glob::Reader {
 public:
  explicit Reader(std::string_view pattern) : rest_(pattern) {}

  std::expected<Glob, std::string> read() && {
    while (!rest_.empty() && fault_.empty()) read_part();
    if (fault_.empty() && depth_ > 0) fault_ = "a `{` is not closed";
    if (!fault_.empty()) return std::unexpected(std::move(fault_));
    const auto is_directories = [](const Part& part) { return part.kind == Kind::Directories; };
    if (!glob_.parts_.empty() && std::ranges::all_of(glob_.parts_, is_directories)) add(Kind::Anything);
    return std::move(glob_);
  }

 private:
  static void include(Characters& characters, char32_t first, char32_t last) {
    for (char32_t each = first; each <= last && each < characters.size(); ++each) characters.set(each);
  }

  void add(Kind kind, Characters characters = {}) { glob_.parts_.push_back({kind, characters}); }

  bool skip(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  char32_t take() {
    const Character next = first_character(rest_);
    rest_.remove_prefix(next.size);
    return next.code_point.value_or(U'\uFFFD');
  }

  void read_part() {
    // Each of these leaves the pattern where a name in a path starts.
    if (is_at_name_ && skip("**/")) return add(Kind::Directories);
    is_at_name_ = true;
    if (skip("{")) {
      ++depth_;
      return add(Kind::Open);
    }
    if (depth_ > 0 && skip(",")) return add(Kind::Or);

    is_at_name_ = false;
    if (skip("*")) return add(Kind::Anything);
    if (skip("?")) return add(Kind::OneOf, Characters().set());
    if (skip("[")) return read_class();
    if (skip("}")) {
      if (depth_-- == 0) fault_ = "a `}` has no `{`";
      return add(Kind::Close);
    }
    if (skip("\\") && rest_.empty()) {
      fault_ = "nothing follows its last `\\`";
      return;
    }
    const char32_t literal = take();
    is_at_name_ = literal == '/';
    Characters only;
    include(only, literal, literal);
    add(Kind::OneOf, only);
  }

  // A `]` or a `-` stands for itself at the start, and a `-` does at the end.
  void read_class() {
    const bool is_negated = skip("!") || skip("^");
    Characters characters;
    char32_t first = 0;
    for (bool is_start = true; is_start || !skip("]"); is_start = false) {
      if (rest_.empty()) {
        fault_ = "a `[` is not closed";
        return;
      }
      const bool is_range = !is_start && rest_.size() > 1 && rest_[1] != ']' && skip("-");
      const char32_t last = take();
      if (!is_range) first = last;
      if (last < first) fault_ = "a range in it runs backwards";
      include(characters, first, last);
    }
    add(Kind::OneOf, is_negated ? ~characters : characters);
  }

  std::string_view rest_;
  Glob glob_;
  std::string fault_;
  int depth_ = 0;
  bool is_at_name_ = true;
};

std::expected<Glob, std::string> Glob::parse(std::string_view pattern) {
  return Reader(pattern).read();
}

// All ways of matching advance together, so nothing is tried twice.
bool Glob::matches(std::string_view name) const {
  Ends ends(name.size() + 1);
  ends.front() = 1;
  std::vector<Choice> choices;
  // Whether the current alternative has a part.
  bool has_part = false;
  for (const Part& part : parts_) {
    if (part.kind == Kind::Open) {
      choices.push_back({ends, Ends(ends.size()), false, std::exchange(has_part, false)});
    } else if (part.kind == Kind::Or || part.kind == Kind::Close) {
      Choice& choice = choices.back();
      if (has_part) std::ranges::transform(choice.after, ends, choice.after.begin(), std::bit_or<>());
      choice.has_alternative |= std::exchange(has_part, false);
      ends = part.kind == Kind::Close && choice.has_alternative ? choice.after : choice.before;
      if (part.kind == Kind::Or) continue;
      has_part = choice.follows_something || choice.has_alternative;
      choices.pop_back();
    } else {
      ends = part.kind == Kind::OneOf ? after_one(ends, name, part.characters)
                                      : after_many(ends, name, part.kind == Kind::Directories);
      has_part = true;
    }
  }
  return ends.back() != 0;
}

}  // namespace xo::project
