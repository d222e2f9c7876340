#pragma once

#include <string>

#include "wit/model.hpp"

namespace xo::wit {

// One file of WIT: the root package, and then each of the others in braces.
std::string print(const Model& model);

// As it is written where it is used, such as `list<person>`.
std::string print(const Model& model, TypeId type);
// Such as `func(name: string) -> string`, with the `self` of a method.
std::string print(const Model& model, const Function& function);

}  // namespace xo::wit
