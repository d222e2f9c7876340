// Follows Ints, Words and enumerations through a program, from nothing being reached until no bounds move.
//
//   fn main() { sum(0, 1) }                            i is from 1 to 101, because of the test
//   fn sum(total, i) {                                 total is from 0 to 1,000,002, because of the remainder
//     if i > 100 { total } else { sum({ total * 31 + i } % 1_000_003, i + 1) } }
//
// Within a function it goes down the dominator tree, and narrows a value in the blocks that a test of it guards. A
// branch that cannot be taken is not followed, so the runtime's code for large numbers spoils no bounds.
#include "mir/integers/survey.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_set>
#include <utility>

#include "base/hash.hpp"
#include "core/integers.hpp"
#include "mir/analysis/flow.hpp"

namespace xo::mir {
namespace {

// Past so many looks at an average instruction, bounds are given up instead of being moved.
constexpr size_t looks_per_instruction = 60;
constexpr size_t free_looks = 1'000'000;
// How many callers may wait for a callee's bounds.
constexpr uint32_t deepest_callee = 64;

bool move(Pool& pool, Bounds seen) {
  if (either(pool.bounds, seen) == pool.bounds) return false;
  pool.bounds = widen(pool.bounds, seen, pool.moves++);
  return true;
}

class ProgramSurvey {
 public:
  struct Progress {
    bool is_due = false;
    bool is_active = false;
    bool is_known = false;
    // The parameters of its loops.
    std::map<LocalId, Pool> carried;
  };

  ProgramSurvey(Program& program, Pools& pools)
      : program(program),
        pools(pools),
        facts(program.functions.size()),
        progress(program.functions.size()),
        seen_constants_(program.constants.size()) {
    for (const Function& function : program.functions) looks_left_ += looks_per_instruction * function.locals.size();
  }

  void run();

  bool is_followed(TypeId type) {
    if (type == core::int_type || type == core::word_type || type == core::bool_type) return true;
    if (core::is_number(type) || type == core::nil_type) return false;
    const auto [entry, is_new] = enumerations_.try_emplace(type);
    if (is_new) entry->second = program.types.is_enumeration(type) && program.types.variants(type).size() > 1;
    return entry->second;
  }

  static Bounds all_of(TypeId type) { return type == core::int_type ? Bounds::any() : Bounds::word(); }

  Bounds bounds_of(const Constant& constant) const {
    if (constant.is_blank) return Bounds::exactly(0);
    if (!constant.is_large_int()) return Bounds::exactly(constant.value);
    const ValueList& parts = program.constants[constant.fields[0]].fields;
    if (std::cmp_not_equal(program.constants[parts[core::digits_field]].value, core::unsigned_variant))
      return Bounds::any();
    return Bounds::exactly(static_cast<uint64_t>(program.constants[parts[core::low_field]].value));
  }

  void write(PoolId first, size_t offset, Bounds bounds) {
    if (!move(pools[first, offset], bounds)) return;
    for (const FunctionId reader : std::exchange(pools[first, offset].readers, {})) revisit(reader);
  }

  Bounds read(PoolId first, size_t offset, TypeId type, FunctionId reader) {
    if (is_hurried()) write(first, offset, all_of(type));
    Pool& pool = pools[first, offset];
    if (pool.readers.empty() || pool.readers.back() != reader) pool.readers.push_back(reader);
    return pool.bounds;
  }

  void reach(FunctionId id) {
    if (!std::exchange(progress[id].is_known, true)) revisit(id);
  }

  void reach_variant(TypeId type, uint32_t variant) {
    if (program.types[type].kind != TypeKind::Function) return;
    reach(program.types.variants(type)[variant].entry);
  }

  void reach_constant(Value root);
  void visit_if_due(FunctionId id);
  void spend(size_t looks) { looks_left_ -= std::min(looks, looks_left_); }
  bool is_hurried() const { return looks_left_ == 0; }

