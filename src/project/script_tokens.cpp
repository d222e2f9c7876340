#include "project/script_tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "base/text.hpp"

namespace xo::project {
namespace {

// A slash after one of these starts a regular expression, and after any other word it divides.
constexpr auto words_before_values =
    std::to_array<std::string_view>({"await", "case", "default", "delete", "do", "else", "in", "instanceof", "new",
                                     "of", "return", "throw", "typeof", "void", "yield"});
constexpr auto words_before_conditions = std::to_array<std::string_view>({"for", "if", "while", "with"});

bool is_script_word_part(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || letter == '$' || letter == '#' || byte >= 0x80;
}

class ScriptLexer {
 public:
  explicit ScriptLexer(std::string_view code) : code_(code) {}

  ScriptTokens run() && {
    if (code_.starts_with("#!")) skip_to("\n");
    while (at_ < code_.size()) step();
    if (!open_.empty()) fail(tokens_[open_.back()].span.begin, "this bracket is never closed");
    for (const uint32_t opening : open_) tokens_[opening].partner = tokens_.size();
    return {std::move(tokens_), std::move(fault_)};
  }

 private:
  using Kind = ScriptToken::Kind;

  void step() {
    const std::string_view rest = code_.substr(at_);
    const char first = rest[0];
    if (std::isspace(static_cast<unsigned char>(first)) != 0) {
      ++at_;
    } else if (rest.starts_with("//")) {
      skip_to("\n");
    } else if (rest.starts_with("/*")) {
      const size_t start = std::exchange(at_, at_ + 2);
      if (!skip_to("*/")) fail(start, "this comment is never closed");
    } else if (first == '"' || first == '\'') {
      read_string();
    } else if (first == '`') {
      read_template(true);
    } else if (is_script_word_part(first)) {
      add(Kind::Word, std::ranges::find_if_not(rest, is_script_word_part) - rest.begin());
    } else if (const size_t size = first == '/' && expects_value() ? pattern_size(rest) : 0) {
      add(Kind::Other, size);
    } else {
      read_mark(rest);
    }
  }

  bool skip_to(std::string_view end) {
    const size_t found = code_.find(end, at_);
    at_ = found == std::string_view::npos ? code_.size() : found + end.size();
    return found != std::string_view::npos;
  }

  ScriptToken& add(Kind kind, size_t size) {
    const auto begin = static_cast<uint32_t>(std::exchange(at_, at_ + size));
    return tokens_.emplace_back(kind, code_.substr(begin, size), Span{begin, static_cast<uint32_t>(at_)},
                                static_cast<uint32_t>(open_.size()));
  }

  void fail(size_t offset, std::string message) {
    const auto begin = static_cast<uint32_t>(offset);
    if (!fault_) fault_ = {{begin, begin + 1}, std::move(message)};
  }

  void read_string() {
    for (size_t end = at_ + 1; end < code_.size() && code_[end] != '\n'; end += code_[end] == '\\' ? 2 : 1) {
      if (code_[end] != code_[at_]) continue;
      ScriptToken& token = add(Kind::String, end + 1 - at_);
      token.text = token.text.substr(1, token.text.size() - 2);
      return;
    }
    fail(at_, "this string is never closed");
    add(Kind::Other, 1);
  }

  // From the backquote that starts a template, or from the brace that ends one of its substitutions.
  void read_template(bool is_start) {
    for (size_t end = at_ + 1; end < code_.size(); end += code_[end] == '\\' ? 2 : 1) {
      const bool is_last = code_[end] == '`';
      if (!is_last && !code_.substr(end).starts_with("${")) continue;
      const std::string_view text = code_.substr(at_ + 1, end - at_ - 1);
      const Kind opening = is_last ? Kind::String : Kind::Template;
      add(is_start ? opening : Kind::Other, end + 1 - at_).text = text;
      if (!is_last) {
        substitutions_.push_back(tokens_.size());
        open();
      }
      return;
    }
    fail(at_, "this template is never closed");
    at_ = code_.size();
  }

  void read_mark(std::string_view rest) {
    if (std::string_view("([{").contains(rest[0])) return open();
    if (std::string_view(")]}").contains(rest[0])) return close(rest[0]);
    const size_t doubled = rest.starts_with("++") || rest.starts_with("--") ? 2 : 1;
    add(Kind::Mark, rest.starts_with("...") ? 3 : doubled);
  }

  void open() {
    add(Kind::Mark, 1);
    open_.push_back(tokens_.size() - 1);
  }

  void close(char mark) {
    const char wanted = "([{"[std::string_view(")]}").find(mark)];
    if (open_.empty() || tokens_[open_.back()].text[0] != wanted) {
      fail(at_, concat("this `", mark, "` closes no `", wanted, '`'));
      add(Kind::Other, 1);
      return;
    }
    const uint32_t opening = open_.back();
    open_.pop_back();
    tokens_[opening].partner = tokens_.size();
    add(Kind::Mark, 1).partner = opening;
    if (substitutions_.empty() || substitutions_.back() != opening) return;
    substitutions_.pop_back();
    --at_;
    read_template(false);
  }

  bool is_keyword(size_t index, const auto& words) const {
    return tokens_[index].kind == Kind::Word && std::ranges::contains(words, tokens_[index].text) &&
           (index == 0 || !tokens_[index - 1].is("."));
  }

  bool expects_value() const {
    if (tokens_.empty()) return true;
    const ScriptToken& last = tokens_.back();
    if (last.is(")")) return last.partner > 0 && is_keyword(last.partner - 1, words_before_conditions);
    if (last.kind == Kind::Mark) return !last.is("]") && !last.is("++") && !last.is("--");
    return is_keyword(tokens_.size() - 1, words_before_values);
  }

  // Zero if no regular expression ends on this line.
  static size_t pattern_size(std::string_view rest) {
    bool is_in_class = false;
    for (size_t end = 1; end < rest.size() && rest[end] != '\n'; end += rest[end] == '\\' ? 2 : 1) {
      if (rest[end] == '/' && !is_in_class) return end + 1;
      if (rest[end] == '[' || rest[end] == ']') is_in_class = rest[end] == '[';
    }
    return 0;
  }

  std::string_view code_;
  size_t at_ = 0;
  std::vector<ScriptToken> tokens_;
  std::optional<ScriptFault> fault_;
  // The brackets that are open, and those of them that start a template's substitution.
  std::vector<uint32_t> open_;
  std::vector<uint32_t> substitutions_;
};

}  // namespace

ScriptTokens tokenise_script(std::string_view code) {
  return ScriptLexer(code).run();
}

}  // namespace xo::project
