// How wasm holds each number type. One of 8 or 16 bits is an i32 in a local, extended as its sign says.
#pragma once

#include <cstdint>
#include <optional>

#include "core/types.hpp"
#include "wasm-backend/opcodes.hpp"

namespace xo::wasm {

// Nothing for a reference.
constexpr std::optional<ValueType> number_type(core::TypeId slot) {
  if (!core::is_number(slot)) return std::nullopt;
  const NumberFormat& format = core::format_of(slot);
  if (format.is_float) return format.bits == 64 ? ValueType::F64 : ValueType::F32;
  return format.bits == 64 ? ValueType::I64 : ValueType::I32;
}

// Whether it takes less room in a cell than in a local.
constexpr bool is_packed(core::TypeId slot) {
  return core::is_number(slot) && core::format_of(slot).bits < 32;
}

// The instruction that reads a slot: `whole`, unless it is packed.
constexpr Opcode unpacking(core::TypeId slot, Opcode whole, Opcode with_sign, Opcode without_sign) {
  if (!is_packed(slot)) return whole;
  return core::format_of(slot).is_signed ? with_sign : without_sign;
}

}  // namespace xo::wasm
