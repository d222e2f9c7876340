// The types of inference: a graph in which unification links variables to what they stand for.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/id.hpp"

namespace xo::check {

using TypeId = Id<struct TypeTag>;
using DefinitionId = Id<struct DefinitionTag>;

// A Variable is any that is not linked: generic, or fixed by nothing. Error stands for a type that was reported.
enum class TypeKind : uint8_t { Variable, Named, Tuple, Function, Error };

class Types {
 public:
  // Follows links. Two variables are the same exactly if they resolve to the same id.
  TypeId resolve(TypeId type) const;

  // These take a resolved type.
  TypeKind kind(TypeId type) const;
  DefinitionId definition(TypeId type) const;
  // A named type's arguments, a tuple's elements, or a function's parameters followed by its result.
  std::span<const TypeId> arguments(TypeId type) const;

  size_t size() const;
};

}  // namespace xo::check
