// What a name stands for, in terms that outlast checking a module again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "query/mentions.hpp"

namespace xo::query {

struct Identity {
  enum class Sort : uint8_t { Variable, Value, Type, Module };

  // Of the file that declares it.
  std::string path;
  Sort sort = Sort::Value;
  std::string name;
  // Where a variable is bound.
  uint32_t offset = 0;
  // Set for a field of the type, or a label of the function.
  std::string label;

  bool operator==(const Identity&) const = default;
  const std::string& spelling() const { return label.empty() ? name : label; }
};

// None for what has no declaration. The method of an `impl` is its trait's, and the part of a polyfill its module's.
std::optional<Identity> identity_of(const Analysis& analysis, const Mention& mention);

// In the order of the source, with those under an alias.
std::vector<Mention> mentions_of(const Analysis& analysis, const Identity& identity);

// Whether the mention is the name in a declaration, or the first pattern that binds a variable.
bool is_declaration(const Analysis& analysis, const Mention& mention);

}  // namespace xo::query
