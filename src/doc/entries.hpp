// What there is to say of each public declaration of a module.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "query/analysis.hpp"

namespace xo::doc {

struct Entry {
  // In the order of a page.
  enum class Section : uint8_t { Types, Traits, Effects, Constants, Functions };

  Section section = Section::Functions;
  std::string name;
  // Formatted source, without bodies.
  std::string declaration;
  // Markdown.
  std::string documentation;
  std::optional<std::string> deprecation;
  // Constructors, methods and operations.
  std::vector<Entry> parts;
};

// By section, and then in the order of the source.
std::vector<Entry> entries_of(const query::Analysis& analysis);

}  // namespace xo::doc
