#include "wasm-backend/elementwise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

namespace xo::wasm {
namespace {

using core::Primitive;
using mir::Op;
using mir::Value;

constexpr size_t most_values = 64;
constexpr ptrdiff_t most_accesses = 8;

struct LaneOpcodes {
  Primitive primitive;
  // For lanes of 1, 2, 4 and 8 bytes.
  std::array<std::optional<Opcode>, 4> by_size;
};

// The low bits of an integer's result depend only on those of its operands, so it may be computed in a narrow lane.
std::optional<Opcode> lane_opcode(Primitive primitive, int64_t lane_size) {
  using enum Opcode;
  static constexpr auto all = std::to_array<LaneOpcodes>({
      {Primitive::Add, {I8x16Add, I16x8Add, I32x4Add, I64x2Add}},
      {Primitive::Subtract, {I8x16Sub, I16x8Sub, I32x4Sub, I64x2Sub}},
      {Primitive::Multiply, {{{}, I16x8Mul, I32x4Mul}}},
      {Primitive::And, {V128And, V128And, V128And, V128And}},
      {Primitive::Or, {V128Or, V128Or, V128Or, V128Or}},
      {Primitive::Xor, {V128Xor, V128Xor, V128Xor, V128Xor}},
      {Primitive::FloatAdd, {{{}, {}, F32x4Add, F64x2Add}}},
      {Primitive::FloatSubtract, {{{}, {}, F32x4Sub, F64x2Sub}}},
      {Primitive::FloatMultiply, {{{}, {}, F32x4Mul, F64x2Mul}}},
      {Primitive::FloatDivide, {{{}, {}, F32x4Div, F64x2Div}}},
      {Primitive::FloatNegate, {{{}, {}, {}, F64x2Neg}}},
      {Primitive::FloatAbsolute, {{{}, {}, {}, F64x2Abs}}},
      {Primitive::SquareRoot, {{{}, {}, {}, F64x2Sqrt}}},
  });
  const auto found = std::ranges::find(all, primitive, &LaneOpcodes::primitive);
  return found == all.end() ? std::nullopt : found->by_size[std::countr_zero(static_cast<uint64_t>(lane_size))];
}

// Follows the one path round the loop. Each method says whether the loop may still be elementwise.
class LoopReader {
 public:
  LoopReader(const mir::Program& program, const mir::Function& function, const mir::Loops& loops, mir::BlockId header)
      : program_(program), function_(function), loops_(loops), header_(header) {}

  bool read() {
    const mir::ValueList& parameters = function_.blocks[header_].parameters;
    if (parameters.size() != 1 || program_.type_of(function_, parameters[0]) != core::word_type) return false;
    loop.index = parameters[0];
    roles_[loop.index.local()] = {Role::Index};
    for (mir::BlockId id = header_; id;) {
      const mir::Block& block = function_.blocks[id];
      if (id != header_ && (!block.parameters.empty() || loops_.innermost(id) != header_)) return false;
      if (!std::ranges::all_of(block.instructions, [&](const auto& each) { return read(each); })) return false;
      if (block.terminator.kind == mir::Exit::Jump && block.terminator.target == header_)
        return is(block.terminator.operands[0], Role::NextIndex) && is_worthwhile();
      id = follow(block.terminator);
    }
    return false;
  }

  ElementwiseLoop loop;

 private:
  enum class Role : uint8_t { Index, NextIndex, Address, Lane, Comparison };
  struct Made {
    Role role;
    const mir::Instruction* by = nullptr;
  };

  // The path is in order, so a value of the loop's own has been seen before it is used.
  bool is_invariant(Value value) const { return !value.is_local() || !roles_.contains(value.local()); }
  bool is(Value value, Role role) const { return !is_invariant(value) && roles_.at(value.local()).role == role; }
  bool is_counter(Value value) const { return is(value, Role::Index) || is(value, Role::NextIndex); }

  bool note(const mir::Instruction& instruction, Role role) {
    roles_[instruction.results[0].local()] = {role, &instruction};
    return roles_.size() <= most_values;
  }

  bool fills_lane(mir::TypeId type) const {
    const int64_t size = core::is_number(type) ? core::format_of(type).bits / 8 : 0;
    return core::is_floating(type) ? size == loop.lane_size : size >= loop.lane_size;
  }

  bool take_lanes(const mir::ValueList& operands) {
    for (const Value operand : operands) {
      if (!fills_lane(program_.type_of(function_, operand))) return false;
      if (is_invariant(operand) && !std::ranges::contains(loop.splats, operand)) loop.splats.push_back(operand);
      if (!is_invariant(operand) && !is(operand, Role::Lane)) return false;
    }
    return true;
  }