  Program& program;
  Pools& pools;
  Table<FunctionId, FunctionFacts> facts;
  Table<FunctionId, Progress> progress;

 private:
  void revisit(FunctionId id) {
    if (!std::exchange(progress[id].is_due, true)) due_.push_back(id);
  }
  void add_root(FunctionId id, Bounds ints);
  void add_constants();

  std::deque<FunctionId> due_;
  Table<ConstantId, bool> seen_constants_;
  std::unordered_map<TypeId, bool> enumerations_;
  size_t looks_left_ = free_looks;
  uint32_t depth_ = 0;
};

class FunctionSurvey {
 public:
  FunctionSurvey(ProgramSurvey& whole, FunctionId id)
      : whole_(whole),
        pools_(whole.pools),
        id_(id),
        function_(whole.program.functions[id]),
        facts_(whole.facts[id]),
        flow_(function_),
        definitions_(find_definitions(function_)),
        bounds_(function_.locals.size()),
        arrivals_(function_.blocks.size()) {
    facts_.locals.resize(function_.locals.size());
    facts_.blocks.resize(function_.blocks.size());
  }

  // Says whether a loop brought more than was assumed of it.
  bool sweep() {
    whole_.spend(function_.locals.size() + 1);
    has_moved_ = false;
    narrowings_.clear();
    std::ranges::fill(bounds_, Bounds());
    std::ranges::fill(facts_.blocks, BlockFacts());
    facts_.blocks[entry_block].is_reached = true;
    for (const BlockId id : flow_.dominator_order()) {
      if (!facts_.blocks[id].is_reached) continue;
      enter(id);
      const Block& block = function_.blocks[id];
      for_each_operand(block, [&](Value operand) { whole_.reach_constant(operand); });
      for (const Instruction& instruction : block.instructions) follow(instruction);
      leave(block.terminator);
    }
    return has_moved_;
  }

 private:
  struct Narrowing {
    BlockId scope;
    LocalId local;
    Bounds before;
  };

  // What a Switch has shown of its subject, in a block that nothing else leads to.
  struct Arrival {
    Value subject;
    Bounds bounds;
  };

  TypeId type_of(Value value) const { return whole_.program.type_of(function_, value); }
  bool is_followed(Value value) const { return whole_.is_followed(type_of(value)); }

  Bounds of(Value value) const {
    if (is_followed(value))
      return value.is_local() ? bounds_[value.local()] : whole_.bounds_of(whole_.program.constants[value]);
    if (!core::is_sized(type_of(value))) return Bounds::word();
    const NumberFormat& format = core::format_of(type_of(value));
    return format.is_float || format.bits == 64 ? Bounds::word() : Bounds{format.lowest(), format.highest()};
  }

  void define(Value local, Bounds bounds) {
    if (type_of(local) != core::int_type && !bounds.fits_word()) bounds = Bounds::word();
    bounds_[local.local()] = bounds;
    LocalFacts& facts = facts_.locals[local.local()];
    facts.fits_word = bounds.fits_word();
    facts.fits_unsigned = bounds.fits_unsigned();
    facts.keeps_check = bounds.is_far() || bounds.is_empty();
  }

  void read(Value local, PoolId first, size_t offset) {
    if (is_followed(local)) define(local, whole_.read(first, offset, type_of(local), id_));
  }

  void write(std::span<const Value> values, PoolId first, size_t offset = 0) {
    for (const Value value : values) {
      if (is_followed(value)) whole_.write(first, offset, of(value));
      ++offset;
    }
  }

  void enter(BlockId id) {
    for (; !narrowings_.empty() && !flow_.dominates(narrowings_.back().scope, id); narrowings_.pop_back())
      bounds_[narrowings_.back().local] = narrowings_.back().before;
    here_ = id;
    const ValueList& parameters = function_.blocks[id].parameters;
    for (size_t index = 0; index < parameters.size(); ++index) {
      const Value parameter = parameters[index];
      if (id == entry_block) {
        read(parameter, pools_.signature(id_), index);
      } else if (is_followed(parameter)) {
        define(parameter, flow_.is_loop_header(id) ? carried(parameter).bounds : bounds_[parameter.local()]);
      }
    }
    if (arrivals_[id].subject) learn(arrivals_[id].subject, arrivals_[id].bounds);
  }

