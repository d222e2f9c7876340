#include "check/infer/generaliser.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/limits.hpp"

namespace xo::check {

void Generaliser::generalise(const Group& group) {
  Program& program = state_.program;
  for (const uint32_t index : group.constants) {
    TypeId& type = program.constants[state_.typed.constants[index]].type;
    type = generalise_within_limit(state_, type, state_.syntax.constants[index]);
  }
  for (const uint32_t index : group.functions) {
    TypeId& type = program.functions[state_.typed.functions[index]].type;
    type = generalise_within_limit(state_, type, state_.syntax.functions[index]);
  }
  settle_early_uses();
  settle_generic_uses();
}

// A use that replaced a function's named variables shares the parts of its type that were not known yet. If those
// turn out to have the same variables, the use is an instance only once the two functions' variables are one:
//
//   fn first(x: a) { case .. { .. -> x   .. -> second(x) } }
//   fn second(y: b) { first(y) }                                 fn(b) -> a, until a is b
void Generaliser::settle_early_uses() {
  for (bool merged = true; std::exchange(merged, false);) {
    std::erase_if(early_uses_, [&](const EarlyUse& use) {
      const TypeId actual = state_.types.instantiate(state_.program.functions[use.function].type);
      const TypeId assumed = state_.typed.expr_types[use.expr];
      const Unified result = state_.types.unify_merging(actual, assumed, merged);
      if (result == Unified::Yes) return false;
      state_.report_mismatch(result, assumed, actual, state_.span(use.expr)).hint =
          "annotate the parameters and the result of this recursive function in full";
      return true;
    });
  }
  early_uses_.clear();
}

// `let same = fn(x: a) { x }` is generic. Nearly always its uses agree, and then the variable becomes their type.
void Generaliser::settle_generic_uses() {
  const auto try_fix = [&] {
    std::vector<Instance> instances;
    for (const GenericUse& use : generic_uses_)
      instances.insert(instances.end(), use.instances.begin(), use.instances.end());
    return state_.types.try_fix(instances);
  };
  if (!generic_uses_.empty() && !try_fix()) {
    for (GenericUse& use : generic_uses_) {
      if (!std::ranges::binary_search(named_lambdas_, use.local)) continue;
      state_.typed.locals[use.local].is_generic = true;
      std::erase_if(use.instances,
                    [&](const Instance& each) { return state_.types.role(each.variable) == Role::Released; });
    }
    for (const GenericUse& use : generic_uses_) {
      if (state_.types.try_fix(use.instances)) continue;
      const Local& local = state_.typed.locals[use.local];
      state_.report_mismatch(Unified::Mismatch, state_.typed.expr_types[use.expr], local.type, state_.span(use.expr))
          .hint = concat(state_.quote(local.name), " has one type; only a function can be used at several");
    }
  }
  generic_uses_.clear();
  named_lambdas_.clear();
}

}  // namespace xo::check