  bool read(const mir::Instruction& instruction) {
    const mir::ValueList& operands = instruction.operands;
    if (instruction.op == Op::Load || instruction.op == Op::Store) return read_access(instruction);
    if (instruction.op == Op::Advance) {
      const int64_t size = program_.constants[operands[2]].value;
      if (loop.lane_size == 0 && size <= 8 && std::has_single_bit(static_cast<uint64_t>(size))) loop.lane_size = size;
      return size == loop.lane_size && is_invariant(operands[0]) && is(operands[1], Role::Index) &&
             note(instruction, Role::Address);
    }
    if (instruction.op != Op::Primitive || instruction.results.size() != 1) return false;
    if ((instruction.is(Primitive::Add) || instruction.is(Primitive::CheckedAdd)) && is(operands[0], Role::Index))
      return operands[1].is_constant() && program_.constants[operands[1]].value == 1 &&
             note(instruction, Role::NextIndex);
    if (core::info_of(instruction.primitive).result == core::Operand::Bool) return note(instruction, Role::Comparison);
    if (loop.lane_size == 0 || !fills_lane(program_.type_of(function_, instruction.results[0]))) return false;
    const std::optional<Opcode> opcode = lane_opcode(instruction.primitive, loop.lane_size);
    if (!opcode && !instruction.is(Primitive::Widen) && !instruction.is(Primitive::Narrow)) return false;
    loop.steps.push_back({opcode, instruction.results[0], operands});
    return take_lanes(operands) && note(instruction, Role::Lane);
  }

  bool read_access(const mir::Instruction& access) {
    if (!is(access.operands[0], Role::Address) || core::format_of(access.stored).bits != loop.lane_size * 8)
      return false;
    const bool is_store = access.op == Op::Store;
    const ElementwiseLoop::Access place{roles_.at(access.operands[0].local()).by->operands[0], access.offset, is_store};
    if (!is_store) {
      loop.steps.push_back({Opcode::V128Load, access.results[0], {}, place});
      return note(access, Role::Lane);
    }
    loop.steps.push_back({Opcode::V128Store, {}, {access.operands[1]}, place});
    return take_lanes(loop.steps.back().operands);
  }

  // Gives the next block of the loop, or none if the way out is not a limit on the index.
  mir::BlockId follow(const mir::Terminator& exit) {
    if (exit.kind == mir::Exit::Jump) return exit.target;
    if (exit.kind != mir::Exit::Switch || exit.cases.size() != 1 || !is(exit.operands[0], Role::Comparison)) return {};
    const bool goes_on_if_true = loops_.contains(header_, exit.target_for(1));
    if (goes_on_if_true == loops_.contains(header_, exit.target_for(0))) return {};
    const bool is_limit = add_limit(*roles_.at(exit.operands[0].local()).by, goes_on_if_true);
    return is_limit ? exit.target_for(goes_on_if_true ? 1 : 0) : mir::BlockId();
  }

  // A counter that is below a bound must give the outcome that goes on.
  bool add_limit(const mir::Instruction& comparison, bool wanted) {
    if (comparison.operands.size() != 2) return false;
    const bool is_first = is_counter(comparison.operands[0]);
    const Value counter = comparison.operands[is_first ? 0 : 1];
    const Value bound = comparison.operands[is_first ? 1 : 0];
    if (!is_counter(counter) || !is_invariant(bound)) return false;
    bool if_below = false;
    switch (comparison.primitive) {
      case Primitive::Less:
      case Primitive::LessEqual:
      case Primitive::UnsignedLess: if_below = is_first; break;
      case Primitive::Greater:
      case Primitive::GreaterEqual: if_below = !is_first; break;
      case Primitive::Identical: break;
      default: return false;
    }
    loop.limits.push_back({bound, is(counter, Role::Index) ? 1 : 2});
    return if_below == wanted;
  }

  bool is_worthwhile() const {
    const auto stores = [](const ElementwiseLoop::Step& step) { return step.opcode == Opcode::V128Store; };
    const auto accesses = [](const ElementwiseLoop::Step& step) { return step.access.has_value(); };
    return !loop.limits.empty() && std::ranges::any_of(loop.steps, stores) &&
           std::ranges::count_if(loop.steps, accesses) <= most_accesses;
  }

  const mir::Program& program_;
  const mir::Function& function_;
  const mir::Loops& loops_;
  mir::BlockId header_;
  std::map<mir::LocalId, Made> roles_;
};

}  // namespace

std::optional<ElementwiseLoop> as_elementwise(const mir::Program& program, const mir::Function& function,
                                              const mir::Loops& loops, mir::BlockId header) {
  LoopReader reader(program, function, loops, header);
  return reader.read() ? std::optional(std::move(reader.loop)) : std::nullopt;
}

}  // namespace xo::wasm
