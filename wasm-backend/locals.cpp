// Gives each value a wasm local. Binaryen does best when each has its own, but engines allow only 50,000 and take time
// for each at every branch. So in a large function, or in one that Binaryen will not see, values that are never live
// together share one. In SSA form it is enough to hand them out in the order of the blocks.
#include "wasm-backend/locals.hpp"

#include <algorithm>
#include <map>

#include "mir/analysis/liveness.hpp"

namespace xo::wasm {
namespace {

constexpr size_t most_unshared_locals = 2000;

class Assigner {
 public:
  Assigner(const mir::Function& function, const mir::Flow& flow, const TypeOfSlot& type_of, bool shares)
      : function_(function), type_of_(type_of), remaining_uses_(function.locals.size()) {
    locals_.indices.resize(function.locals.size());
    if (!shares && function.locals.size() <= most_unshared_locals) return;
    liveness_.emplace(function, flow, Table<mir::LocalId, bool>(function.locals.size(), true));
    find_partners();
  }

  Locals run() && {
    for (mir::BlockId id : function_.blocks.ids()) {
      const mir::Block& block = function_.blocks[id];
      if (liveness_) start_block(id, *liveness_);
      define(block.parameters);
      for (const mir::Instruction& instruction : block.instructions) {
        define(instruction.results);
        if (liveness_) finish(instruction);
      }
    }
    return std::move(locals_);
  }

 private:
  // A jump copies nothing if its argument is in the parameter's local already.
  void find_partners() {
    partners_.resize(function_.locals.size());
    for (const mir::BlockId id : function_.blocks.ids()) {
      const mir::Terminator& exit = function_.blocks[id].terminator;
      for (size_t index = 0; exit.kind == mir::Exit::Jump && index < exit.operands.size(); ++index) {
        if (!exit.operands[index].is_local()) continue;
        const mir::LocalId argument = exit.operands[index].local();
        const mir::LocalId parameter = function_.blocks[exit.target].parameters[index].local();
        if (exit.target > id && !partners_[parameter]) {
          partners_[parameter] = argument;
        } else if (!partners_[argument]) {
          partners_[argument] = exit.target > id ? partners_[parameter] : parameter;
        }
      }
    }
  }

  void define(const mir::ValueList& values) {
    for (mir::Value value : values) {
      ValueType type = type_of_(function_.locals[value.local()]);
      std::vector<uint32_t>& unused = unused_[type];
      if (unused.empty()) {
        unused.push_back(static_cast<uint32_t>(locals_.types.size()));
        locals_.types.push_back(type);
      }
      if (const mir::LocalId partner = partners_.empty() ? mir::LocalId() : partners_[value.local()]) {
        const auto wanted = std::ranges::find(unused, locals_.indices[partner]);
        if (wanted != unused.end()) std::swap(*wanted, unused.back());
      }
      locals_.indices[value.local()] = unused.back();
      unused.pop_back();
    }
  }

  void start_block(mir::BlockId id, const mir::Liveness& liveness) {
    std::vector<bool> is_taken(locals_.types.size());
    for (mir::LocalId live : liveness.at_start(id)) is_taken[locals_.indices[live]] = true;
    for (auto& [type, unused] : unused_) unused.clear();
    for (uint32_t index = 0; index < is_taken.size(); ++index) {
      if (!is_taken[index]) unused_[locals_.types[index]].push_back(index);
    }
    const mir::Block& block = function_.blocks[id];
    mir::for_each_operand(block, [&](mir::Value operand) {
      if (operand.is_local()) remaining_uses_[operand.local()] = 0;
    });
    for (mir::LocalId live : liveness.at_end(block)) remaining_uses_[live] = 1;
    mir::for_each_operand(block, [&](mir::Value operand) {
      if (operand.is_local()) ++remaining_uses_[operand.local()];
    });
  }

  void finish(const mir::Instruction& instruction) {
    auto let_go = [&](mir::Value value) {
      uint32_t index = locals_.indices[value.local()];
      unused_[locals_.types[index]].push_back(index);
    };
    for (mir::Value operand : instruction.operands) {
      if (operand.is_local() && --remaining_uses_[operand.local()] == 0) let_go(operand);
    }
    for (mir::Value result : instruction.results) {
      if (remaining_uses_[result.local()] == 0) let_go(result);
    }
  }

  const mir::Function& function_;
  const TypeOfSlot& type_of_;
  // Only if locals are shared.
  std::optional<mir::Liveness> liveness_;
  // The value whose local each would best have.
  Table<mir::LocalId, mir::LocalId> partners_;
  Locals locals_;
  std::map<ValueType, std::vector<uint32_t>> unused_;
  // In the current block, plus one if the value is needed after it.
  Table<mir::LocalId, uint32_t> remaining_uses_;
};

}  // namespace

Locals assign_locals(const mir::Function& function, const mir::Flow& flow, const TypeOfSlot& type_of, bool shares) {
  return Assigner(function, flow, type_of, shares).run();
}

}  // namespace xo::wasm
