// Before an elementwise loop, takes as many of its turns as it can, 16 bytes at a time. It stops short of any turn that
// might leave the loop or fail, so the loop itself does the rest, as if it had come that far.
#include <algorithm>
#include <array>

#include "wasm-backend/function_writer.hpp"

namespace xo::wasm {
namespace {

constexpr int64_t vector_size = 16;
// The label of the `block` around it all.
constexpr uint32_t skip = 0;

}  // namespace

// Leaves in a local the last index at which a whole vector can start. A negative bound counts as 0.
void FunctionWriter::write_last_start(const ElementwiseLoop& loop, uint32_t last) {
  const uint32_t own = scratch(ValueType::I64, 1);
  for (const ElementwiseLoop::Limit& limit : loop.limits) {
    push(limit.bound).i64(0);
    push(limit.bound).i64(0).op(Opcode::I64GtS).op(Opcode::Select);
    code_.i64(limit.margin + vector_size / loop.lane_size - 1).op(Opcode::I64Sub);
    if (&limit != loop.limits.data()) code_.tee(own).get(last).get(own).get(last).op(Opcode::I64LtS).op(Opcode::Select);
    code_.set(last);
  }
}

// The order of a vector's lanes cannot matter if two places are the same, or are at least a vector apart.
void FunctionWriter::write_overlap_checks(const ElementwiseLoop& loop) {
  std::vector<ElementwiseLoop::Access> places;
  for (const ElementwiseLoop::Step& step : loop.steps) {
    if (!step.access) continue;
    const auto same = std::ranges::find_if(places, [&](const ElementwiseLoop::Access& known) {
      return known.row == step.access->row && known.offset == step.access->offset;
    });
    (same == places.end() ? places.emplace_back(*step.access) : *same).is_store |= step.access->is_store;
  }
  const uint32_t distance = scratch(ValueType::I32);
  for (auto one = places.begin(); one != places.end(); ++one) {
    for (auto other = places.begin(); other != one; ++other) {
      if (!one->is_store && !other->is_store) continue;
      take_narrowed(one->row);
      take_narrowed(other->row).op(Opcode::I32Sub).i32(int64_t{one->offset} - other->offset).op(Opcode::I32Add);
      code_.tee(distance).i32(vector_size - 1).op(Opcode::I32Add).i32(2 * vector_size - 1).op(Opcode::I32LtU);
      code_.i32(0).get(distance).op(Opcode::Select).op(Opcode::BrIf, skip);
    }
  }
}

void FunctionWriter::write_splat(mir::Value value, int64_t lane_size) {
  using enum Opcode;
  if (core::is_floating(type_of(value))) {
    push(value).op(lane_size == 8 ? F64x2Splat : F32x4Splat);
  } else if (lane_size == 8) {
    push(value).op(I64x2Splat);
  } else {
    constexpr std::array narrow{I8x16Splat, I16x8Splat, I32x4Splat};
    take_narrowed(value).op(narrow[lane_size / 2]);
  }
}

void FunctionWriter::write_vector_loop(const ElementwiseLoop& loop) {
  const uint32_t index = local_of(loop.index);
  const uint32_t last = scratch(ValueType::I64);
  code_.open(Opcode::Block);
  write_last_start(loop, last);
  code_.get(index).get(last).op(Opcode::I64GtS).op(Opcode::BrIf, skip);
  code_.get(index).i64(INT32_MAX).op(Opcode::I64GtU).op(Opcode::BrIf, skip);
  write_overlap_checks(loop);

  std::vector<mir::Value> vectors;
  const auto vector_of = [&](mir::Value value) {
    const ptrdiff_t place = std::ranges::find(vectors, value) - vectors.begin();
    if (place == std::ssize(vectors)) vectors.push_back(value);
    return scratch(ValueType::V128, static_cast<int>(place));
  };
  for (const mir::Value value : loop.splats) {
    write_splat(value, loop.lane_size);
    code_.set(vector_of(value));
  }
  const uint32_t passed = scratch(ValueType::I32);
  code_.get(index).op(Opcode::I32WrapI64).i32(loop.lane_size).op(Opcode::I32Mul).set(passed);

  code_.open(Opcode::Loop);
  for (const ElementwiseLoop::Step& step : loop.steps) {
    if (step.access) take_narrowed(step.access->row).get(passed).op(Opcode::I32Add);
    for (const mir::Value operand : step.operands) code_.get(vector_of(operand));
    if (step.opcode) step.access ? code_.access(*step.opcode, step.access->offset) : code_.op(*step.opcode);
    if (step.opcode != Opcode::V128Store) code_.set(vector_of(step.result));
  }
  code_.get(passed).i32(vector_size).op(Opcode::I32Add).set(passed);
  code_.get(index).i64(vector_size / loop.lane_size).op(Opcode::I64Add).tee(index);
  code_.get(last).op(Opcode::I64LeS).op(Opcode::BrIf, 0).end().end();
}

}  // namespace xo::wasm
