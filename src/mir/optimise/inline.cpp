#include "mir/optimise/inline.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"

namespace xo::mir {
namespace {

// Gives a callee's places their counterparts inside one call.
class PlaceInliner {
 public:
  PlaceInliner(DebugTables& debug, PlaceId call) : places_(debug.places), call_(call) {}

  // A call without a place is a function's wrapper, which has the same scope.
  PlaceId operator()(PlaceId place) {
    if (!place || !call_) return place;
    if (auto known = copies_.find(place); known != copies_.end()) return known->second;
    Place copy = places_[place];
    copy.inlined_at = copy.inlined_at ? (*this)(copy.inlined_at) : call_;
    return copies_[place] = places_.add(copy);
  }

 private:
  Table<PlaceId, Place>& places_;
  PlaceId call_;
  std::unordered_map<PlaceId, PlaceId> copies_;
};

}  // namespace

void inline_call(DebugTables& debug, Function& caller, BlockId block, size_t index, const Function& callee,
                 InliningId inlining) {
  std::vector<Instruction>& instructions = caller.blocks[block].instructions;
  auto place = instructions.begin() + static_cast<ptrdiff_t>(index);
  Instruction call = std::move(*place);
  Block rest{call.results, {std::move_iterator(place + 1), std::move_iterator(instructions.end())}};
  instructions.erase(place, instructions.end());
  BlockId after(caller.blocks.size());
  auto moved = [&](BlockId original) { return BlockId(after.index + 1 + original.index); };
  rest.terminator = std::exchange(caller.blocks[block].terminator, Terminator::jump(moved(entry_block), call.operands));
  caller.blocks.add(std::move(rest));

  PlaceInliner inlined(debug, call.place);
  Table<LocalId, Value> copies(callee.locals.size());
  auto rename = [&](Value& value) {
    if (!value.is_local()) return;
    Value& copy = copies[value.local()];
    if (!copy) copy = caller.add_local(callee.locals[value.local()]);
    value = copy;
  };
  for (Block copy : callee.blocks) {
    std::ranges::for_each(copy.parameters, rename);
    for (Instruction& instruction : copy.instructions) {
      std::ranges::for_each(instruction.results, rename);
      instruction.inlined_by = inlining;
      instruction.place = inlined(instruction.place);
    }
    copy.terminator.place = inlined(copy.terminator.place);
    for_each_operand(copy, rename);
    for_each_successor(copy.terminator, [&](BlockId& next) { next = moved(next); });
    if (copy.terminator.kind == Exit::Return)
      copy.terminator = Terminator::jump(after, std::move(copy.terminator.operands));
    caller.blocks.add(std::move(copy));
  }
}

// The copy starts by building the closures again, and folding does the rest.
Function specialise(Program& program, const Function& general, std::span<const KnownArgument> known) {
  Function copy = general;
  copy.info.home.clear();
  copy.is_left_plain = false;
  Block& entry = copy.blocks[entry_block];
  entry.parameters = {};
  for (uint32_t index = 0; index < general.parameters().size(); ++index) {
    Value parameter = general.parameters()[index];
    auto argument = std::ranges::find(known, index, &KnownArgument::parameter);
    if (argument == known.end()) {
      entry.parameters.push_back(parameter);
      continue;
    }
    const core::Variant& closure = program.types.variants(argument->closure.type)[argument->closure.variant];
    Instruction rebuild{.op = Op::Construct, .variant = argument->closure.variant, .results = {parameter}};
    for (TypeId capture : closure.fields) rebuild.operands.push_back(copy.add_local(capture));
    entry.parameters.append(rebuild.operands);
    entry.instructions.insert(entry.instructions.begin(), std::move(rebuild));
    append(copy.info.name, '[', closure.name, ']');
  }
  return copy;
}

}  // namespace xo::mir
