// An atom as the runtime holds it, which is the constructor that it stands for. See xo/internal/dynamic/atom.
#pragma once

#include <string>
#include <string_view>

namespace xo::project {

std::string constructor_of_atom(std::string_view atom);
std::string atom_of_constructor(std::string_view constructor);

}  // namespace xo::project
