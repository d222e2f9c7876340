// Once lowered, the instances of a generic function often have the same code. Callees come first, so that those which
// call merged functions can be merged too. A cycle of functions is merged whole with another.
#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "mir/analysis/call_graph.hpp"
#include "mir/lower/lower.hpp"
#include "mir/lower/outline.hpp"

namespace xo::mir {
namespace {

// For each piece of data, the first with the same bytes. An empty row is the same for many types.
Table<DataId, DataId> find_equal_data(const Program& program) {
  Table<DataId, DataId> firsts;
  std::map<std::pair<std::string_view, uint32_t>, DataId> known;
  for (const DataId id : program.data.ids()) {
    const Data& data = program.data[id];
    const bool is_plain = !data.is_mutable && data.links.empty();
    firsts.add(is_plain ? known.try_emplace({data.bytes, data.alignment}, id).first->second : id);
  }
  return firsts;
}

class Merger {
 public:
  explicit Merger(Program& program)
      : program_(program),
        equal_data_(find_equal_data(program)),
        is_named_(program.functions.size()),
        kept_(program.functions.size()),
        ranks_(program.functions.size()) {}

  void run() {
    if (program_.start) is_named_[program_.start] = true;
    for (const Export& exported : program_.exports) {
      if (exported.function) is_named_[exported.function] = true;
    }
    for (const Component& component : components(direct_calls(program_))) {
      if (program_.functions[FunctionId(component[0])].is_live()) merge(component);
    }
    for (Function& function : program_.functions) {
      for (Block& block : function.blocks) {
        for (Instruction& instruction : block.instructions) {
          if (instruction.callee) instruction.callee = kept_[instruction.callee];
        }
      }
    }
    for (FunctionId& entry : program_.entries) {
      if (entry) entry = kept_[entry];
    }
  }

 private:
  void merge(const Component& component) {
    for (uint32_t rank = 0; rank < component.size(); ++rank) ranks_[FunctionId(component[rank])] = rank;
    std::vector<uint64_t> key;
    for (const uint32_t member : component) describe(FunctionId(member), key);
    const Component& first = firsts_.try_emplace(std::move(key), component).first->second;
    for (size_t rank = 0; rank < component.size(); ++rank) {
      kept_[FunctionId(component[rank])] = FunctionId(first[rank]);
      if (first[rank] != component[rank]) program_.functions[FunctionId(component[rank])] = {};
    }
  }

  void describe(FunctionId id, std::vector<uint64_t>& key) const {
    const Function& function = program_.functions[id];
    const bool is_unique = is_named_[id] || function.info.import || function.info.hook;
    const Outline outline = outline_of(program_, function);
    key.push_back(is_unique ? id.index : UINT64_MAX);
    key.append_range(outline.code);
    for (const GlobalId global : outline.globals) key.push_back(global.index);
    for (const DataId data : outline.data) key.push_back(equal_data_[data].index);
    for (const FunctionId callee : outline.callees) {
      if (callee == program_.hooks[core::Hook::Overflow]) continue;
      key.push_back(kept_[callee] ? kept_[callee].index : pair_key(1, ranks_[callee]));
    }
  }

  Program& program_;
  const Table<DataId, DataId> equal_data_;
  Table<FunctionId, bool> is_named_;
  Table<FunctionId, FunctionId> kept_;
  // Within its component.
  Table<FunctionId, uint32_t> ranks_;
  std::map<std::vector<uint64_t>, Component> firsts_;
};

}  // namespace

void merge_functions(Program& program) {
  Merger(program).run();
}

}  // namespace xo::mir