  Pool& carried(Value parameter) {
    Pool& pool = whole_.progress[id_].carried[parameter.local()];
    if (whole_.is_hurried()) pool.bounds = ProgramSurvey::all_of(type_of(parameter));
    return pool;
  }

  void narrow(Value value, Bounds bounds) {
    if (!value.is_local() || !is_followed(value)) return;
    narrowings_.emplace_back(here_, value.local(), of(value));
    bounds_[value.local()] = both(of(value), bounds);
  }

  void learn(Value subject, Bounds bounds) {
    narrow(subject, bounds);
    const Instruction* test = subject.is_local() ? definitions_[subject.local()] : nullptr;
    if (test != nullptr && test->op == Op::Primitive && type_of(subject) == core::bool_type &&
        bounds.has(0) != bounds.has(1))
      learn_outcome(*test, bounds.has(1));
  }

  void learn_outcome(const Instruction& test, bool holds) {
    if (test.operands.empty() || !is_followed(test.operands[0])) return;
    const Value left = test.operands[0];
    const Value right = test.operands.back();
    switch (test.primitive) {
      case Primitive::Not: return learn(left, Bounds::exactly(holds ? 0 : 1));
      case Primitive::IsSmall: return narrow(left, holds ? Bounds::word() : Bounds::any());
      case Primitive::Less: return holds ? learn_order(left, right, true) : learn_order(right, left, false);
      case Primitive::LessEqual: return holds ? learn_order(left, right, false) : learn_order(right, left, true);
      case Primitive::Greater: return holds ? learn_order(right, left, true) : learn_order(left, right, false);
      case Primitive::GreaterEqual: return holds ? learn_order(right, left, false) : learn_order(left, right, true);
      case Primitive::UnsignedLess:
        if (holds && of(right).lowest >= 0) narrow(left, both(of(right).below(true), {0, INT64_MAX}));
        return;
      case Primitive::Identical:
        narrow(left, holds ? of(right) : without(of(left), of(right)));
        return narrow(right, holds ? of(left) : without(of(right), of(left)));
      default: return;
    }
  }

  void learn_order(Value lesser, Value greater, bool is_strict) {
    const Bounds above = of(lesser).above(is_strict);
    narrow(lesser, of(greater).below(is_strict));
    narrow(greater, above);
  }

  // Only a single value at either end can be left out.
  static Bounds without(Bounds bounds, Bounds excluded) {
    if (excluded.lowest != excluded.highest) return bounds;
    if (bounds.lowest == excluded.lowest) return both(bounds, excluded.above(true));
    return bounds.highest == excluded.highest ? both(bounds, excluded.below(true)) : bounds;
  }

  void follow(const Instruction& instruction) {
    const ValueList& operands = instruction.operands;
    const Value result = instruction.results.empty() ? Value() : instruction.results[0];
    switch (instruction.op) {
      case Op::Primitive: return follow_primitive(instruction);
      case Op::Call: return follow_call(instruction);
      case Op::Apply: return follow_apply(instruction);
      case Op::Global: return read(result, pools_.global(instruction.global), 0);
      case Op::SetGlobal: return write(operands, pools_.global(instruction.global));
      case Op::Construct:
      case Op::OpenCell:
        if (is_followed(result)) return define(result, Bounds::exactly(instruction.variant));
        whole_.reach_variant(type_of(result), instruction.variant);
        return write(operands, pools_.accessed(id_, result));
      case Op::Field: return read(result, pools_.accessed(id_, result), 0);
      case Op::Load:
        return define(result, instruction.stored == core::u32_type ? Bounds{0, UINT32_MAX} : Bounds::word());
      default: return;
    }
  }

