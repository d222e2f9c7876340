// A parameter is borrowed unless the function has a use for its reference.
//
//   fn length(xs)     borrows: walking the list touches no count
//   fn push(xs, x)    owns both: it stores them
//   fn map(xs, f)     owns xs: it builds cells like those that it takes apart, and could reuse them
//
// A caller must release what it lends after the call, which a tail call cannot do. So within a cycle of tail calls, a
// parameter that is given an owned value is owned. Any other tail call is free to become an ordinary call.
#include "mir/count/ownership.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "mir/analysis/call_graph.hpp"
#include "mir/count/counting.hpp"
#include "mir/count/early_reads.hpp"

namespace xo::mir {
namespace {

// What a function wants with a reference.
enum class Need : uint8_t {
  Look,
  // It is stored or returned. A field that is only kept is as well retained from a borrowed parent.
  Keep,
  // It is updated in place if it is the only one, and so its parent must not hold on to it.
  Update,
};

class Inference {
 public:
  Inference(Program& program, const Reach& reach)
      : program_(program),
        reach_(reach),
        parameter_needs_(program.functions.size()),
        local_needs_(program.functions.size()),
        callers_(program.functions.size()),
        is_pending_(program.functions.size()) {}

  void run() {
    for (size_t index = reach_.functions.size(); index-- > 0;) start(reach_.functions[index]);
    // Every closure is called in one way: it owns all that it is given.
    for (auto [type, variant] : reach_.closures) {
      FunctionId entry = program_.types.variants(type)[variant].entry;
      for (size_t index = 0; index < parameter_needs_[entry].size(); ++index) raise(entry, index, Need::Keep);
    }
    while (!pending_.empty()) {
      FunctionId id = pending_.back();
      pending_.pop_back();
      is_pending_[id] = false;
      update(id);
    }
    for (FunctionId id : reach_.functions) {
      if (std::ranges::contains(local_needs_[id], Need::Update))
        read_fields_early(program_.functions[id], find_updated(id));
    }
  }

