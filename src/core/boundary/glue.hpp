// The making of one generated function, as a list of steps and then a result.
#pragma once

#include <string>
#include <utility>

#include "core/builder.hpp"

namespace xo::core {

class Glue : public Builder {
 public:
  Glue(Program& program, Symbols& symbols, std::string name, Location location = {}) : Builder(program, symbols) {
    function.info = {std::move(name), location};
  }

  void run(NodeId step) { steps_.push_back(step); }
  VariableId keep(NodeId value) { return bind(steps_, value); }

  // Gathers the steps that `make` runs, for one branch or closure.
  NodeId block(const auto& make) {
    NodeList outer = std::exchange(steps_, {});
    NodeId last = make();
    return sequence(std::exchange(steps_, std::move(outer)), last);
  }

  // Has an outcome for each number or variant below `count`. Without `otherwise`, the subject is one of those.
  NodeId choose(NodeId subject, TypeId type, uint32_t count, const auto& outcome_of, NodeId otherwise = {}) {
    NodeList outcomes;
    for (uint32_t index = 0; index < count; ++index) {
      NodeId outcome = block([&] { return outcome_of(index); });
      outcomes.push_back(otherwise || index + 1 < count ? when(index, outcome) : outcome);
    }
    if (otherwise) outcomes.push_back(otherwise);
    return outcomes.size() == 1 ? sequence({subject}, outcomes[0]) : switch_on(subject, type, outcomes);
  }

  // A failure that no line of the program is to blame for.
  NodeId failure(TypeId type, std::string_view message) {
    NodeId report = call(Hook::Fail, {word(0), string(message)});
    return sequence({report}, unreachable(type));
  }

  Function finish(NodeId result) {
    function.result = type_of(result);
    function.body = sequence(std::move(steps_), result);
    return std::move(function);
  }

 private:
  NodeList steps_;
};

}  // namespace xo::core
