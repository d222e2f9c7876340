#include "wasm-backend/function_writer.hpp"

#include <algorithm>
#include <utility>

namespace xo::wasm {
namespace {

// Each case of a switch is one more level of nesting.
bool is_huge(const mir::Function& function) {
  constexpr size_t most_values = 20'000;
  constexpr size_t most_cases = 2000;
  const auto is_wide = [](const mir::Block& block) { return block.terminator.cases.size() > most_cases; };
  return function.locals.size() > most_values || std::ranges::any_of(function.blocks, is_wide);
}

}  // namespace

using mir::Op;

FunctionWriter::FunctionWriter(ModuleWriter& writer, const mir::Function& function)
    : program_(writer.program),
      function_(function),
      is_huge_(is_huge(function)),
      writer_(writer),
      flow_(function),
      followers_(function.blocks.size()),
      loop_followers_(function.blocks.size()),
      label_depths_(function.blocks.size()),
      locals_(assign_locals(function, flow_, [&](mir::TypeId slot) { return writer.value_type(slot); })) {}

void FunctionWriter::write(Module::Function& target) {
  if (function_.scope) code_.locate({});
  place_followers();
  write_blocks();
  target.locals.assign(locals_.types.begin() + std::ssize(function_.parameters()), locals_.types.end());
  target.is_huge = is_huge_;
  target.body = std::move(code_);
}

void FunctionWriter::write_instruction(const mir::Instruction& instruction) {
  if (instruction.place) code_.locate(instruction.place);
  switch (instruction.op) {
    case Op::Primitive:
      if (!write_arithmetic(instruction) && !write_raw_memory(instruction)) write_primitive(instruction);
      return;
    case Op::Call:
    case Op::Apply: return write_call(instruction);
    case Op::Global: code_.op(Opcode::GlobalGet, writer_.global(instruction.global())); return pop(instruction.results);
    case Op::SetGlobal: push(instruction.operands).op(Opcode::GlobalSet, writer_.global(instruction.global())); return;
    default: return write_cell_operation(instruction);
  }
}

void FunctionWriter::write_call(const mir::Instruction& call) {
  bool replaces_frame = call.is_tail_call && writer_.options.tail_calls;
  push(call.operands);
  if (call.op == Op::Call) {
    code_.op(replaces_frame ? Opcode::ReturnCall : Opcode::Call, writer_.function(call.function()));
  } else {
    call_closure(call, replaces_frame);
  }
  if (!call.is_tail_call) return pop(call.results);
  if (!replaces_frame) code_.op(Opcode::Return);
}

uint32_t FunctionWriter::add_local(ValueType type) {
  locals_.types.push_back(type);
  return static_cast<uint32_t>(locals_.types.size() - 1);
}

uint32_t FunctionWriter::scratch(ValueType type, int which) {
  auto [entry, is_new] = scratch_locals_.try_emplace({type, which});
  return is_new ? entry->second = add_local(type) : entry->second;
}

Code& FunctionWriter::push(mir::Value value) {
  if (value.is_local()) return code_.get(local_of(value));
  writer_.push_constant(code_, value);
  return code_;
}

Code& FunctionWriter::push(std::span<const mir::Value> values) {
  for (mir::Value value : values) push(value);
  return code_;
}

Code& FunctionWriter::push_narrowed(mir::Value number) {
  return number.is_constant() ? code_.i32(number_of(number)) : push(number).op(Opcode::I32WrapI64);
}

void FunctionWriter::pop(std::span<const mir::Value> results) {
  for (size_t index = results.size(); index-- > 0;) code_.set(local_of(results[index]));
}

}  // namespace xo::wasm
