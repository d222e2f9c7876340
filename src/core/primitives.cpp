#include "core/primitives.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace xo::core {
namespace {

constexpr PrimitiveInfo describe_primitive(std::string_view name, Effect effect, Stage stage,
                                           std::initializer_list<Operand> operands, Operand result) {
  PrimitiveInfo info{name, effect, stage, {}, static_cast<uint8_t>(operands.size()), result};
  std::ranges::copy(operands, info.operands.begin());
  return info;
}

constexpr auto primitive_table = [] {
  using enum Operand;
  return std::array{
#define XO_LIST(...) {__VA_ARGS__}
#define XO_PRIMITIVE(name, text, effect, stage, operands, result) \
  describe_primitive(text, Effect::effect, Stage::stage, XO_LIST operands, result),
#include "core/primitives.def"
#undef XO_LIST
  };
}();

}  // namespace

const PrimitiveInfo& info_of(Primitive primitive) {
  return primitive_table[std::to_underlying(primitive)];
}

std::optional<Primitive> primitive_named(std::string_view name) {
  const auto found = std::ranges::find(primitive_table, name, &PrimitiveInfo::name);
  if (found == primitive_table.end()) return std::nullopt;
  return static_cast<Primitive>(found - primitive_table.begin());
}

}  // namespace xo::core
