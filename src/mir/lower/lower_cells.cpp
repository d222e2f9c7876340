// Lowers cells, closures and counts.
//
//   ys = construct Cons(y, rest)      ys = call take(shape); store ys + 4, rest; store ys + 8, y
//   r = apply f(x)               =>   tag = load f + 4; r = call_entry(f, x, tag)
//   release xs                        call release(xs)
//
// A hole is the address of its cell. The pass starts from the roots, so only what they reach gets data or an entry.
#include <algorithm>
#include <utility>

#include "mir/analysis/flow.hpp"
#include "mir/lower/lower.hpp"
#include "mir/lower/memory_writer.hpp"

namespace xo::mir {
namespace {

class CellLowering : MemoryWriter {
 public:
  using MemoryWriter::MemoryWriter;

  void run() {
    for (const BlockId id : function.blocks.ids()) {
      place = first_place(function.blocks[id]);
      std::vector<Instruction> instructions = std::exchange(function.blocks[id].instructions, {});
      Terminator exit = std::exchange(function.blocks[id].terminator, {});
      block = id;
      function.blocks[id].instructions.reserve(instructions.size());
      for (Instruction& instruction : instructions) {
        if (instruction.place && !instruction.is_marker()) place = instruction.place;
        lower(std::move(instruction));
      }
      if (!exit.place) exit.place = place;
      place = exit.place;
      if (exit.kind == Exit::Switch && program.types.has_variants(type_of(exit.operands[0]))) lower_switch(exit);
      function.blocks[block].terminator = std::move(exit);
    }
    order_blocks(function);
    for (Block& each : function.blocks) for_each_operand(each, [&](Value& operand) { lower_constant(operand); });
    for (TypeId& type : function.locals) type = statics.lower(type);
    for (TypeId& type : function.results) type = statics.lower(type);
  }

 private:
  using Hook = core::Hook;

  void lower_constant(Value& operand) {
    if (operand.is_local()) return;
    const Constant& source = program.constants[operand];
    if (!source.is_blank && program.types[source.type].kind == TypeKind::Function)
      tag_to_store(source.type, static_cast<uint32_t>(source.value));
    operand = statics.lower(operand);
  }

  uint32_t tag_to_store(TypeId type, uint32_t variant) {
    const std::optional<uint32_t> tag = statics.tag_of(type, variant);
    if (tag && program.types[type].kind == TypeKind::Function) function.closures_made.push_back(*tag);
    return tag.value_or(0);
  }

  void lower(Instruction instruction) {
    const ValueList& operands = instruction.operands;
    switch (instruction.op) {
      case Op::Primitive:
        if (lower_row_primitive(*this, instruction)) return;
        break;
      case Op::Apply:
        instruction.op = Op::CallEntry;
        instruction.operands.push_back(load(operands[0], layout::tag, core::u32_type));
        break;
      case Op::Construct:
      case Op::OpenCell: return construct(instruction);
      case Op::Field:
        load(operands[0], statics.cell(type_of(operands[0]), instruction.variant).offsets[instruction.field],
             type_of(instruction.results[0]), instruction.results[0]);
        return;
      case Op::Fill:
        return store(operands[0], statics.cell(type_of(operands[1]), instruction.variant).offsets[instruction.field],
                     operands[1]);
      case Op::Replace: return replace(instruction);
      case Op::Recast: return copy_address(operands[0], instruction.results[0]);
      case Op::Retain: return call(Hook::Retain, operands);
      case Op::Release: return call(Hook::Release, operands);
      case Op::Dismantle: return dismantle(instruction);
      case Op::Forget: return;
      case Op::Discard: return discard(operands[0]);
      default: break;
    }
    emit(std::move(instruction));
  }

  void construct(const Instruction& build) {
    const Value cell = build.results[0];
    const CellLayout& fields = statics.cell(type_of(cell), build.variant);
    if (build.reuses) {
      const Value token = build.operands.back();
      const auto allocate = [&] {
        const Value fresh = function.add_local(address);
        call(Hook::Allocate, {statics.shape(fields)}, {fresh});
        store_fields(fresh, build, true);
        return fresh;
      };
      branch(token, 0, allocate, [&] { return token; }, cell);
    } else {
      call(Hook::Allocate, {statics.shape(fields)}, {cell});
    }
    store_fields(cell, build, false);
    if (build.op == Op::OpenCell) copy_address(cell, build.results[1]);
  }

  void replace(const Instruction& instruction) {
    const Value cell = instruction.operands[0];
    const Value value = instruction.operands[1];
    const uint32_t offset = statics.cell(type_of(cell), instruction.variant).offsets[instruction.field];
    if (program.layouts.is_reference(type_of(value))) call(Hook::Release, {load(cell, offset, address)});
    store(cell, offset, value);
    copy_address(cell, instruction.results[0]);
  }

  void copy_address(Value from, Value to) { advance(from, number(0, core::word_type), 1, to); }

