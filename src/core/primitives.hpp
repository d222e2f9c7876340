#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace xo::core {

enum class Primitive : uint8_t {
#define XO_PRIMITIVE(name, ...) name,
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

// What gives a primitive its meaning. No later stage sees it.
enum class Stage : uint8_t {
  // The making of Core.
  Lowering,
  Instances,
  Closures,
  // The building of MIR, or of bytecode.
  Graphs,
  // The virtual machine. The runtime calls these only if `is_interpreted`.
  Interpreter,
  // The pass that gives each Int its form, and the virtual machine.
  Integers,
  // The passes that unwind failures and suspensions, and the virtual machine.
  Unwinding,
  // The lowering of cells, where references are counted. Elsewhere it is left to the back end.
  Cells,
  Machine,
};

// The type of an operand or a result. An owned one passes on a reference, where the others only lend theirs.
enum class Operand : uint8_t {
  Nil,
  Bool,
  Word,
  Float,
  String,
  Buffer,
  OwnedBuffer,
  // Each of these is one type throughout a signature.
  Integer,
  Real,
  Same,
  Row,
  OwnedRow,
  // A function without parameters.
  Thunk,
  // Of the row, or what the function gives.
  Element,
  OwnedElement,
  // Each of these may differ from the last. A place is a Word or an Address.
  Place,
  Number,
  Any,
};

struct PrimitiveInfo {
  std::string_view name;
  Effect effect;
  Stage stage;
  std::array<Operand, 5> operands;
  uint8_t operand_count;
  Operand result;
};

const PrimitiveInfo& info_of(Primitive primitive);
inline std::string_view name_of(Primitive primitive) {
  return info_of(primitive).name;
}
inline Effect effect_of(Primitive primitive) {
  return info_of(primitive).effect;
}
std::optional<Primitive> primitive_named(std::string_view name);

constexpr bool is_owned(Operand operand) {
  return operand == Operand::OwnedBuffer || operand == Operand::OwnedRow || operand == Operand::OwnedElement;
}

}  // namespace xo::core
