// What instructions.def says of each opcode, as data.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace xo::bytecode {

enum class Opcode : uint8_t {
#define XO_OPCODE(name) name,
#include "bytecode/instructions.def"
};

// A target is a distance from the end of the operand.
enum class Operand : uint8_t { Small, Reason, Index, Routine, Import, Number, Bits, Target, FarTarget };

constexpr bool is_target(Operand operand) {
  return operand == Operand::Target || operand == Operand::FarTarget;
}

constexpr bool is_signed(Operand operand) {
  return operand >= Operand::Number;
}

// In bytes, least significant first.
constexpr size_t size_of(Operand operand, bool is_wide) {
  using enum Operand;
  if (operand == Bits) return 8;
  if (is_wide || operand == Number || operand == FarTarget) return 4;
  return operand == Small || operand == Reason ? 1 : 2;
}

template <typename Item, size_t Capacity>
struct ShortList {
  std::array<Item, Capacity> items{};
  size_t size = 0;

  constexpr ShortList(std::initializer_list<Item> given) {
    for (Item item : given) items[size++] = item;
  }
  constexpr std::span<const Item> all() const { return std::span(items).first(size); }
};

inline constexpr size_t most_operands = 3;

struct Form {
  std::string_view name;
  // None for a combined or short form, which has those of its parts.
  ShortList<Operand, most_operands> operands;
  ShortList<Opcode, 6> parts;
  std::optional<int64_t> implied;

  constexpr bool implies(size_t part, size_t operand) const {
    return implied && part + 1 == parts.size && operand == 0;
  }
};

inline constexpr std::array forms = [] {
  using enum Operand;
  using enum Opcode;
  return std::to_array<Form>({
#define XO_INSTRUCTION(name, ...) {#name, {__VA_ARGS__}, {name}},
#define XO_COMBINED(name, ...) {#name, {}, {__VA_ARGS__}},
#define XO_SHORT(name, operand, ...) {#name, {}, {__VA_ARGS__}, operand},
#include "bytecode/instructions.def"
  });
}();

static_assert(forms.size() <= UINT8_MAX + 1);

constexpr const Form& form_of(Opcode opcode) {
  return forms[std::to_underlying(opcode)];
}

}  // namespace xo::bytecode
