// The operands of MIR, and the table of constants.
#pragma once

#include <cstdint>

#include "base/id.hpp"
#include "base/id_index.hpp"
#include "base/small_vector.hpp"
#include "core/types.hpp"

namespace xo::mir {

using core::FunctionId;
using core::TypeId;
using core::TypeKind;
using core::TypeList;
using LocalId = Id<struct LocalTag>;
using ConstantId = Id<struct ConstantTag>;
using DataId = Id<struct DataTag>;

// A local of the function, or a constant of the program. The default is neither, and tests as false.
class Value {
 public:
  constexpr Value() = default;
  constexpr Value(LocalId local) : bits_(local.index) {}
  constexpr Value(ConstantId constant) : bits_(constant.index | constant_flag) {}

  constexpr explicit operator bool() const { return bits_ != UINT32_MAX; }
  constexpr bool is_local() const { return bits_ < constant_flag; }
  constexpr bool is_constant() const { return *this && !is_local(); }
  constexpr LocalId local() const { return LocalId(bits_); }
  constexpr ConstantId constant() const { return ConstantId(bits_ & ~constant_flag); }
  constexpr uint32_t bits() const { return bits_; }
  friend constexpr auto operator<=>(Value, Value) = default;

 private:
  static constexpr uint32_t constant_flag = uint32_t{1} << 31;
  uint32_t bits_ = UINT32_MAX;
};

using ValueList = SmallVector<Value>;

struct Constant {
  TypeId type;
  // By type: an integer, the bits of a Float, the symbol of a Buffer's bytes, the length of Slots, or a variant.
  int64_t value = 0;
  // Constants made before this one.
  ValueList fields;
  // A placeholder that is never looked at, and that counts as nothing.
  bool is_blank = false;
  // For the address of static data, to which `value` is added.
  DataId data;

  // Its one field is the runtime's Integer. Its value is the key of no Switch.
  bool is_large_int() const { return type == core::int_type && !fields.empty(); }
  bool operator==(const Constant&) const = default;
};

// Interned, so equal constants are equal values.
class Constants {
 public:
  Value intern(Constant constant);
  Value number(int64_t value, TypeId type) { return intern({type, value}); }
  Value blank(TypeId type) { return intern({.type = type, .is_blank = true}); }
  const Constant& operator[](Value value) const { return constants_[value.constant().index]; }
  size_t size() const { return constants_.size(); }

 private:
  StableVector<Constant> constants_;
  IdIndex<ConstantId> by_hash_;
};

}  // namespace xo::mir
