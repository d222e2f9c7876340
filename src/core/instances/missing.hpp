// Reports functions that have no implementation for the target.
#pragma once

#include <string>
#include <vector>

#include "core/instances/monomorphiser.hpp"

namespace xo::core {

struct Missing {
  // A generic function.
  FunctionId function;
  // The calls that reach it, a line for each.
  std::string chain;
  // The last of the user's own functions among them, if any.
  FunctionId caller;
  // The one that leads into Erlang, if any.
  FunctionId external;
};

class MissingFunctions {
 public:
  MissingFunctions(Context& context, Program& program) : context_(context), program_(program) {}

  // Notes an instance of one, which is last in the chain, and gives it a body that fails.
  Function stand_in(Function function, const Chain& chain);
  // One diagnostic for all that were noted since the last, about the one that is nearest to the start.
  void report();

 private:
  Context& context_;
  Program& program_;
  std::vector<Missing> noted_;
};

}  // namespace xo::core
