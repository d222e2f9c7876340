// A bundled polyfill serves every version of its package. A part that does not check against the version at hand is
// removed, and then whatever needed that part, until the rest checks. What is left without an implementation is an
// error only if the program reaches it.
#pragma once

#include <span>

#include "project/project.hpp"

namespace xo::check {

// Removes each part of a bundled polyfill that holds one of the errors, and says whether there was any.
bool remove_misfits(project::Project& project, std::span<const Diagnostic> errors);

}  // namespace xo::check
