// A `Reflected`, and so a `Dynamic`, is a box: a cell that holds one value, and whose tag is the id of its type.
//
// To Core it is a closure that captures the value, with one variant for each type and that type's view as its code. So
// every back end has it already, and a program keeps the views only of the types that it still boxes when optimised.
#pragma once

#include <optional>

#include "core/ir.hpp"

namespace xo::core {

TypeId reflected_type(Program& program);
TypeId box_type(Program& program);

// The variant of the box for values of a type.
uint32_t type_id(Program& program, TypeId type);

// A value of another type that is cast to a function is captured by an *adapter*, which casts at each call.
inline constexpr int64_t adapter_identity = INT64_MAX;
// Its variant, if the type is a function's that has one.
std::optional<uint32_t> adapter_of(Types& types, TypeId type);

// Whether it is the type of Erlang's values.
bool is_term_type(const Program& program, TypeId type);

// Makes an external type that has no values hold whatever is cast to it.
void open_to_casts(Program& program, TypeId type);

// Whether a type is only a `Reflected` by another name: `Dynamic`, or one of those external types. It is never boxed.
bool wraps_reflected(Program& program, TypeId type);

inline bool is_external(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::Data && types.definition(type).variants.empty();
}

}  // namespace xo::core
