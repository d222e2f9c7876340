#include "syntax/habits.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace xo::syntax {
namespace {

struct Habit {
  std::string_view text;
  std::string_view hint;
  // Set if the hint is for `.gleam` only, because `.xo` has this form.
  std::string_view xo_form;
};

constexpr std::string_view conflict_hint = "this looks like a merge conflict that is still to be resolved";
constexpr std::string_view update_hint = "there are no operators that update a variable; write the operation in full";
constexpr std::string_view string_hint = "strings are written in straight double quotes: \"text\"";

// The first match wins.
constexpr auto habits = std::to_array<Habit>({
    {"<<<<<<<", conflict_hint},
    {"=======", conflict_hint},
    {">>>>>>>", conflict_hint},
    {"===", "`==` compares any two values of one type"},
    {"!==", "`!=` compares any two values of one type"},
    {"=>", "the arrow is written `->`"},
    // An empty hint keeps a real operator from matching a later row.
    {"==", ""},
    {"=", "`==` compares two values, and `let name = value` binds a name"},
    {"+=", update_hint, "`+=`"},
    {"-=", update_hint, "`-=`"},
    {"*=", update_hint, "`*=`"},
    {"/=", update_hint, "`/=`"},
    {"%=", update_hint, "`%=`"},
    {"++", "`<>` joins strings, `list.append` joins lists, and `n + 1` adds one"},
    {"**", "`int.power` and `float.power` raise a number to a power"},
    {"^", "see `int.power` for powers, and `int.bitwise_exclusive_or` for bits"},
    {"&&", ""},
    {"&", "`&&` is the logical and; `int.bitwise_and` works on bits"},
    {"||", ""},
    {"|>", ""},
    {"|", "`||` is the logical or, `|>` is the pipe, and `[first, ..rest]` puts an item before a list"},
    {"/*", "a comment starts with `//` and goes to the end of its line"},
    {"#!", "a `.gleam` file cannot start with `#!`", "`#!` lines"},
    {"#", "a tuple is written `#(a, b)`, and a comment starts with `//`"},
    {"::", "write `module.name` for a name in a module, and `[first, ..rest]` to put an item before a list"},
    {":=", "`let name = value` binds a name"},
    {";", "remove it: nothing is needed between statements"},
    {"?", "use `result.try` to pass on an error, and `case` to choose between values", "the `?` operator"},
    {"'", string_hint},
    {"`", string_hint},
    {"\u2018", string_hint},
    {"\u2019", string_hint},
    {"\u201C", string_hint},
    {"\u201D", string_hint},
    {"\\", "an anonymous function is written `fn(x) { ... }`, and a line needs no mark to go on"},
});

struct Lookalike {
  std::u32string_view characters;
  char ascii;
};

constexpr auto lookalikes = std::to_array<Lookalike>({
    {U"\u00A0\u2002\u2003\u2009\u202F\u3000", ' '},
    {U"\u2010\u2011\u2013\u2014\u2212", '-'},
    {U"\u201A\u3001", ','},
    {U"\u3002", '.'},
    {U"\u00D7\u2217", '*'},
    {U"\u00F7\u2044\u2215", '/'},
    {U"\u0430", 'a'},
    {U"\u0441", 'c'},
    {U"\u0435", 'e'},
    {U"\u03BF\u043E", 'o'},
    {U"\u0440", 'p'},
    {U"\u0445", 'x'},
});

std::string character_hint(char32_t code_point) {
  if (code_point < 0x80) return "";
  if (std::u32string_view(U"\u200B\u200C\u200D\u2060\uFEFF").contains(code_point)) {
    return "this character is invisible; delete it";
  }
  auto looks_like = [](char ascii) { return concat("it looks like `", ascii, "` but is not; type that instead"); };
  // The full-width forms are a copy of ASCII.
  if (code_point >= 0xFF01 && code_point <= 0xFF5E) return looks_like(static_cast<char>(code_point - 0xFF01 + '!'));
  for (const Lookalike& lookalike : lookalikes) {
    if (lookalike.characters.contains(code_point)) return looks_like(lookalike.ascii);
  }
  return "outside strings and comments, only ASCII characters are allowed";
}

}  // namespace

std::string habit_hint(std::string_view rest, ast::Dialect dialect) {
  if (rest.empty()) return "";
  for (const Habit& habit : habits) {
    if (!rest.starts_with(habit.text)) continue;
    if (habit.xo_form.empty()) return std::string(habit.hint);
    if (dialect == ast::Dialect::Gleam) return concat(habit.hint, "; ", xo_has(habit.xo_form));
  }
  return character_hint(first_character(rest).code_point.value_or(0));
}

std::string declaration_hint(std::string_view word) {
  auto is_one_of = [word](std::initializer_list<std::string_view> words) { return std::ranges::contains(words, word); };
  if (is_one_of({"def", "fun", "func", "function"})) return "a function starts with `fn`";
  if (is_one_of({"class", "data", "enum", "interface", "record", "struct"})) return "a type starts with `type`";
  if (is_one_of({"export", "public"})) return "`pub` makes a declaration public";
  if (is_one_of({"from", "include", "open", "require", "use"})) return "a module is imported like `import gleam/list`";
  if (is_one_of({"trait", "impl", "effect"})) return xo_has("traits and effects");
  if (is_one_of({"let", "val", "var"})) return concat("use `const` outside a function; ", xo_has("module variables"));
  if (word == "external") return R"(write `@external(target, "module", "function")` above a `fn`)";
  constexpr std::array<std::string_view, 5> keywords{"const", "fn", "import", "pub", "type"};
  if (auto keyword = closest(word, keywords)) return concat("did you mean `", *keyword, "`?");
  return "";
}

std::string xo_has(std::string_view form) {
  return concat("an `.xo` file can have ", form);
}

}  // namespace xo::syntax
