#include "mir/lower/outline.hpp"

#include <utility>

#include "base/hash.hpp"

namespace xo::mir {
namespace {

class Outliner {
 public:
  Outliner(const Program& program, const Function& function)
      : program_(program), function_(function), ranks_(function.locals.size()) {}

  Outline run() && {
    const core::FunctionInfo& info = function_.info;
    add({std::to_underlying(info.inlining), info.is_cold, info.favours_size, function_.is_left_plain});
    add({function_.blocks.size(), function_.results.size()});
    for (const TypeId result : function_.results) add({result.index});
    for (const Block& block : function_.blocks) {
      add({block.is_cold, block.instructions.size()});
      define(block.parameters);
      for (const Instruction& instruction : block.instructions) add(instruction);
      const Terminator& exit = block.terminator;
      add({std::to_underlying(exit.kind), exit.target.index, exit.cases.size()});
      for (const auto [key, target] : exit.cases) add({static_cast<uint64_t>(key), target.index});
      use(exit.operands);
    }
    return std::move(outline_);
  }

 private:
  void add(std::initializer_list<uint64_t> words) { outline_.code.append_range(words); }

  void add(const Instruction& instruction) {
    add({pair_key(std::to_underlying(instruction.op), std::to_underlying(instruction.primitive)),
         pair_key(instruction.offset, instruction.stored.index), instruction.is_tail_call});
    if (instruction.callee) outline_.callees.push_back(instruction.callee);
    if (effect_of(instruction) == core::Effect::Fails) outline_.callees.push_back(program_.hooks[core::Hook::Overflow]);
    if (instruction.global) outline_.globals.push_back(instruction.global);
    use(instruction.operands);
    define(instruction.results);
  }

  void define(const ValueList& values) {
    add({values.size()});
    for (const Value value : values) {
      ranks_[value.local()] = defined_++;
      add({function_.locals[value.local()].index});
    }
  }

  void use(const ValueList& values) {
    add({values.size()});
    for (const Value value : values) {
      if (value.is_local()) {
        add({ranks_[value.local()]});
        continue;
      }
      const Constant& constant = program_.constants[value];
      const uint32_t kind = constant.data ? 1 : 2 + uint32_t{constant.is_blank};
      add({pair_key(kind, constant.type.index), static_cast<uint64_t>(constant.value)});
      if (constant.data) outline_.data.push_back(constant.data);
    }
  }

  const Program& program_;
  const Function& function_;
  Table<LocalId, uint32_t> ranks_;
  uint32_t defined_ = 0;
  Outline outline_;
};

}  // namespace

Outline outline_of(const Program& program, const Function& function) {
  return Outliner(program, function).run();
}

}  // namespace xo::mir
