// Monomorphises a program that grows. An instance is made once, and keeps its id.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/instances/missing.hpp"

namespace xo::repl {

struct Growth {
  // The instances from this one on are new.
  core::FunctionId first;
  std::vector<core::FunctionId> roots;
  // Generated functions that have been made again, to know of new closures.
  std::vector<core::FunctionId> changed;
};

class GrowingInstances {
 public:
  GrowingInstances(Context& context, core::Program& program);

  // Adds what the generic `roots` reach. While `use` runs, even after an error, the program has the instances as its
  // functions, and it may add more. If `use` gives false, the new instances are withdrawn.
  void extend(std::span<const core::FunctionId> roots, const std::function<bool(const Growth&)>& use);
  // Keeps later roots from sharing the instances that the last ones added.
  void withdraw();

 private:
  core::Program& program_;
  core::MissingFunctions missing_;
  core::Instances instances_;
  core::Monomorphiser monomorphiser_;
  // The first instance that was made for the roots of the last `extend`.
  core::FunctionId first_of_roots_;
};

}  // namespace xo::repl
