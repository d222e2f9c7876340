#include "project/foreign_source.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <vector>

#include "project/script_tokens.hpp"

namespace xo::project {
namespace {

using Words = std::span<const std::string_view>;

// Text that is one word whatever it holds, or with `is_comment` none.
struct Quotation {
  std::string_view open;
  std::string_view close;
  bool is_comment = false;
  bool has_escapes = true;
};

constexpr std::array erlang_quotations = std::to_array<Quotation>({
    {"%", "\n", true, false},
    {R"(""")", R"(""")", false, false},
    {"\"", "\""},
    {"'", "'"},
});

bool is_word_part(char each) {
  return each == '_' || each == '@' || (each >= '0' && each <= '9') || ((each | ' ') >= 'a' && (each | ' ') <= 'z');
}

size_t quoted_size(std::string_view text, const Quotation& quotation) {
  size_t end = quotation.open.size();
  while (end < text.size() && !text.substr(end).starts_with(quotation.close))
    end += quotation.has_escapes && text[end] == '\\' ? 2 : 1;
  return end + quotation.close.size();
}

// Names, quotations and single characters. `$` takes the next character with it.
std::vector<std::string_view> erlang_words(std::string_view text) {
  std::vector<std::string_view> words;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (!text.empty()) {
    size_t size = std::max<size_t>(1, std::ranges::find_if_not(text, is_word_part) - text.begin());
    bool is_blank = static_cast<unsigned char>(text.front()) <= ' ';
    for (const Quotation& quotation : erlang_quotations) {
      if (!text.starts_with(quotation.open)) continue;
      size = quoted_size(text, quotation);
      is_blank = quotation.is_comment;
      break;
    }
    if (text.starts_with('$')) size = text.starts_with("$\\") ? 3 : 2;
    if (!is_blank) words.push_back(text.substr(0, size));
    text.remove_prefix(std::min(size, text.size()));
  }
  return words;
}

// A literal keeps its quotes, so that it is taken for no name.
std::vector<std::string_view> javascript_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (const ScriptToken& token : tokenise_script(text).tokens)
    words.push_back(text.substr(token.span.begin, token.span.end - token.span.begin));
  return words;
}

// Takes these words from the front, if they are there.
bool take(Words& words, std::initializer_list<std::string_view> expected) {
  if (words.size() < expected.size() || !std::ranges::equal(words.first(expected.size()), expected)) return false;
  words = words.subspan(expected.size());
  return true;
}

std::string_view word_at(Words words, size_t index) {
  return index < words.size() ? words[index] : std::string_view();
}

bool is_identity_function(Words words) {
  const std::string_view parameter = word_at(words, 1);
  if (!take(words, {"(", parameter, ")", "{"})) return false;
  const Words body = words;
  if (!take(words, {"return", parameter})) return false;
  take(words, {";"});
  // A line break after `return` would end the statement.
  return take(words, {"}"}) && !std::string_view(body[0].begin(), body[1].begin()).contains('\n');
}

bool is_identity_arrow(Words words) {
  constexpr std::array<std::string_view, 7> ends{"", ";", "export", "import", "const", "let", "function"};
  const std::string_view parameter = word_at(words, word_at(words, 0) == "(" ? 1 : 0);
  return (take(words, {"(", parameter, ")"}) || take(words, {parameter})) && take(words, {"=", ">", parameter}) &&
         std::ranges::contains(ends, word_at(words, 0));
}

// A name is an identity only if all that is said of it agrees.
using Verdicts = std::map<std::string_view, bool>;

void judge(Verdicts& verdicts, std::string_view name, bool is_identity) {
  verdicts.try_emplace(name, true).first->second &= is_identity;
}

Identities identities_among(const Verdicts& verdicts) {
  Identities names;
  for (const auto& [name, is_identity] : verdicts) {
    if (is_identity) names.emplace_back(name);
  }
  return names;
}

}  // namespace

Identities erlang_identities(std::string_view source) {
  const std::vector<std::string_view> words = erlang_words(source);
  Verdicts verdicts;
  for (const auto part : std::views::split(words, std::string_view("."))) {
    Words form(part);
    const std::string_view name = word_at(form, 0);
    if (!take(form, {name, "("})) continue;
    const std::string_view parameter = word_at(form, 0);
    if (parameter == ")" || word_at(form, 1) == ",") continue;
    const bool is_variable =
        !parameter.empty() && ((parameter[0] >= 'A' && parameter[0] <= 'Z') || parameter[0] == '_');
    // Under `-ifdef` there can be several.
    judge(verdicts, name, is_variable && take(form, {parameter, ")", "-", ">", parameter}) && form.empty());
  }
  return identities_among(verdicts);
}

std::vector<std::string_view> erlang_functions_without_parameters(std::string_view source) {
  const std::vector<std::string_view> words = erlang_words(source);
  std::vector<std::string_view> names;
  for (const auto part : std::views::split(words, std::string_view("."))) {
    Words form(part);
    const std::string_view name = word_at(form, 0);
    if (take(form, {name, "(", ")", "-", ">"})) names.push_back(name);
  }
  return names;
}

bool application_needs_start(std::string_view specification) {
  const std::vector<std::string_view> words = erlang_words(specification);
  for (Words rest = words; !rest.empty(); rest = rest.subspan(1)) {
    if (take(rest, {"{", "mod", ",", "{"}) || take(rest, {"{", "env", ",", "[", "{"})) return true;
  }
  return false;
}

Identities javascript_identities(std::string_view source) {
  const std::vector<std::string_view> words = javascript_words(source);
  Verdicts verdicts;
  std::set<std::string_view> constants;
  for (Words rest = words; !rest.empty();) {
    const std::string_view first = rest.front();
    const std::string_view exported = word_at(rest, 2);
    if (take(rest, {"export", "function", exported})) {
      judge(verdicts, exported, is_identity_function(rest));
    } else if (take(rest, {"export", "const", exported, "="})) {
      judge(verdicts, exported, is_identity_arrow(rest));
      constants.insert(exported);
    } else {
      // A declared function can be replaced.
      if (word_at(rest, 1) == "=" && !constants.contains(first)) judge(verdicts, first, false);
      rest = rest.subspan(1);
    }
  }
  return identities_among(verdicts);
}

}  // namespace xo::project
