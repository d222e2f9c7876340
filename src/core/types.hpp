// The types of Core and MIR. They are interned, so equal types have equal ids.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "base/id.hpp"
#include "base/id_index.hpp"
#include "base/number_formats.hpp"
#include "base/small_vector.hpp"

namespace xo::core {

using TypeId = Id<struct TypeTag>;
using DefinitionId = Id<struct DefinitionTag>;
using FunctionId = Id<struct FunctionTag>;
using TypeList = SmallVector<TypeId>;

enum class TypeKind : uint8_t {
  // A type variable. None is left after monomorphisation.
  Parameter,
  Int,
  Float,
  // `I8` to `U64`, `F32`, `Word` and `Address`. Core computes with none but a Word: Narrow makes the others, and Widen
  // reads them.
  Sized,
  Buffer,
  // With `cell_identity`, a cell: it has one slot, which is always filled.
  Slots,
  // A reference to a value of the host's, in WasmGC.
  External,
  // In MIR: the unfilled field of a cell, and a dead cell that waits to be reused.
  Hole,
  Token,
  // These three have variants.
  Data,
  Tuple,
  Function,
};

inline constexpr uint32_t cell_identity = 1;

// A type without its arguments: its kind, its identity, and how many it takes.
using TypeConstructor = std::tuple<TypeKind, uint32_t, size_t>;

struct Type {
  TypeKind kind;
  // The definition of a Data type, the format of a Sized one, or the number of a Parameter.
  uint32_t identity = 0;
  // A function's are its parameters and then its result.
  TypeList arguments;
  bool is_generic = false;
  uint32_t depth = 1;

  TypeConstructor constructor() const { return {kind, identity, arguments.size()}; }
};

// A constructor. The variants of a function type are the program's closures of that type: the fields are what one
// captures, and `code` takes them before its own parameters.
struct Variant {
  std::string name;
  TypeList fields;
  FunctionId code;
  // From MIR on, for a closure that the program makes: a function that takes the closure itself first.
  FunctionId entry;
  // Of a custom type's fields. Empty for one that has none.
  std::vector<std::string> labels;
  // Unless it is 0, closures that share it are copies of one function of the source. It is below 0 for one that is
  // mentioned by its name.
  int64_t identity = 0;
};

struct Definition {
  std::string name;
  TypeList parameters;
  std::vector<Variant> variants;
  // Whether a value can hold another of its type, other than through a list, a closure or slots.
  bool is_recursive = false;
  // `gleam` for the prelude.
  std::string module;
  bool is_opaque = false;
  bool is_built_in = false;
  // Whether it crosses to a host as an external type does, though it has a variant.
  bool is_host_object = false;
  bool is_boxed = false;
};

// The prelude's definitions, numbered as the checker numbers them.
inline constexpr DefinitionId string_definition{2}, bit_array_definition{3}, codepoint_definition{4},
    bool_definition{5}, nil_definition{6}, list_definition{7};
inline constexpr uint32_t false_variant = 0, true_variant = 1, empty_variant = 0, cons_variant = 1;

// Every table starts with these.
inline constexpr TypeId int_type{0}, float_type{1}, i8_type{2}, i16_type{3}, i32_type{4}, i64_type{5}, u8_type{6},
    u16_type{7}, u32_type{8}, u64_type{9}, f32_type{10}, word_type{11}, address_type{12}, buffer_type{13},
    string_type{14}, bit_array_type{15}, codepoint_type{16}, bool_type{17}, nil_type{18};

constexpr bool is_number(TypeId type) {
  return type.index < number_formats.size();
}
constexpr bool is_sized(TypeId type) {
  return is_number(type) && type.index >= first_sized_format;
}
constexpr const NumberFormat& format_of(TypeId number) {
  return number_formats[number.index];
}
constexpr bool is_floating(TypeId type) {
  return type == float_type || type == f32_type;
}
// What Widen makes of a number. A constant is held as that Word, or as the bits of that Float.
constexpr TypeId widened(TypeId number) {
  return is_floating(number) ? float_type : word_type;
}
// What Narrow makes of such a constant.
int64_t narrowed(int64_t value, TypeId sized);

// The bits of a constant F32, which is held as a Float.
uint32_t single_precision(int64_t bits);

// What some parameters stand for. It also remembers the results for whole types, so shared parts are visited once.
using Substitution = std::unordered_map<TypeId, TypeId>;

class Types {
 public:
  Types();

  TypeId intern(TypeKind kind, TypeList arguments, uint32_t identity = 0);
  TypeId function(TypeList parameters, TypeId result);
  const Type& operator[](TypeId type) const { return types_[type.index]; }
  size_t size() const { return types_.size(); }

  // Adds definitions that no earlier one mentions, and sets their `is_recursive`.
  void define(std::vector<Definition> added);
  const Definition& definition(TypeId data_type) const {
    return definitions_[DefinitionId((*this)[data_type].identity)];
  }
  const StableTable<DefinitionId, Definition>& definitions() const { return definitions_; }
  bool is_list(TypeId type) const;
  bool is_cell(TypeId type) const {
    return (*this)[type].kind == TypeKind::Slots && (*this)[type].identity == cell_identity;
  }
  bool is_recursive(TypeId type) const { return (*this)[type].kind == TypeKind::Data && definition(type).is_recursive; }

  // With the type's arguments filled in. Worked out on demand, because a type's fields may have ever larger types.
  std::vector<Variant>& variants(TypeId type);
  bool has_variants(TypeId type) const { return (*this)[type].kind >= TypeKind::Data; }
  // Whether it is a Data or Tuple type none of whose variants has a field.
  bool is_enumeration(TypeId type);

  // For the pass that changes how Ints are represented. The type can no longer be interned afterwards.
  TypeList& represented_arguments(TypeId type) { return types_[type.index].arguments; }

  // Learns what the parameters in `generic` stand for in `concrete`.
  void match(TypeId generic, TypeId concrete, Substitution& substitution) const;
  // A parameter that the substitution does not fix becomes `unfixed`, or stays if that is none.
  TypeId substitute(TypeId type, Substitution& substitution, TypeId unfixed = nil_type);

  // From now on, `substitute` puts one type for these parameters of definitions. See instances/uniform.hpp.
  void make_uniform(std::set<TypeId> parameters, TypeId representation);
  bool has_uniform() const { return !uniform_.empty(); }
  bool is_uniform(TypeId parameter) const { return uniform_.contains(parameter); }

  // In Gleam's syntax, cut short if it is very long.
  std::string show(TypeId type) const;

 private:
  void show(TypeId type, std::string& out) const;

  StableVector<Type> types_;
  IdIndex<TypeId> by_hash_;
  StableTable<DefinitionId, Definition> definitions_;
  std::set<TypeId> uniform_;
  TypeId uniform_type_;
  // Parallel to `types_`.
  StableVector<std::optional<std::vector<Variant>>> variants_;
};

}  // namespace xo::core