 private:
  void start(FunctionId id) {
    Function& function = program_.functions[id];
    parameter_needs_[id].resize(function.parameters().size());
    function.borrowed.assign(function.parameters().size(), true);
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.op == Op::Call) callers_[instruction.callee].push_back(id);
      }
    }
    revisit(id);
  }

  void revisit(FunctionId id) {
    if (!is_pending_[id]) pending_.push_back(id);
    is_pending_[id] = true;
  }

  void raise(FunctionId id, size_t parameter, Need need) {
    Function& function = program_.functions[id];
    if (need <= parameter_needs_[id][parameter] || !is_reference(function, function.parameters()[parameter])) return;
    parameter_needs_[id][parameter] = need;
    function.borrowed[parameter] = false;
    revisit(id);
    for (FunctionId caller : callers_[id]) revisit(caller);
  }

  bool is_reference(const Function& function, Value value) const {
    return value.is_local() && program_.layouts.is_reference(function.locals[value.local()]);
  }

  void update(FunctionId id) {
    const Function& function = program_.functions[id];
    const Table<LocalId, Need>& needs = local_needs_[id] = find_needs(function);
    for (size_t index = 0; index < function.parameters().size(); ++index)
      raise(id, index, needs[function.parameters()[index].local()]);

    Table<LocalId, bool> is_borrowed;
    for (const Block& block : function.blocks) {
      const Instruction* call = call_in_tail_position(block);
      if (!call || !call->is_tail_call || call->op != Op::Call) continue;
      if (is_borrowed.empty()) is_borrowed = find_always_borrowed(function);
      for (size_t index = 0; index < call->operands.size(); ++index) {
        Value argument = call->operands[index];
        if (argument.is_local() && !is_borrowed[argument.local()]) raise(call->callee, index, Need::Keep);
      }
    }
  }

  // A cell of an unrelated type may have the same shape, but that is chance, and no reason to own a whole tree.
  using Likeness = std::tuple<TypeKind, uint32_t, Shape>;

  Likeness likeness(TypeId type, uint32_t variant) const {
    return {program_.types[type].kind, program_.types[type].identity, program_.layouts.shape(type, variant)};
  }

  std::set<Likeness> shapes_built(const Function& function) const {
    std::set<Likeness> shapes;
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (!instruction.builds() || block.is_cold) continue;
        // To reuse the cell of a number's digits is not worth owning all that holds a number.
        if (const TypeId type = function.locals[instruction.results[0].local()]; !program_.layouts.is_digits(type))
          shapes.insert(likeness(type, instruction.variant));
      }
    }
    return shapes;
  }

  Need need_of(const Instruction& instruction, size_t operand) const {
    if (instruction.op == Op::Call) return parameter_needs_[instruction.callee][operand];
    if (!consumes(program_, instruction, operand)) return Need::Look;
    return instruction.is(Primitive::SlotsSplice) || (instruction.op == Op::Apply && operand > 0) ? Need::Update
                                                                                                  : Need::Keep;
  }

  static Need need_of(const Function& function, const Terminator& exit, size_t operand,
                      const Table<LocalId, Need>& needs) {
    if (exit.kind == Exit::Jump) return needs[function.blocks[exit.target].parameters[operand].local()];
    return exit.kind == Exit::Return ? Need::Keep : Need::Look;
  }

  Table<LocalId, Need> find_needs(const Function& function) const {
    Table<LocalId, Need> needs(function.locals.size());
    std::set<Likeness> built = shapes_built(function);
    bool changed = true;
    auto want = [&](Value value, Need need) {
      if (!is_reference(function, value) || need <= needs[value.local()]) return;
      needs[value.local()] = need;
      changed = true;
    };
    auto visit = [&](const Instruction& instruction) {
      for (size_t index = 0; index < instruction.operands.size(); ++index)
        want(instruction.operands[index], need_of(instruction, index));
      if (instruction.op != Op::Field) return;
      Value cell = instruction.operands[0];
      if (needs[instruction.results[0].local()] == Need::Update ||
          (!built.empty() && built.contains(likeness(program_.type_of(function, cell), instruction.variant)))) {
        want(cell, Need::Update);
      }
    };
    // Going backwards, one pass sees every use before its definition, but for those that a loop leads back to.
    for (bool has_loop = true; has_loop && std::exchange(changed, false);) {
      has_loop = false;
      for (size_t index = function.blocks.size(); index-- > 0;) {
        const Block& block = function.blocks[BlockId(index)];
        if (block.is_cold) continue;
        const Terminator& exit = block.terminator;
        for_each_successor(exit, [&](BlockId next) { has_loop |= next.index <= index; });
        for (size_t at = 0; at < exit.operands.size(); ++at)
          want(exit.operands[at], need_of(function, exit, at, needs));
        for (size_t at = block.instructions.size(); at-- > 0;) visit(block.instructions[at]);
      }
    }
    return needs;
  }

  // The references that the function has a count for, and may update in place.
  Table<LocalId, bool> find_updated(FunctionId id) const {
    const Function& function = program_.functions[id];
    const Table<LocalId, Need>& needs = local_needs_[id];
    Table<LocalId, bool> updated = find_always_borrowed(function);
    for (LocalId local : function.locals.ids()) updated[local] = !updated[local] && needs[local] == Need::Update;
    return updated;
  }

  Program& program_;
  const Reach& reach_;
  Table<FunctionId, std::vector<Need>> parameter_needs_;
  Table<FunctionId, Table<LocalId, Need>> local_needs_;
  Table<FunctionId, std::vector<FunctionId>> callers_;
  Table<FunctionId, bool> is_pending_;
  std::vector<FunctionId> pending_;
};

}  // namespace

// Starts by assuming it of every block parameter, so that a loop over a borrowed list borrows too.
Table<LocalId, bool> find_always_borrowed(const Function& function) {
  Table<LocalId, bool> borrowed(function.locals.size(), true);
  for (size_t index = 0; index < function.borrowed.size(); ++index)
    borrowed[function.parameters()[index].local()] = function.borrowed[index];
  auto holds = [&](Value value) { return !value.is_local() || borrowed[value.local()]; };
  for (bool changed = true; std::exchange(changed, false);) {
    for (BlockId id : function.blocks.ids()) {
      const Block& block = function.blocks[id];
      for (const Instruction& instruction : block.instructions) {
        for (Value result : instruction.results)
          borrowed[result.local()] = what_it_gives(instruction) == Gives::Lent && holds(instruction.operands[0]);
      }
      if (block.terminator.kind != Exit::Jump) continue;
      const ValueList& parameters = function.blocks[block.terminator.target].parameters;
      for (size_t index = 0; index < parameters.size(); ++index) {
        if (holds(block.terminator.operands[index]) || !holds(parameters[index])) continue;
        borrowed[parameters[index].local()] = false;
        changed |= block.terminator.target <= id;
      }
    }
  }
  return borrowed;
}

void decide_ownership(Program& program) {
  Reach reach = find_reach(program);
  Inference(program, reach).run();
}

}  // namespace xo::mir
