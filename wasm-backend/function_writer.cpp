#include "wasm-backend/function_writer.hpp"

#include <utility>

namespace xo::wasm {

using mir::Op;

FunctionWriter::FunctionWriter(ModuleWriter& writer, const mir::Function& function)
    : program_(writer.program),
      function_(function),
      writer_(writer),
      flow_(function),
      loops_(function, flow_),
      followers_(function.blocks.size()),
      loop_followers_(function.blocks.size()),
      label_depths_(function.blocks.size()),
      locals_(assign_locals(
          function, flow_, [&](mir::TypeId slot) { return writer.value_type(slot); },
          writer.options.is_final && !function.is_left_plain)),
      use_counts_(function.locals.size()),
      is_truth_(function.locals.size()) {
  for (const mir::Block& block : function.blocks) {
    mir::for_each_operand(block, [&](mir::Value operand) {
      if (operand.is_local()) ++use_counts_[operand.local()];
    });
    for (const mir::Instruction& instruction : block.instructions) {
      if (instruction.op == Op::Primitive && core::info_of(instruction.primitive).result == core::Operand::Bool)
        is_truth_[instruction.results[0].local()] = true;
    }
  }
}

void FunctionWriter::write(Module::Function& target) {
  if (function_.scope) code_.locate({});
  place_followers();
  write_blocks();
  target.locals.assign(locals_.types.begin() + std::ssize(function_.parameters()), locals_.types.end());
  target.is_huge = function_.is_huge;
  target.body = std::move(code_);
}

void FunctionWriter::write_instruction(const mir::Instruction& instruction) {
  if (instruction.place) code_.locate(instruction.place);
  switch (instruction.op) {
    case Op::Primitive:
    case Op::Flagged:
      if (!write_arithmetic(instruction) && !write_raw_memory(instruction)) write_other(instruction);
      return;
    case Op::Call:
    case Op::Apply:
    case Op::CallEntry: return write_call(instruction);
    case Op::Global: code_.op(Opcode::GlobalGet, writer_.global(instruction.global)); return give(instruction.results);
    case Op::SetGlobal: take(instruction.operands).op(Opcode::GlobalSet, writer_.global(instruction.global)); return;
    case Op::Load: return write_load(instruction);
    case Op::Store: return write_store(instruction);
    default: return write_other(instruction);
  }
}

void FunctionWriter::write_call(const mir::Instruction& call) {
  bool replaces_frame = call.is_tail_call && writer_.options.tail_calls;
  if (call.op == Op::Apply) {
    push(call.operands);
  } else {
    take(call.operands);
  }
  if (call.op == Op::Call) {
    code_.op(replaces_frame ? Opcode::ReturnCall : Opcode::Call, writer_.function(call.callee));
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

Code& FunctionWriter::take(mir::Value value) {
  if (value != given_.value || code_.bytes().size() != given_.end) return push(value);
  given_.value = {};
  code_.truncate(given_.start);
  return use_counts_[value.local()] == 1 ? code_ : code_.tee(local_of(value));
}

Code& FunctionWriter::take(std::span<const mir::Value> values) {
  for (mir::Value value : values) take(value);
  return code_;
}

Code& FunctionWriter::take_narrowed(mir::Value number) {
  if (value_type(number) == ValueType::I32) return take(number);
  return number.is_constant() ? code_.i32(number_of(number)) : take(number).op(Opcode::I32WrapI64);
}

void FunctionWriter::give(std::span<const mir::Value> results) {
  const size_t start = code_.bytes().size();
  pop(results);
  if (results.size() == 1 && (writer_.options.is_final || use_counts_[results[0].local()] == 1))
    given_ = {results[0], start, code_.bytes().size()};
}

void FunctionWriter::pop(std::span<const mir::Value> results) {
  for (size_t index = results.size(); index-- > 0;) code_.set(local_of(results[index]));
}

}  // namespace xo::wasm
