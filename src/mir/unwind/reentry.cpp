// A large function is not copied. Its frame's code calls the function itself, which finds in a
// global that it is to go on, and where.
//
// A jump into the middle of a loop would make the graph irreducible. So each loop on the way has a *gate* before its
// header, as the function has at its start, which looks at that global again.
#include <algorithm>
#include <map>

#include "mir/analysis/liveness.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unwind/function_unwinder.hpp"
#include "mir/unwind/resumption.hpp"

namespace xo::mir {
namespace {

class Reenterer {
 public:
  Reenterer(Program& program, Frames& frames, FunctionId id, const TypeList& fields)
      : program_(program),
        frames_(frames),
        id_(id),
        fields_(fields),
        places_(frames.saved(fields)),
        source_(std::move(program.functions[id])),
        flow_(source_),
        loops_(source_, flow_),
        liveness_(source_, flow_, Table<LocalId, bool>(source_.locals.size(), true)),
        made_{.info = source_.info, .results = source_.results, .scope = source_.scope},
        values_(source_.locals.size()) {}

  Function run(std::span<const ResumePoint> points) {
    add_gate(entry_block);
    for (size_t index = 0; index < source_.blocks.size(); ++index) made_.blocks.add({});
    const BlockId start = add_edge(copy_of(entry_block), made_.blocks[entry_block].parameters);
    // When it goes on, its arguments are blank.
    gates_[{}] = made_.blocks.add({.instructions = forget(program_, made_, made_.blocks[entry_block].parameters),
                                   .terminator = {Exit::Switch, made_.blocks[entry_block].terminator.operands},
                                   .is_cold = true});
    made_.blocks[entry_block].terminator.target = gates_[{}];
    made_.blocks[entry_block].terminator.cases = {{0, start}};
    for (size_t index = 0; index < points.size(); ++index) add_path(points[index], static_cast<int64_t>(index) + 1);
    Terminator& choice = made_.blocks[gates_[{}]].terminator;
    choice.target = choice.cases.back().target;
    choice.cases.pop_back();
    for (const auto& [place, point] : resumptions_) made_.blocks[place] = resume(*point);
    for (const BlockId id : source_.blocks.ids()) fill(id);
    tidy(program_, made_);
    remove_dead_code(made_);
    tidy(program_, made_);
    program_.functions[id_] = std::move(made_);
    return entry();
  }

 private:
  // The function's own gate comes before the copies.
  static BlockId copy_of(BlockId id) { return BlockId(id.index + 1); }

  // Each block takes all that is live as parameters, and `tidy` removes the needless ones.
  ValueList with_live(ValueList values, BlockId block) const {
    for (const LocalId local : liveness_.at_start(block)) values.push_back(local);
    return values;
  }

  TypeList slots_of(const ValueList& values) const {
    TypeList slots;
    for (const Value value : values) slots.push_back(source_.locals[value.local()]);
    return slots;
  }

  Value define(Value original) { return values_[original.local()] = made_.add_local(source_.locals[original.local()]); }

  ValueList renamed(ValueList values) const {
    for (Value& value : values) value = value.is_local() ? values_[value.local()] : value;
    return values;
  }

  BlockId add_edge(BlockId target, ValueList arguments, bool is_cold = false) {
    return made_.blocks.add({.terminator = Terminator::jump(target, std::move(arguments)), .is_cold = is_cold});
  }

  BlockId add_gate(BlockId header) {
    Block gate;
    for (const TypeId slot : slots_of(with_live(source_.blocks[header].parameters, header)))
      gate.parameters.push_back(made_.add_local(slot));
    const Value point = made_.add_local(core::u32_type);
    gate.instructions.push_back({.op = Op::Global, .global = frames_.next_point(), .results = {point}});
    gate.terminator = {Exit::Switch, {point}};
    return gates_[header] = made_.blocks.add(std::move(gate));
  }

  BlockId gate_of(BlockId header) {
    if (gates_.contains(header)) return gates_[header];
    const BlockId gate = add_gate(header);
    const BlockId onward = add_edge(copy_of(header), made_.blocks[gate].parameters);
    made_.blocks[gate].terminator.target = onward;
    return gate;
  }