  // Those that a reused cell holds already, or the others.
  void store_fields(Value cell, const Instruction& build, bool unchanged) {
    const TypeId type = type_of(build.results[0]);
    const CellLayout& fields = statics.cell(type, build.variant);
    for (uint32_t slot = 0; slot < fields.offsets.size(); ++slot) {
      if (build.is_unchanged(slot) == unchanged) store(cell, fields.offsets[slot], build.operands[slot]);
    }
    // A cell with an unchanged field was of the same variant.
    if (program.layouts.has_tag(type) && (build.unchanged != 0) == unchanged)
      store(cell, layout::tag, number(tag_to_store(type, build.variant), core::u32_type));
  }

  void dismantle(const Instruction& instruction) {
    const Value cell = instruction.operands[0];
    const std::span<const Value> kept = instruction.operands.from(1);
    const CellLayout& fields = statics.cell(type_of(cell), instruction.variant);
    const Value token = instruction.results.empty() ? Value() : instruction.results[0];
    if (!token && fields.references_start != fields.references_end && std::ranges::none_of(kept, &Value::is_local))
      return call(Hook::Release, {cell});

    const Value count = load(cell, layout::count, core::u32_type);
    const auto take_apart = [&] {
      for (size_t slot = 0; slot < kept.size(); ++slot) {
        if (!kept[slot].is_local() && program.layouts.is_reference(type_of(kept[slot])))
          call(Hook::Release, {load(cell, fields.offsets[slot], address)});
      }
      if (!token) call(Hook::Free, {cell});
      return cell;
    };
    const auto count_down = [&] {
      store(cell, layout::count, compute(Primitive::Subtract, core::u32_type, {count, number(1, core::u32_type)}));
      return Value();
    };
    // The cell is shared, or it is static and its count is zero.
    const auto share = [&] {
      branch(count, 0, {}, count_down);
      for (const Value field : kept) {
        if (field.is_local()) call(Hook::Retain, {field});
      }
      return number(0, address);
    };
    branch(count, 1, take_apart, share, token);
  }

  void discard(Value token) {
    branch(token, 0, {}, [&] {
      call(Hook::Free, {token});
      return Value();
    });
  }

  // Without a tag, whatever is not an immediate is the one variant with fields.
  void lower_switch(Terminator& exit) {
    const TypeId type = type_of(exit.operands[0]);
    const bool has_tag = program.layouts.has_tag(type);
    const Terminator source = exit;
    exit.cases.clear();
    if (has_tag) {
      for (const auto [variant, target] : source.cases) {
        if (const auto tag = statics.tag_of(type, static_cast<uint32_t>(variant))) exit.cases.push_back({*tag, target});
      }
    } else {
      for (uint32_t variant = 0; variant < program.types.variants(type).size(); ++variant) {
        const std::optional<uint32_t> immediate = program.layouts.immediate(type, variant);
        if (immediate) exit.cases.push_back({*immediate, source.target_for(variant)});
        if (!immediate) exit.target = source.target_for(variant);
      }
    }
    std::erase_if(exit.cases, [&](const Case& option) { return option.target == exit.target; });
    std::ranges::sort(exit.cases, {}, &Case::key);
    if (exit.cases.empty()) {
      exit = {.kind = Exit::Jump, .target = exit.target, .place = exit.place};
    } else if (has_tag) {
      exit.operands = {load(exit.operands[0], layout::tag, core::u32_type)};
    }
  }
};

class ReachedLowering {
 public:
  ReachedLowering(Program& program, const Symbols& symbols)
      : program_(program), statics_(program, symbols), is_reached_(program.functions.size()) {}

  void run() {
    reach(program_.start);
    for (const Export& exported : program_.exports) reach(exported.function);
    for (Global& global : program_.globals) {
      if (program_.target.is_source && !global.is_mutable) lower(global);
    }
    while (!pending_.empty()) {
      for (const FunctionId id : std::exchange(pending_, {})) {
        CellLowering(program_, statics_, program_.functions[id]).run();
        for (const Block& block : program_.functions[id].blocks) {
          for (const Instruction& instruction : block.instructions) follow(instruction);
        }
      }
      statics_.finish_data();
      for (const FunctionId entry : statics_.take_new_entries()) reach(entry);
    }
    for (const FunctionId id : program_.functions.ids()) {
      if (!is_reached_[id]) program_.functions[id] = {};
    }
  }

 private:
  void reach(FunctionId id) {
    if (!id || is_reached_[id]) return;
    is_reached_[id] = true;
    pending_.push_back(id);
  }

  void follow(const Instruction& instruction) {
    reach(instruction.callee);
    if (effect_of(instruction) == core::Effect::Fails) reach(program_.hooks[core::Hook::Overflow]);
    if (instruction.global) lower(program_.globals[instruction.global]);
  }

  void lower(Global& global) {
    global.type = statics_.lower(global.type);
    global.initial = statics_.lower(global.initial);
  }

  Program& program_;
  Statics statics_;
  Table<FunctionId, bool> is_reached_;
  std::vector<FunctionId> pending_;
};

}  // namespace

void lower_cells(Program& program, const Symbols& symbols) {
  ReachedLowering(program, symbols).run();
}

}  // namespace xo::mir
