// Finds the tail calls that can go round without end. Only those need more than a plain call.
#pragma once

#include <compare>
#include <functional>
#include <map>

#include "base/components.hpp"
#include "core/ir.hpp"

namespace xo::source {

// It does not look into lambdas. `through_links` counts the rest of a list as a tail position.
void for_each_tail_call(const core::Function& function, core::NodeId body, bool through_links,
                        const std::function<void(core::NodeId)>& visit);

// Whether a node is `[item, ..self(rest)]`, with any number of items.
bool is_link(const core::Types& types, const core::Function& function, core::NodeId id, core::FunctionId self);

class TailCycles {
 public:
  struct Caller {
    // A function; a lambda in one; or whichever closure of some kind is called.
    enum class Kind : uint8_t { Function, Lambda, Closures } kind;
    uint32_t index;
    uint32_t lambda = 0;
    auto operator<=>(const Caller&) const = default;
  };
  static Caller function(core::FunctionId id) { return {Caller::Kind::Function, id.index}; }
  static Caller closures(size_t kind) { return {Caller::Kind::Closures, static_cast<uint32_t>(kind)}; }

  // A function's call of itself is a loop, and is left out.
  void add(Caller from, Caller to);
  void settle();
  // The same for all that lie on cycles together, and 0 for one on none.
  uint32_t group_of(Caller caller) const;

 private:
  uint32_t place_of(Caller caller);

  std::map<Caller, uint32_t> places_;
  Graph graph_;
  std::vector<uint32_t> groups_;
};

}  // namespace xo::source
