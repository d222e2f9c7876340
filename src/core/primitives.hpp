#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace xo::core {

enum class Primitive : uint8_t {
#define XO_PRIMITIVE(name, text, effect) name,
#include "core/primitives.def"
};

// What an optimiser may do with an operation.
enum class Effect : uint8_t {
  // Remove it if unused, and share it with an equal one.
  None,
  // Remove it if unused. It reads or creates something mutable.
  Reads,
  // Share it with an equal one before it.
  Fails,
  Writes,
};

std::string_view name_of(Primitive primitive);
Effect effect_of(Primitive primitive);
std::optional<Primitive> primitive_named(std::string_view name);

}  // namespace xo::core