  void follow_call(const Instruction& call) {
    whole_.reach(call.callee);
    if (whole_.program.functions[call.callee].info.import) return follow_import(call);
    write(call.operands, pools_.signature(call.callee));
    whole_.visit_if_due(call.callee);
    read(call.results[0], pools_.signature(call.callee), call.operands.size());
  }

  // It gives a word, or a tuple of them.
  void follow_import(const Instruction& call) {
    const TypeId type = type_of(call.results[0]);
    define(call.results[0], Bounds::word());
    if (whole_.program.types[type].kind != TypeKind::Tuple) return;
    const PoolId parts = pools_.parts(pools_.find(pools_.signature(call.callee), call.operands.size()), type, 0);
    for (size_t index = 0; index < whole_.program.types[type].arguments.size(); ++index)
      whole_.write(parts, index, Bounds::word());
  }

  void follow_apply(const Instruction& apply) {
    const PoolId signature = pools_.signature(type_of(apply.operands[0]));
    write(apply.operands, signature);
    read(apply.results[0], signature, apply.operands.size());
  }

  void follow_primitive(const Instruction& instruction) {
    const ValueList& operands = instruction.operands;
    const Value result = instruction.results[0];
    if (instruction.is(Primitive::Attempt)) return follow_apply(instruction);
    if (instruction.is(Primitive::SlotsSet)) return write(operands.from(2), pools_.accessed(id_, result));
    if (instruction.is(Primitive::SlotsGet) || instruction.is(Primitive::SlotsTake))
      return read(result, pools_.accessed(id_, result), 0);
    if (instruction.is(Primitive::Unpack)) whole_.write(pools_.accessed(id_, result), core::low_field, Bounds::word());
    if (!operands.empty()) {
      facts_.locals[result.local()].left_fits = of(operands[0]).fits_word();
      facts_.locals[result.local()].right_fits = of(operands[operands.size() > 1 ? 1 : 0]).fits_word();
    }
    if (!is_followed(result)) return;
    if (operands.empty() || instruction.is(Primitive::Pack))
      return define(result, ProgramSurvey::all_of(type_of(result)));
    if (instruction.is(Primitive::Within))
      return define(result, both(of(operands[0]), either(of(operands[1]), of(operands[2]))));
    define(result, results(instruction.primitive, of(operands[0]), of(operands[operands.size() > 1 ? 1 : 0])));
  }

  void leave(const Terminator& exit) {
    if (exit.kind == Exit::Return) return write(exit.operands, pools_.signature(id_), function_.parameters().size());
    if (exit.kind == Exit::Switch) return leave_by_switch(exit);
    if (exit.kind != Exit::Jump) return;
    facts_.blocks[exit.target].is_reached = true;
    const ValueList& parameters = function_.blocks[exit.target].parameters;
    for (size_t index = 0; index < parameters.size(); ++index) {
      if (!is_followed(parameters[index])) continue;
      const Bounds given = of(exit.operands[index]);
      if (flow_.is_loop_header(exit.target)) {
        has_moved_ |= move(carried(parameters[index]), given) && exit.target <= here_;
      } else {
        bounds_[parameters[index].local()] = either(bounds_[parameters[index].local()], given);
      }
    }
  }

  void leave_by_switch(const Terminator& exit) {
    const Value subject = exit.operands[0];
    Bounds bounds = of(subject);
    if (type_of(subject) == core::bool_type) bounds = both(bounds, {0, 1});
    facts_.blocks[here_].subject_fits = bounds.fits_word();
    const auto take = [&](BlockId target, Bounds there) {
      if (there.is_empty()) return;
      facts_.blocks[target].is_reached = true;
      if (flow_.predecessors(target).size() == 1) arrivals_[target] = {subject, there};
    };
    Bounds others = bounds;
    for (const Case& option : exit.cases) {
      take(option.target, both(bounds, Bounds::exactly(option.key)));
      others = without(others, Bounds::exactly(option.key));
    }
    take(exit.target, others);
  }

