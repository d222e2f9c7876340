// Case of case: a jump to a block that only switches on its parameter goes straight to the outcome.
//
//   b1: jump b3(Ok(x))                       b1: jump b4(Ok(x))
//   b3(r): switch r { Ok: b4, else b5 }  =>  b3(r): switch r { Ok: (jump b4(r)), else (jump b5(r)) }
//   b4: use r                                b4(r2): use r2
//
// The skipped block stops dominating what follows it, so first each block that it immediately dominates gets its own
// copies of the parameters. Loop headers are never skipped, which keeps the graph reducible.
#include <algorithm>
#include <utility>

#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

class Threader {
 public:
  Threader(const Program& program, Function& function)
      : program_(program),
        function_(function),
        flow_(function),
        first_new_block_(function.blocks.size()),
        escaping_(function.blocks.size()),
        is_skipped_(function.blocks.size()) {}

  bool run() {
    choose_blocks();
    if (shortcuts_.empty()) return false;
    copy_parameters();
    for (const Shortcut& shortcut : shortcuts_) take(shortcut);
    tidy(program_, function_);
    return true;
  }

 private:
  struct Shortcut {
    BlockId from;
    BlockId skipped;
    int64_t key;
  };

  void choose_blocks() {
    Table<LocalId, const Instruction*> definitions = find_definitions(function_);
    Table<LocalId, uint32_t> uses(function_.locals.size());
    for (const Block& block : function_.blocks) {
      for_each_operand(block, [&](Value operand) {
        if (operand.is_local()) ++uses[operand.local()];
      });
    }
    for (BlockId id(1); id.index < function_.blocks.size(); ++id.index) {
      const Block& block = function_.blocks[id];
      if (block.parameters.empty() || !block.instructions.empty() || flow_.is_loop_header(id)) continue;
      // The copies that it would get are parameters too. It has its turn in the next round.
      if (is_skipped_[flow_.dominator(id)]) continue;
      for (Value parameter : block.parameters) {
        if (std::cmp_greater(uses[parameter.local()], std::ranges::count(block.terminator.operands, parameter)))
          escaping_[id].push_back(parameter);
      }
      for (BlockId from : flow_.predecessors(id)) {
        std::optional<int64_t> key = outcome(block, id, function_.blocks[from].terminator.operands, definitions);
        // A skipped block's own exit must stay as it is while others copy it.
        if (!key || is_skipped_[from]) continue;
        shortcuts_.push_back({from, id, *key});
        is_skipped_[id] = true;
      }
    }
  }

  // The key that a block switches on when it is given these arguments. A block that only passes them on has any key.
  std::optional<int64_t> outcome(const Block& block, BlockId id, const ValueList& arguments,
                                 const Table<LocalId, const Instruction*>& definitions) const {
    if (block.terminator.kind == Exit::Jump && escaping_[id].empty()) return 0;
    if (block.terminator.kind != Exit::Switch) return std::nullopt;
    const Value* place = std::ranges::find(block.parameters, block.terminator.operands[0]);
    if (place == block.parameters.end()) return std::nullopt;
    Value given = arguments[place - block.parameters.begin()];
    if (given.is_constant()) return program_.constants[given].value;
    const Instruction* built = definitions[given.local()];
    return built && built->op == Op::Construct ? std::optional<int64_t>(built->variant) : std::nullopt;
  }

  // The parameters that a block needs its own copies of.
  std::span<const Value> inherited(BlockId block) const {
    BlockId above = flow_.dominator(block);
    return above && is_skipped_[above] ? escaping_[above].from(0) : std::span<const Value>();
  }

  void copy_parameters() {
    Table<LocalId, Value> copies(function_.locals.size());
    auto current = [&](Value value) {
      return value.is_local() && copies[value.local()] ? copies[value.local()] : value;
    };
    for (BlockId id : flow_.dominator_order()) {
      for (Value original : inherited(id)) {
        copies[original.local()] = function_.add_local(function_.locals[original.local()]);
        function_.blocks[id].parameters.push_back(copies[original.local()]);
      }
      for_each_operand(function_.blocks[id], [&](Value& operand) { operand = current(operand); });
      Terminator terminator = std::move(function_.blocks[id].terminator);
      for_each_successor(terminator, [&](BlockId& next) {
        ValueList arguments;
        for (Value original : inherited(next)) arguments.push_back(current(original));
        if (terminator.kind == Exit::Jump) {
          terminator.operands.append(arguments);
        } else if (!arguments.empty()) {
          next = function_.blocks.add({.terminator = Terminator::jump(next, std::move(arguments))});
        }
      });
      function_.blocks[id].terminator = std::move(terminator);
    }
  }

  void take(const Shortcut& shortcut) {
    const Block& skipped = function_.blocks[shortcut.skipped];
    Terminator onward;
    if (skipped.terminator.kind == Exit::Jump) {
      onward = skipped.terminator;
    } else {
      BlockId next = skipped.terminator.target_for(shortcut.key);
      onward = next >= first_new_block_ ? function_.blocks[next].terminator : Terminator::jump(next);
    }
    Terminator& terminator = function_.blocks[shortcut.from].terminator;
    for (Value& argument : onward.operands) {
      const Value* place = std::ranges::find(skipped.parameters, argument);
      if (place != skipped.parameters.end()) argument = terminator.operands[place - skipped.parameters.begin()];
    }
    terminator = std::move(onward);
  }

  const Program& program_;
  Function& function_;
  Flow flow_;
  BlockId first_new_block_;
  // The parameters of each block that are used beyond it.
  Table<BlockId, ValueList> escaping_;
  Table<BlockId, bool> is_skipped_;
  std::vector<Shortcut> shortcuts_;
};

}  // namespace

bool thread_jumps(const Program& program, Function& function) {
  return function.blocks.size() > 1 && Threader(program, function).run();
}

}  // namespace xo::mir
