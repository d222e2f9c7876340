// Monomorphises a program that grows, as the REPL's does. An instance is made once, and keeps its id.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "core/interface.hpp"
#include "core/ir.hpp"

namespace xo::core {

class Monomorphiser;

struct Growth {
  // The instances from this one on are new.
  FunctionId first;
  std::vector<FunctionId> roots;
  // Generated functions that have been made again, to know of new closures.
  std::vector<FunctionId> changed;
};

class GrowingInstances {
 public:
  GrowingInstances(Context& context, Program& program);
  ~GrowingInstances();

  // Adds what the generic `roots` reach. While `use` runs, even after an error, the program has the instances as its
  // functions, and it may add more. Gives what `use` does; if that is false, it withdraws the new instances.
  bool extend(std::span<const FunctionId> roots, const std::function<bool(const Growth&)>& use);
  // Keeps later roots from sharing the instances that the last ones added.
  void withdraw();

 private:
  Interface interface_;
  std::unique_ptr<Monomorphiser> monomorphiser_;
};

}  // namespace xo::core
