#include "mir/unbox/escapes.hpp"

#include <algorithm>
#include <utility>

#include "base/components.hpp"

namespace xo::mir {

Escapes::Escapes(Program& program) : program_(program), names_(program.functions.size()) {
  for (FunctionId id : program.functions.ids()) {
    const Table<LocalId, TypeId>& locals = program.functions[id].locals;
    for (LocalId local : locals.ids()) {
      if (!program.types.is_cell(locals[local])) continue;
      names_[id].resize(locals.size());
      names_[id][local] = cells_.add({CellId(cells_.size())});
    }
  }
  if (cells_.empty()) return;
  const Reach reach = find_reach(program);
  for (FunctionId id : program.functions.ids())
    survey(id, reach.call_counts[id] == many_calls || program.functions[id].info.import);
  spread_writes();
  while (!keep_tail_calls(reach)) {
  }
}

void Escapes::survey(FunctionId id, bool has_unseen_callers) {
  const Function& function = program_.functions[id];
  for (BlockId block : function.blocks.ids()) {
    for (Value parameter : function.blocks[block].parameters) {
      if (block != entry_block || has_unseen_callers) escape(id, parameter);
    }
    for (const Instruction& instruction : function.blocks[block].instructions) survey(id, instruction);
    for (Value operand : function.blocks[block].terminator.operands) escape(id, operand);
  }
}

Escapes::CellId Escapes::cell_of(FunctionId function, Value value) const {
  return value.is_local() && value.local().index < names_[function].size() ? names_[function][value.local()] : CellId();
}

Escapes::CellId Escapes::class_of(CellId cell) {
  while (cells_[cell].leader != cell) cell = cells_[cell].leader = cells_[cells_[cell].leader].leader;
  return cell;
}

bool Escapes::is_confined(FunctionId function, Value value) {
  const CellId cell = cell_of(function, value);
  return cell && !cells_[class_of(cell)].escapes;
}

bool Escapes::has_confined(FunctionId function) {
  return std::ranges::any_of(names_[function], [&](CellId cell) { return cell && !cells_[class_of(cell)].escapes; });
}

std::vector<size_t> Escapes::outputs(FunctionId function) {
  std::vector<size_t> places;
  const ValueList& parameters = program_.functions[function].parameters();
  for (size_t index = 0; index < parameters.size(); ++index) {
    if (is_confined(function, parameters[index]) && cells_[cell_of(function, parameters[index])].is_written)
      places.push_back(index);
  }
  return places;
}

void Escapes::escape(FunctionId function, Value value) {
  if (const CellId cell = cell_of(function, value)) cells_[class_of(cell)].escapes = true;
}

void Escapes::survey(FunctionId function, const Instruction& instruction) {
  if (instruction.is(Primitive::SlotsNew) || instruction.op == Op::NameIfLive) return;
  for (Value result : instruction.results) escape(function, result);
  if (instruction.op == Op::Call) return pass(function, instruction);
  const bool writes = instruction.is(Primitive::SlotsSet) || instruction.is(Primitive::SlotsTake);
  const bool is_access = writes || instruction.is(Primitive::SlotsGet);
  if (const CellId cell = writes ? cell_of(function, instruction.operands[0]) : CellId())
    cells_[cell].is_written = true;
  for (Value operand : instruction.operands.from(is_access ? 1 : 0)) escape(function, operand);
}

void Escapes::pass(FunctionId function, const Instruction& call) {
  const ValueList& parameters = program_.functions[call.callee].parameters();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const CellId parameter = cell_of(call.callee, parameters[index]);
    if (!parameter) continue;
    const CellId argument = cell_of(function, call.operands[index]);
    Cell& joined = cells_[class_of(parameter)];
    joined.escapes |= !argument || std::ranges::count(call.operands, call.operands[index]) > 1;
    if (!argument) continue;
    cells_[parameter].sources.push_back(argument);
    joined.escapes |= cells_[class_of(argument)].escapes;
    cells_[class_of(argument)].leader = joined.leader;
  }
}

void Escapes::spread_writes() {
  std::vector<CellId> pending;
  for (CellId cell : cells_.ids()) {
    if (cells_[cell].is_written) pending.push_back(cell);
  }
  while (!pending.empty()) {
    const CellId cell = pending.back();
    pending.pop_back();
    for (CellId source : cells_[cell].sources) {
      if (!std::exchange(cells_[source].is_written, true)) pending.push_back(source);
    }
  }
}

// A function hands back what it writes. In a cycle of tail calls, that must be just what its callee hands back. Tells
// whether that held already.
bool Escapes::keep_tail_calls(const Reach& reach) {
  const auto any_closure = static_cast<uint32_t>(program_.functions.size());
  Graph graph(any_closure + 1);
  for (auto [type, variant] : reach.closures)
    graph[any_closure].push_back(program_.types.variants(type)[variant].entry.index);
  auto for_each_tail_call = [&](const auto& visit) {
    for (FunctionId id : reach.functions) {
      for (const Block& block : program_.functions[id].blocks) {
        if (const Instruction* call = call_in_tail_position(block))
          visit(id, *call, call->op == Op::Call ? call->callee.index : any_closure);
      }
    }
  };
  for_each_tail_call(
      [&](FunctionId caller, const Instruction&, uint32_t callee) { graph[caller.index].push_back(callee); });
  std::vector<uint32_t> cycles(graph.size());
  for (const Component& component : components(graph)) {
    for (uint32_t member : component) cycles[member] = component[0];
  }

  bool holds = true;
  for_each_tail_call([&](FunctionId caller, const Instruction& call, uint32_t callee) {
    if (cycles[caller.index] == cycles[callee]) holds &= keep_tail_call(caller, call);
  });
  return holds;
}

bool Escapes::keep_tail_call(FunctionId caller, const Instruction& call) {
  ValueList owed;
  ValueList received;
  for (size_t place : outputs(caller)) owed.push_back(program_.functions[caller].parameters()[place]);
  for (size_t place : call.op == Op::Call ? outputs(call.callee) : std::vector<size_t>())
    received.push_back(call.operands[place]);
  if (owed == received) return true;
  owed.append(received);
  for (Value cell : owed) escape(caller, cell);
  return false;
}

}  // namespace xo::mir
