// Gives each thing a name of its own, as near to the one in the source as the language allows.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace xo::source {

class Names {
 public:
  // `reserved` has words with spaces between them. A name that is taken gets the separator and a number.
  Names(std::string_view reserved, char separator);
  // One that hides none of the outer one's names, which must not gain any meanwhile.
  static Names within(const Names& outer) { return Names(&outer); }

  // What is no letter, digit, underscore or separator becomes an underscore.
  std::string take(std::string_view wanted);
  bool has(std::string_view name) const { return uses_.contains(name) || (outer_ != nullptr && outer_->has(name)); }

 private:
  explicit Names(const Names* outer) : outer_(outer), separator_(outer->separator_) {}

  const Names* outer_ = nullptr;
  char separator_;
  // With the last number that was added to each.
  std::map<std::string, unsigned, std::less<>> uses_;
};

// Of a function of Core, such as `gleam/list.map'2/1`: `gleam/list`, `map'2/1`, and `gleam/list.map`.
std::string_view module_part(std::string_view name);
std::string_view own_part(std::string_view name);
std::string_view without_instance(std::string_view name);

// For a file that has every module: `list_map`. It starts with a lower-case letter.
std::string flattened(std::string_view name, std::string_view between = "_");

std::string snake_case(std::string_view name);
std::string camel_case(std::string_view name);
std::string upper_case(std::string_view name);

}  // namespace xo::source
