// An array's elements and length are behind a cell, so that it can grow. A loop that resizes no array of that type need
// look only once, which leaves its bounds checks to compare against a plain number.
//
//   loop: s = slots_get a.cell; check i < s.length; ...      =>      s = slots_get a.cell
//                                                                    loop: check i < s.length; ...
//
// These reads cannot fail, so they may move ahead of the branches that guard them.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "mir/analysis/call_graph.hpp"
#include "mir/analysis/flow.hpp"
#include "mir/optimise/optimise.hpp"

namespace xo::mir {
namespace {

bool runs_other_code(const Instruction& instruction) {
  using enum Primitive;
  return instruction.is(Attempt) || instruction.is(Resume) || instruction.is(Suspend) || instruction.is(Poll);
}

// A global, all cells of one type, or the used sizes of all buffers.
using Store = std::pair<GlobalId, TypeId>;

struct Writes {
  std::set<Store> places;
  // Set by a call of a closure or of the host.
  bool is_anything = false;

  bool includes(Store place) const { return is_anything || places.contains(place); }
  size_t weight() const { return places.size() + (is_anything ? 1 : 0); }
};

class WriteAnalysis {
 public:
  WriteAnalysis(const Program& program, const Reach& reach) : program_(program), writes_(program.functions.size()) {
    for (bool changed = true; std::exchange(changed, false);) {
      for (FunctionId id : reach.functions) {
        const Function& function = program.functions[id];
        Writes found{.is_anything = function.info.import.has_value()};
        for (const Block& block : function.blocks) add(found, function, block);
        changed |= found.weight() > writes_[id].weight();
        writes_[id] = std::move(found);
      }
    }
    for (core::Hook hook : core::late_hooks) {
      if (program.hooks[hook]) by_heap.places.insert_range(writes_[program.hooks[hook]].places);
    }
    by_heap.places.erase({{}, core::buffer_type});
  }

  void add(Writes& writes, const Function& function, const Block& block) const {
    // No loop goes on after a failure.
    if (block.terminator.kind == Exit::Unreachable) return;
    for (const Instruction& instruction : block.instructions) {
      if (instruction.op == Op::Call) {
        writes.places.insert_range(writes_[instruction.callee].places);
        writes.is_anything |= writes_[instruction.callee].is_anything;
      } else if (instruction.op == Op::Apply || runs_other_code(instruction)) {
        writes.is_anything = true;
      } else if (instruction.op == Op::SetGlobal) {
        writes.places.emplace(instruction.global, TypeId());
      } else if (instruction.is(Primitive::SlotsSet) || instruction.is(Primitive::SlotsTake) ||
                 instruction.is(Primitive::BufferSetUsed)) {
        const TypeId type = program_.type_of(function, instruction.operands[0]);
        if (type == core::buffer_type || program_.types.is_cell(type)) writes.places.emplace(GlobalId(), type);
      }
    }
  }

  // The variables that making or freeing any cell may write.
  Writes by_heap;

 private:
  const Program& program_;
  Table<FunctionId, Writes> writes_;
};

class Hoister {
 public:
  Hoister(Program& program, const WriteAnalysis& analysis, Function& function)
      : program_(program),
        function_(function),
        flow_(function),
        loops_(function, flow_),
        definitions_(find_definitions(function)),
        homes_(function.locals.size()),
        hoisted_(function.blocks.size()) {
    for (BlockId id : function.blocks.ids()) {
      const Block& block = function.blocks[id];
      for (Value parameter : block.parameters) homes_[parameter.local()] = id;
      for (const Instruction& instruction : block.instructions) {
        for (Value result : instruction.results) homes_[result.local()] = id;
      }
      for (BlockId loop = loops_.innermost(id); loop; loop = loops_.parent(loop))
        analysis.add(writes_.try_emplace(loop, analysis.by_heap).first->second, function, block);
    }
  }

  void run() {
    for (BlockId id : function_.blocks.ids()) {
      BlockList around;
      for (BlockId loop = loops_.innermost(id); loop; loop = loops_.parent(loop)) around.push_back(loop);
      for (const Instruction& read : function_.blocks[id].instructions) {
        if (!place_read_by(read)) continue;
        for (BlockId loop : std::views::reverse(around)) {
          const Value before = is_entered_once(loop) ? value_before(loop, read.results[0]) : Value();
          if (!before) continue;
          replaced_.emplace_back(read.results[0], before);
          break;
        }
      }
    }
    if (replaced_.empty()) return;
    for (BlockId id : function_.blocks.ids()) function_.blocks[id].instructions.append_range(hoisted_[id]);
    Renaming renaming(function_);
    for (auto [read, before] : replaced_) renaming.replace(read, before);
    renaming.apply(function_);
  }

 private:
  std::optional<Store> place_read_by(const Instruction& read) const {
    if (read.op == Op::Global) return Store(read.global, {});
    if (!read.is(Primitive::SlotsGet) && !read.is(Primitive::BufferUsed)) return std::nullopt;
    const TypeId type = program_.type_of(function_, read.operands[0]);
    return type == core::buffer_type || program_.types.is_cell(type) ? std::optional(Store({}, type)) : std::nullopt;
  }

  bool is_entered_once(BlockId header) const { return flow_.predecessors(header)[1] >= header; }

  bool can_hoist(BlockId loop, const Instruction& read) const {
    if (const std::optional<Store> place = place_read_by(read)) return !writes_.at(loop).includes(*place);
    if (read.op != Op::Field) return false;
    const TypeId record = program_.type_of(function_, read.operands[0]);
    return program_.types[record].kind != TypeKind::Function && program_.types.variants(record).size() == 1;
  }

  // The same value, at hand where the loop is entered; none if it may differ from round to round.
  Value value_before(BlockId loop, Value value) {
    if (value.is_constant()) return program_.constants[value].is_blank ? Value() : value;
    if (!loops_.contains(loop, homes_[value.local()])) return value;
    const Instruction* original = definitions_[value.local()];
    if (!original || !can_hoist(loop, *original)) return {};
    Instruction read = *original;
    Value subject;
    if (!read.operands.empty()) {
      subject = read.operands[0] = value_before(loop, read.operands[0]);
      if (!subject) return {};
    }
    const BlockId entry = flow_.predecessors(loop)[0];
    Value& shared = shared_[{entry, read.operation(), subject}];
    if (shared) return shared;
    read.results = {shared = function_.add_local(function_.locals[value.local()])};
    hoisted_[entry].push_back(std::move(read));
    return shared;
  }

  Program& program_;
  Function& function_;
  Flow flow_;
  Loops loops_;
  Table<LocalId, const Instruction*> definitions_;
  Table<LocalId, BlockId> homes_;
  std::map<BlockId, Writes> writes_;
  // What goes at the end of each block.
  Table<BlockId, std::vector<Instruction>> hoisted_;
  std::map<std::tuple<BlockId, decltype(Instruction().operation()), Value>, Value> shared_;
  std::vector<std::pair<Value, Value>> replaced_;
};

}  // namespace

void hoist_reads(Program& program) {
  const Reach reach = find_reach(program);
  const WriteAnalysis analysis(program, reach);
  for (FunctionId id : reach.functions) Hoister(program, analysis, program.functions[id]).run();
}

}  // namespace xo::mir