  ProgramSurvey& whole_;
  Pools& pools_;
  FunctionId id_;
  const Function& function_;
  FunctionFacts& facts_;
  Flow flow_;
  Table<LocalId, const Instruction*> definitions_;
  // In the current block.
  Table<LocalId, Bounds> bounds_;
  std::vector<Narrowing> narrowings_;
  Table<BlockId, Arrival> arrivals_;
  BlockId here_;
  bool has_moved_ = false;
};

void ProgramSurvey::run() {
  for (const core::Hook hook : core::late_hooks) add_root(program.hooks[hook], Bounds::any());
  add_root(program.start, Bounds::word());
  for (const Export& exported : program.exports) add_root(exported.function, Bounds::word());
  for (const GlobalId id : program.globals.ids()) {
    const Constant& initial = program.constants[program.globals[id].initial];
    reach_constant(program.globals[id].initial);
    if (is_followed(initial.type)) write(pools.global(id), 0, bounds_of(initial));
  }
  add_constants();
  for (; !due_.empty(); due_.pop_front()) visit_if_due(due_.front());
}

void ProgramSurvey::add_root(FunctionId id, Bounds ints) {
  if (!id) return;
  reach(id);
  const Function& function = program.functions[id];
  for (size_t index = 0; index < function.parameters().size(); ++index) {
    const bool is_int = function.locals[function.parameters()[index].local()] == core::int_type;
    write(pools.signature(id), index, is_int ? ints : Bounds::word());
  }
}

// A list may be too long to recurse along.
void ProgramSurvey::reach_constant(Value root) {
  if (root.is_local() || seen_constants_[root.constant()]) return;
  for (std::vector pending{root}; !pending.empty();) {
    const Value value = pending.back();
    pending.pop_back();
    const Constant& constant = program.constants[value];
    if (seen_constants_[value.constant()] || constant.is_blank) continue;
    seen_constants_[value.constant()] = true;
    pending.append_range(constant.fields);
    reach_variant(constant.type, static_cast<uint32_t>(constant.value));
  }
}

void ProgramSurvey::add_constants() {
  std::unordered_set<uint64_t> added;
  for (std::vector pending = std::move(pools.constants); !pending.empty();) {
    const auto [value, pool] = pending.back();
    pending.pop_back();
    const Constant& constant = program.constants[value];
    if (constant.fields.empty() || !added.insert(pair_key(value.bits(), pools.find(pool).index)).second) continue;
    const bool is_row = program.types[constant.type].kind == TypeKind::Slots;
    const PoolId first = pools.parts(pool, constant.type, is_row ? 0 : static_cast<uint32_t>(constant.value));
    for (size_t index = 0; index < constant.fields.size(); ++index) {
      const Constant& field = program.constants[constant.fields[index]];
      const PoolId part = pools.find(first, is_row ? 0 : index);
      if (is_followed(field.type)) {
        pools[part].bounds = either(pools[part].bounds, bounds_of(field));
      } else if (field.type != core::string_type) {
        pending.emplace_back(constant.fields[index], part);
      }
    }
  }
}

void ProgramSurvey::visit_if_due(FunctionId id) {
  Progress& state = progress[id];
  if (!state.is_due || state.is_active || depth_ == deepest_callee) return;
  state.is_active = true;
  ++depth_;
  FunctionSurvey survey(*this, id);
  for (bool has_moved = false; std::exchange(state.is_due, false) || has_moved;) has_moved = survey.sweep();
  --depth_;
  state.is_active = false;
}

}  // namespace

Table<FunctionId, FunctionFacts> survey_integers(Program& program, Pools& pools) {
  ProgramSurvey survey(program, pools);
  survey.run();
  return std::move(survey.facts);
}

}  // namespace xo::mir
