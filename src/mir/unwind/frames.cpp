#include "mir/unwind/frames.hpp"

#include <algorithm>
#include <utility>

#include "mir/analysis/liveness.hpp"
#include "mir/optimise/optimise.hpp"
#include "mir/unwind/function_unwinder.hpp"
#include "mir/unwind/resumption.hpp"

namespace xo::mir {
namespace {

constexpr size_t most_points_to_copy = 5;
constexpr size_t most_blocks_to_copy = 80;
constexpr size_t most_plain_blocks_to_copy = 20;

// All the places at which a function is saved share one variant. Its fields are shared where their types agree.
class FrameSaver {
 public:
  FrameSaver(Program& program, Frames& frames, FunctionId id)
      : program_(program), frames_(frames), id_(id), function_(program.functions[id]) {}

  void run() {
    find_points();
    if (points_.empty()) return;
    const Flow flow(function_);
    const Liveness liveness(function_, flow, Table<LocalId, bool>(function_.locals.size(), true));
    const bool reenters = should_reenter();
    has_index_ = reenters || points_.size() > 1;
    if (has_index_) fields_.push_back(core::u32_type);
    for (ResumePoint& point : points_) place_values(point, liveness);
    for (size_t index = 0; index < points_.size(); ++index) save(index);
    const auto make = reenters ? make_reentry : make_resumption;
    frames_.add_variant(fields_, make(program_, frames_, id_, fields_, points_));
  }

 private:
  // A copy is faster, but has most of the function in it, and the rest of a round again for each loop.
  bool should_reenter() const {
    const size_t most_blocks = function_.info.favours_size ? most_plain_blocks_to_copy : most_blocks_to_copy;
    return (points_.size() > most_points_to_copy || function_.blocks.size() > most_blocks) && can_reenter(function_);
  }

  void find_points() {
    for (const BlockId id : function_.blocks.ids()) {
      Block& block = function_.blocks[id];
      if (block.instructions.size() != 1 || !block.instructions[0].is(Primitive::Suspend)) continue;
      const Instruction marker = std::exchange(block.instructions, {})[0];
      points_.push_back({id, std::exchange(block.terminator, {}), marker.operands, marker.variant != 0});
    }
  }

  // A hole is saved as its cell, so that a frame can be copied like any other value.
  TypeId stored_type(Value value) const {
    const TypeId type = function_.locals[value.local()];
    return program_.types[type].kind == TypeKind::Hole ? program_.types[type].arguments[0] : type;
  }

  void place_values(ResumePoint& point, const Liveness& liveness) {
    ValueList needed = point.onward.operands;
    for (const LocalId local : liveness.at_start(point.onward.target)) needed.push_back(local);
    std::map<TypeId, uint32_t> next_free;
    for (const Value value : needed) {
      if (point.awaited.contains(value)) continue;
      const TypeId type = stored_type(value);
      uint32_t& place = next_free.try_emplace(type, has_index_ ? 1 : 0).first->second;
      while (place < fields_.size() && fields_[place] != type) ++place;
      if (place == fields_.size()) fields_.push_back(type);
      point.saved.emplace_back(value, place++);
    }
  }

  void save(size_t index) {
    const ResumePoint& point = points_[index];
    const BlockId shared = saving_block(point.catches);
    Block& block = function_.blocks[point.block];
    block.instructions = forget(program_, function_, point.awaited);
    ValueList fields = blanks_for(program_, fields_);
    if (has_index_) fields[0] = program_.constants.number(static_cast<int64_t>(index) + 1, core::u32_type);
    for (const auto [value, place] : point.saved) {
      fields[place] = value;
      if (fields_[place] == function_.locals[value.local()]) continue;
      fields[place] = function_.add_local(fields_[place]);
      block.instructions.push_back({.op = Op::Recast, .results = {fields[place]}, .operands = {value}});
    }
    block.terminator = Terminator::jump(shared, std::move(fields));
  }

  BlockId saving_block(bool catches) {
    BlockId& known = catches ? saving_catch_ : saving_;
    if (known) return known;
    Block block{.terminator = Terminator::returning(blanks_for(program_, function_.results)), .is_cold = true};
    for (const TypeId field : fields_) block.parameters.push_back(function_.add_local(field));
    const Value frame = frames_.construct(function_, block, block.parameters);
    block.instructions.push_back(
        call_of(program_.hooks[catches ? core::Hook::SaveCatch : core::Hook::SaveFrame], {frame}));
    return known = function_.blocks.add(std::move(block));
  }

