// The boundary of a component. Each export and import is paired with a function of a WIT world, and gets glue that
// follows the canonical ABI.
//
//   greet: func(name: string) -> string     =>    fn greet(address, size):
//   pub fn greet(name: String) -> String            text = greet(take(address, size))
//                                                   store(area, lend(text), size_of(text)); area
//
// The world is the one that was given, or WASI's, or one that is derived from the Gleam types.
#pragma once

#include <memory>

#include "core/boundary/boundary.hpp"

namespace xo::core {

class ComponentBoundary {
 public:
  virtual ~ComponentBoundary() = default;
  // As those of `Boundary`.
  virtual void wrap_exports() = 0;
  virtual Function wrap_import(Function import) = 0;
};

// It keeps `interface.component` up to date.
std::unique_ptr<ComponentBoundary> make_component_boundary(Context& context, Program& program, Interface& interface,
                                                           Boundary& boundary);

}  // namespace xo::core