  void add_path(const ResumePoint& point, int64_t number) {
    const BlockId target = point.onward.target;
    BlockId loop = loops_.innermost(target);
    if (loop == target) loop = loops_.parent(loop);
    BlockId next = made_.blocks.add({});
    resumptions_.emplace_back(next, &point);
    for (; loop; loop = loops_.parent(loop)) {
      const BlockId gate = gate_of(loop);
      made_.blocks[gate].terminator.cases.push_back({number, next});
      next = add_edge(gate, blanks_for(program_, slots_of(with_live(source_.blocks[loop].parameters, loop))), true);
    }
    made_.blocks[gates_[{}]].terminator.cases.push_back({number, next});
  }

  Terminator jump_to(BlockId target, const ValueList& arguments) const {
    const auto gate = gates_.find(target);
    return Terminator::jump(gate == gates_.end() ? copy_of(target) : gate->second,
                            renamed(with_live(arguments, target)));
  }

  Block resume(const ResumePoint& point) {
    Block block{.is_cold = true};
    block.instructions.push_back(set_point(program_.constants.number(0, core::u32_type)));
    for (const auto [value, field] : point.saved) {
      const ValueList taken = frames_.take_from(made_, block, {places_[field]});
      values_[value.local()] = taken[0];
      if (source_.locals[value.local()] != fields_[field])
        block.instructions.push_back({.op = Op::Recast, .results = {define(value)}, .operands = taken});
    }
    const ValueList results = frames_.take_results(made_, block, slots_of(point.awaited));
    for (size_t index = 0; index < results.size(); ++index) values_[point.awaited[index].local()] = results[index];
    block.terminator = jump_to(point.onward.target, point.onward.operands);
    return block;
  }

  void fill(BlockId id) {
    const Block& original = source_.blocks[id];
    Block block{.terminator = original.terminator, .is_cold = original.is_cold};
    for (const Value parameter : with_live(original.parameters, id)) block.parameters.push_back(define(parameter));
    for (Instruction instruction : original.instructions) {
      instruction.operands = renamed(instruction.operands);
      for (Value& result : instruction.results) result = define(result);
      block.instructions.push_back(std::move(instruction));
    }
    if (original.terminator.kind == Exit::Jump) {
      block.terminator = jump_to(original.terminator.target, original.terminator.operands);
    } else {
      block.terminator.operands = renamed(original.terminator.operands);
      for_each_successor(block.terminator, [&](BlockId& next) {
        next = made_.blocks.add({.terminator = jump_to(next, {}), .is_cold = source_.blocks[next].is_cold});
      });
    }
    made_.blocks[copy_of(id)] = std::move(block);
  }

  Instruction set_point(Value number) {
    return {.op = Op::SetGlobal, .global = frames_.next_point(), .operands = {number}};
  }

  Function entry() {
    ValueList read;
    Function made = frames_.start_entry(source_, "/resume", fields_, read);
    made.info.favours_size = true;
    Block& block = made.blocks[entry_block];
    block.instructions.push_back(set_point(read[0]));
    // A field that the point has no use for is blank, so its global stays so.
    for (size_t field = 1; field < read.size(); ++field)
      block.instructions.push_back(
          {.op = Op::SetGlobal, .global = places_[field], .operands = {read[field]}, .fills_blank = true});
    Instruction call = call_of(id_, blanks_for(program_, slots_of(source_.parameters())));
    for (const TypeId slot : source_.results) call.results.push_back(made.add_local(slot));
    block.instructions.push_back(call);
    frames_.give_results(made, block, call.results);
    block.terminator = Terminator::returning({});
    return made;
  }

  Program& program_;
  Frames& frames_;
  FunctionId id_;
  const TypeList& fields_;
  std::vector<GlobalId> places_;
  const Function source_;
  Flow flow_;
  Loops loops_;
  Liveness liveness_;
  Function made_;
  // What each local of the source is, in the block that is being copied.
  Table<LocalId, Value> values_;
  // By the header in the source, which is none outside all loops.
  std::map<BlockId, BlockId> gates_;
  // Each is filled once all the gates are known.
  std::vector<std::pair<BlockId, const ResumePoint*>> resumptions_;
};

}  // namespace

// A debugger's markers name values that need not be live.
bool can_reenter(const Function& function) {
  return std::ranges::none_of(function.blocks, [](const Block& block) {
    return std::ranges::any_of(block.instructions, &Instruction::is_marker);
  });
}

Function make_reentry(Program& program, Frames& frames, FunctionId id, const TypeList& fields,
                      std::span<const ResumePoint> points) {
  return Reenterer(program, frames, id, fields).run(points);
}

}  // namespace xo::mir