  Program& program_;
  Frames& frames_;
  FunctionId id_;
  Function& function_;
  std::vector<ResumePoint> points_;
  TypeList fields_;
  bool has_index_ = false;
  BlockId saving_;
  BlockId saving_catch_;
};

}  // namespace

Frames::Frames(Program& program) : program_(program), type_(frame_type(program)) {}

void Frames::save_in(FunctionId id) {
  FrameSaver(program_, *this, id).run();
  tidy(program_, program_.functions[id]);
}

void Frames::finish() {
  if (type_) program_.layouts.note_new_closures(type_);
}

FunctionId Frames::running_on_heap(FunctionId root) {
  const Function& inner = program_.functions[root];
  Function outer{.info = inner.info, .results = inner.results, .scope = inner.scope};
  outer.info.name += "/heap";
  outer.info.is_hidden = true;
  Block body;
  TypeList fields;
  for (const Value parameter : inner.parameters()) {
    fields.push_back(inner.locals[parameter.local()]);
    body.parameters.push_back(outer.add_local(fields.back()));
  }
  const Value frame = construct(outer, body, body.parameters);
  body.instructions.push_back(call_of(program_.hooks[core::Hook::RunOnHeap], {frame}));
  body.terminator = Terminator::returning(take_results(outer, body, outer.results));
  outer.blocks.add(std::move(body));

  Instruction call = call_of(root);
  Function entry = start_entry(outer, "/entry", fields, call.operands);
  for (const TypeId slot : outer.results) call.results.push_back(entry.add_local(slot));
  Block& only = entry.blocks[entry_block];
  only.instructions.push_back(call);
  give_results(entry, only, call.results);
  only.terminator = Terminator::returning({});
  add_variant(fields, std::move(entry));
  return program_.functions.add(std::move(outer));
}

Value Frames::construct(Function& function, Block& block, ValueList fields) const {
  if (fields.empty()) return program_.constants.intern({type_, next_variant()});
  const Value frame = function.add_local(type_);
  block.instructions.push_back(
      {.op = Op::Construct, .variant = next_variant(), .results = {frame}, .operands = std::move(fields)});
  return frame;
}

Function Frames::start_entry(const Function& source, std::string_view suffix, const TypeList& fields,
                             ValueList& read) const {
  Function entry{.info = source.info, .scope = source.scope};
  entry.info.name += suffix;
  entry.info.hook.reset();
  Block block{.parameters = {entry.add_local(type_)}};
  for (uint32_t index = 0; index < fields.size(); ++index) {
    read.push_back(entry.add_local(fields[index]));
    block.instructions.push_back({.op = Op::Field,
                                  .variant = next_variant(),
                                  .field = index,
                                  .results = {read.back()},
                                  .operands = block.parameters});
  }
  entry.blocks.add(std::move(block));
  return entry;
}

void Frames::add_variant(TypeList fields, Function entry) {
  std::string name = entry.info.name;
  const FunctionId id = program_.functions.add(std::move(entry));
  program_.types.variants(type_).push_back({std::move(name), std::move(fields), id, id});
}

GlobalId Frames::made_once(GlobalId& known, const char* name, TypeId slot) {
  if (!known)
    known = program_.globals.add({name, slot, blanks_for(program_, {slot})[0], true, std::string(core::runtime_home)});
  return known;
}

std::vector<GlobalId> Frames::places_for(const TypeList& slots, Places& known) {
  std::map<TypeId, uint32_t> counts;
  std::vector<GlobalId> places;
  for (const TypeId slot : slots) {
    places.push_back(made_once(known[{slot, counts[slot]++}], &known == &results_ ? "result" : "saved", slot));
  }
  return places;
}

void Frames::give_results(const Function& function, Block& block, const ValueList& results) {
  TypeList slots;
  for (const Value result : results) slots.push_back(program_.type_of(function, result));
  const std::vector<GlobalId> places = places_for(slots, results_);
  for (size_t index = 0; index < places.size(); ++index)
    block.instructions.push_back({.op = Op::SetGlobal, .global = places[index], .operands = {results[index]}});
}

ValueList Frames::take_results(Function& function, Block& block, const TypeList& slots) {
  return take_from(function, block, places_for(slots, results_));
}

ValueList Frames::take_from(Function& function, Block& block, const std::vector<GlobalId>& places) {
  ValueList results;
  for (const GlobalId place : places) {
    const Global& global = program_.globals[place];
    const bool is_number = core::is_number(global.type);
    results.push_back(function.add_local(global.type));
    block.instructions.push_back(
        {.op = Op::Global, .global = place, .results = {results.back()}, .takes_over = !is_number});
    if (!is_number)
      block.instructions.push_back(
          {.op = Op::SetGlobal, .global = place, .operands = {global.initial}, .fills_blank = true});
  }
  return results;
}

}  // namespace xo::mir
