// An update of a record names every field, so a function that can set each field of a wide one would be quadratic.
// Such updates share one function that copies the record, or reuses it, and then store only what changes.
//
//   s = R(r.0, x, r.2, ... r.99)    =>    copy = call R/copy(r); s = replace R.1(copy, x)
#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unbox/unbox.hpp"

namespace xo::mir {
namespace {

constexpr size_t fewest_slots = 24;
constexpr size_t fewest_updates = 4;

using Kind = std::pair<TypeId, uint32_t>;

struct Update {
  FunctionId function;
  BlockId block;
  size_t index;
  Value record;
  std::vector<uint32_t> changed_slots;
};

bool is_wide(const Instruction& instruction) {
  return instruction.op == Op::Construct && instruction.operands.size() >= fewest_slots;
}

class UpdateFinder {
 public:
  UpdateFinder(Program& program, const Function& function)
      : program_(program), function_(function), definitions_(find_definitions(function)) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.is_call() || may_free(instruction)) note_handed_on(instruction.operands);
      }
      if (block.terminator.kind == Exit::Jump) note_handed_on(block.terminator.operands);
    }
  }

  // Gives no record if the instruction is no update, or had better stay as it is.
  Update match(const Instruction& build) const {
    Update update;
    for (uint32_t slot = 0; slot < build.operands.size(); ++slot) {
      const Value source = source_of(build, slot);
      if (!update.record) update.record = source;
      if (!source || source != update.record) update.changed_slots.push_back(slot);
    }
    const auto is_handed_on = [&](uint32_t slot) { return handed_on_.contains({update.record, slot}); };
    const bool pays = 2 * update.changed_slots.size() < build.operands.size();
    return pays && std::ranges::none_of(update.changed_slots, is_handed_on) ? update : Update();
  }

 private:
  const Instruction* read_of(Value value) const {
    const Instruction* read = value.is_local() ? definitions_[value.local()] : nullptr;
    return read && read->op == Op::Field ? read : nullptr;
  }

  Value source_of(const Instruction& build, uint32_t slot) const {
    const Instruction* read = read_of(build.operands[slot]);
    if (!read || read->field != slot || read->variant != build.variant) return {};
    const TypeId type = program_.type_of(function_, read->operands[0]);
    return type == program_.type_of(function_, build.results[0]) ? read->operands[0] : Value();
  }

  // Such a field may be updated in place, which needs the record to be taken apart first.
  void note_handed_on(const ValueList& values) {
    for (const Value value : values) {
      const TypeId type = program_.type_of(function_, value);
      if (!program_.layouts.is_reference(type) || program_.layouts.is_digits(type)) continue;
      for (const Instruction* read = read_of(value); read; read = read_of(read->operands[0]))
        handed_on_.emplace(read->operands[0], read->field);
    }
  }

  Program& program_;
  const Function& function_;
  const Table<LocalId, const Instruction*> definitions_;
  std::set<std::pair<Value, uint32_t>> handed_on_;
};

std::map<Kind, std::vector<Update>> find_updates(Program& program) {
  std::map<Kind, std::vector<Update>> updates;
  for (const FunctionId id : program.functions.ids()) {
    const Function& function = program.functions[id];
    std::optional<UpdateFinder> finder;
    for (const BlockId block : function.blocks.ids()) {
      const std::vector<Instruction>& instructions = function.blocks[block].instructions;
      for (size_t index = 0; index < instructions.size(); ++index) {
        const Instruction& build = instructions[index];
        if (!is_wide(build)) continue;
        if (!finder) finder.emplace(program, function);
        if (Update found = finder->match(build); found.record)
          updates[{function.locals[build.results[0].local()], build.variant}].emplace_back(
              id, block, index, found.record, std::move(found.changed_slots));
      }
    }
  }
  return updates;
}

FunctionId add_copier(Program& program, Kind kind) {
  const auto [type, variant] = kind;
  Function copier{.info = {concat(program.types.variants(type)[variant].name, "/copy")}, .results = {type}};
  Block body{.parameters = {copier.add_local(type)}};
  Instruction build{.op = Op::Construct, .variant = variant, .results = {copier.add_local(type)}};
  for (const TypeId slot : program.layouts.variant(type, variant).slots) {
    const auto field = static_cast<uint32_t>(build.operands.size());
    build.operands.push_back(copier.add_local(slot));
    body.instructions.push_back({.op = Op::Field,
                                 .variant = variant,
                                 .field = field,
                                 .results = {build.operands.back()},
                                 .operands = body.parameters});
  }
  body.terminator = Terminator::returning(build.results);
  body.instructions.push_back(std::move(build));
  copier.blocks.add(std::move(body));
  return program.functions.add(std::move(copier));
}

void rewrite(Function& function, const Update& update, FunctionId copier) {
  std::vector<Instruction>& instructions = function.blocks[update.block].instructions;
  const Instruction build = instructions[update.index];
  const TypeId type = function.locals[build.results[0].local()];
  std::vector<Instruction> steps{{.op = Op::Call, .callee = copier, .operands = {update.record}, .place = build.place}};
  for (const uint32_t slot : update.changed_slots) {
    const Value cell = function.add_local(type);
    steps.back().results = {cell};
    steps.push_back(
        {.op = Op::Replace, .variant = build.variant, .field = slot, .operands = {cell, build.operands[slot]}});
  }
  steps.back().results = build.results;
  instructions.insert_range(instructions.erase(instructions.begin() + static_cast<ptrdiff_t>(update.index)), steps);
}

}  // namespace

void share_updates(Program& program) {
  std::vector<std::pair<Update, FunctionId>> chosen;
  for (auto& [kind, updates] : find_updates(program)) {
    if (updates.size() < fewest_updates || program.types[kind.first].kind == TypeKind::Function) continue;
    const FunctionId copier = add_copier(program, kind);
    for (Update& update : updates) chosen.emplace_back(std::move(update), copier);
  }
  // From the end of each block, so that those still to come do not move.
  std::ranges::stable_sort(chosen, std::greater(), [](const auto& each) { return each.first.index; });
  std::set<FunctionId> changed;
  for (const auto& [update, copier] : chosen) {
    rewrite(program.functions[update.function], update, copier);
    changed.insert(update.function);
  }
  for (const FunctionId id : changed) remove_dead_code(program.functions[id]);
}

}  // namespace xo::mir
