#include "core/primitives.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace xo::core {
namespace {

struct PrimitiveInfo {
  std::string_view name;
  Effect effect;
};

constexpr std::array primitive_table{
#define XO_PRIMITIVE(name, text, effect) PrimitiveInfo{text, Effect::effect},
#include "core/primitives.def"
};

}  // namespace

std::string_view name_of(Primitive primitive) {
  return primitive_table[std::to_underlying(primitive)].name;
}

Effect effect_of(Primitive primitive) {
  return primitive_table[std::to_underlying(primitive)].effect;
}

std::optional<Primitive> primitive_named(std::string_view name) {
  const auto found = std::ranges::find(primitive_table, name, &PrimitiveInfo::name);
  if (found == primitive_table.end()) return std::nullopt;
  return static_cast<Primitive>(found - primitive_table.begin());
}

}  // namespace xo::core
