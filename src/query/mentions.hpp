// The names and literals of a module, each with what it stands for.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "query/entity.hpp"

namespace xo::query {

// The shorthand `label:` is two of them, with one span.
struct Mention {
  Span span;
  Entity entity;
  check::TypeId type;
  // Set if this is a label of the entity, which is a function.
  Symbol label;
};

std::vector<Mention> find_mentions(const Analysis& analysis, const std::function<bool(Span)>& is_wanted);
// The narrowest.
std::optional<Mention> mention_at_cursor(const Analysis& analysis);

}  // namespace xo::query
