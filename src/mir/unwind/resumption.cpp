// A jump into the middle of a loop would make the graph irreducible. So the rest of that round is copied by itself, and
// then enters a whole copy of the loop at its header. A copy's *level* is the depth of the outermost loop that it
// keeps: a jump back to a loop further out leaves for the copy of that loop's level.
//
// A jump to the start of the function, or to a loop that is all of it, is a call of the function instead.
#include "mir/unwind/resumption.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "mir/analysis/liveness.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unwind/function_unwinder.hpp"

namespace xo::mir {
namespace {

class Resumer {
 public:
  Resumer(Program& program, Frames& frames, FunctionId id)
      : program_(program),
        frames_(frames),
        id_(id),
        source_(program.functions[id]),
        flow_(source_),
        liveness_(source_, flow_, Table<LocalId, bool>(source_.locals.size(), true)),
        depths_(source_.blocks.size()),
        start_(find_start()),
        values_(source_.locals.size()) {
    const Loops loops(source_, flow_);
    for (const BlockId block : source_.blocks.ids()) {
      for (BlockId loop = loops.innermost(block); loop; loop = loops.parent(loop)) ++depths_[block];
    }
  }

  Function run(const TypeList& fields, std::span<const ResumePoint> points) {
    ValueList read;
    made_ = frames_.start_entry(source_, "/resume", fields, read);
    add_ending();
    Terminator choice = Terminator::jump(resume(points.back(), read));
    for (size_t index = 0; index + 1 < points.size(); ++index)
      choice.cases.push_back({static_cast<int64_t>(index) + 1, resume(points[index], read)});
    if (!choice.cases.empty()) {
      choice.kind = Exit::Switch;
      choice.operands = {read[0]};
    }
    made_.blocks[entry_block].terminator = std::move(choice);
    while (!pending_.empty()) {
      const Copy next = pending_.back();
      pending_.pop_back();
      fill(next);
    }
    tidy(program_, made_);
    remove_dead_code(made_);
    tidy(program_, made_);
    return std::move(made_);
  }

 private:
  using Level = uint32_t;
  using Copy = std::pair<BlockId, Level>;

  // The block that the entry only jumps to, if the function's parameters can be told from what that is given.
  BlockId find_start() const {
    const Block& entry = source_.blocks[entry_block];
    const Terminator& exit = entry.terminator;
    if (exit.kind != Exit::Jump || !std::ranges::all_of(entry.instructions, &Instruction::is_marker)) return {};
    const auto is_passed_alone = [&](Value given) {
      return given.is_local() && std::ranges::count(exit.operands, given) == 1 &&
             !liveness_.is_live_at_start(exit.target, given.local());
    };
    return std::ranges::all_of(exit.operands, is_passed_alone) ? exit.target : BlockId();
  }

  void add_ending() {
    Block block{.terminator = Terminator::returning({})};
    for (const TypeId slot : source_.results) block.parameters.push_back(made_.add_local(slot));
    frames_.give_results(made_, block, block.parameters);
    ending_ = made_.blocks.add(std::move(block));
  }

  BlockId resume(const ResumePoint& point, const ValueList& read) {
    Block block;
    for (const auto [value, field] : point.saved) {
      values_[value.local()] = read[field];
      if (source_.locals[value.local()] != made_.locals[read[field].local()])
        block.instructions.push_back({.op = Op::Recast, .results = {define(value)}, .operands = {read[field]}});
    }
    TypeList awaited;
    for (const Value result : point.awaited) awaited.push_back(source_.locals[result.local()]);
    const ValueList results = frames_.take_results(made_, block, awaited);
    for (size_t index = 0; index < results.size(); ++index) values_[point.awaited[index].local()] = results[index];
    end_with_jump(block, point.onward.target, point.onward.operands, UINT32_MAX);
    return made_.blocks.add(std::move(block));
  }

  Value define(Value original) { return values_[original.local()] = made_.add_local(source_.locals[original.local()]); }

  ValueList renamed(ValueList values) const {
    for (Value& value : values) value = value.is_local() ? values_[value.local()] : value;
    return values;
  }

  // Each copy takes all that is live as parameters, and `tidy` removes the needless ones.
  ValueList with_live(ValueList values, BlockId block) const {
    for (const LocalId local : liveness_.at_start(block)) values.push_back(local);
    return values;
  }

  void end_with_jump(Block& block, BlockId target, const ValueList& arguments, Level level) {
    if (target == start_) return end_with_call(block, renamed(arguments));
    const Copy copy{target, std::min(level, depths_[target] + (flow_.is_loop_header(target) ? 0 : 1))};
    BlockId& known = copies_[copy];
    if (!known) {
      known = made_.blocks.add({});
      pending_.push_back(copy);
    }
    block.terminator = Terminator::jump(known, renamed(with_live(arguments, target)));
  }

  void end_with_call(Block& block, const ValueList& arguments) {
    const ValueList& passed = source_.blocks[entry_block].terminator.operands;
    Instruction call = call_of(id_);
    for (const Value parameter : source_.parameters()) {
      if (const Value* place = std::ranges::find(passed, parameter); place != passed.end()) {
        call.operands.push_back(arguments[place - passed.begin()]);
      } else if (liveness_.is_live_at_start(start_, parameter.local())) {
        call.operands.push_back(values_[parameter.local()]);
      } else {
        call.operands.append(blanks_for(program_, {source_.locals[parameter.local()]}));
      }
    }
    for (const TypeId slot : source_.results) call.results.push_back(made_.add_local(slot));
    block.terminator = Terminator::jump(ending_, call.results);
    block.instructions.push_back(std::move(call));
  }

  void fill(Copy copy) {
    const auto [id, level] = copy;
    const Block& original = source_.blocks[id];
    Block block{.is_cold = original.is_cold};
    for (const Value parameter : with_live(original.parameters, id)) block.parameters.push_back(define(parameter));
    for (Instruction instruction : original.instructions) {
      if (instruction.is_marker()) continue;
      instruction.operands = renamed(instruction.operands);
      for (Value& result : instruction.results) result = define(result);
      block.instructions.push_back(std::move(instruction));
    }
    const Terminator& exit = original.terminator;
    if (exit.kind == Exit::Jump) {
      end_with_jump(block, exit.target, exit.operands, level);
    } else if (exit.kind == Exit::Return) {
      block.terminator = Terminator::jump(ending_, renamed(exit.operands));
    } else {
      block.terminator = exit;
      block.terminator.operands = renamed(exit.operands);
      for_each_successor(block.terminator, [&](BlockId& next) {
        Block edge{.is_cold = source_.blocks[next].is_cold};
        end_with_jump(edge, next, {}, level);
        next = made_.blocks.add(std::move(edge));
      });
    }
    made_.blocks[copies_[copy]] = std::move(block);
  }

  Program& program_;
  Frames& frames_;
  FunctionId id_;
  const Function& source_;
  Flow flow_;
  Liveness liveness_;
  Table<BlockId, Level> depths_;
  BlockId start_;
  Function made_;
  BlockId ending_;
  // What each local of the source is, in the block that is being copied.
  Table<LocalId, Value> values_;
  std::map<Copy, BlockId> copies_;
  std::vector<Copy> pending_;
};

}  // namespace

Function make_resumption(Program& program, Frames& frames, FunctionId id, const TypeList& fields,
                         std::span<const ResumePoint> points) {
  return Resumer(program, frames, id).run(fields, points);
}

}  // namespace xo::mir
