#include "wasm-backend/function_writer.hpp"

#include <utility>

namespace xo::wasm {
namespace {

// Binaryen does best with a local for each value, but engines allow only 50,000. Past this many, they are shared.
constexpr size_t most_unshared_locals = 2000;

}  // namespace

ValueType value_type_of(mir::TypeId slot) {
  if (slot == core::int_type) return ValueType::I64;
  return slot == core::float_type ? ValueType::F64 : ValueType::I32;
}

FunctionWriter::FunctionWriter(mir::Program& program, const mir::Function& function)
    : program_(program),
      function_(function),
      flow_(function),
      followers_(function.blocks.size()),
      loop_followers_(function.blocks.size()),
      label_depths_(function.blocks.size()),
      local_indices_(function.locals.size()) {}

std::pair<std::vector<ValueType>, Code> FunctionWriter::write() {
  for (mir::Value parameter : function_.parameters()) local_of(parameter);
  if (function_.locals.size() > most_unshared_locals) find_last_uses();
  place_followers();
  write_blocks();
  locals_.erase(locals_.begin(), locals_.begin() + std::ssize(function_.parameters()));
  return {std::move(locals_), std::move(code_)};
}

uint32_t FunctionWriter::add_local(ValueType type) {
  locals_.push_back(type);
  return static_cast<uint32_t>(locals_.size() - 1);
}

uint32_t FunctionWriter::local_of(mir::Value value) {
  std::optional<uint32_t>& index = local_indices_[value.local()];
  if (index) return *index;
  ValueType type = value_type_of(type_of(value));
  if (last_uses_.empty() || !last_uses_[value.local()] || free_locals_[type].empty())
    return index.emplace(add_local(type));
  index = free_locals_[type].back();
  free_locals_[type].pop_back();
  return *index;
}

uint32_t FunctionWriter::scratch(ValueType type, int which) {
  auto [entry, is_new] = scratch_locals_.try_emplace({type, which});
  if (is_new) entry->second = add_local(type);
  return entry->second;
}

// A value is short-lived if it is an instruction's result, and only instructions of the same block use it.
void FunctionWriter::find_last_uses() {
  last_uses_.resize(function_.locals.size());
  Table<mir::LocalId, const mir::Block*> homes(function_.locals.size());
  for (const mir::Block& block : function_.blocks) {
    auto use = [&](mir::Value value, const mir::Instruction* user) {
      if (value.is_local()) last_uses_[value.local()] = homes[value.local()] == &block ? user : nullptr;
    };
    for (const mir::Instruction& instruction : block.instructions) {
      for (mir::Value operand : instruction.operands) use(operand, &instruction);
      for (mir::Value result : instruction.results) {
        homes[result.local()] = &block;
        use(result, &instruction);
      }
    }
    for (mir::Value operand : block.terminator.operands) use(operand, nullptr);
  }
}

void FunctionWriter::recycle_locals(const mir::Instruction& instruction) {
  if (last_uses_.empty()) return;
  for (const mir::ValueList* values : {&instruction.operands, &instruction.results}) {
    for (mir::Value value : *values) {
      if (!value.is_local() || last_uses_[value.local()] != &instruction) continue;
      free_locals_[value_type_of(type_of(value))].push_back(local_of(value));
      last_uses_[value.local()] = nullptr;
    }
  }
}

Code& FunctionWriter::push(mir::Value value) {
  return value.is_local() ? code_.get(local_of(value)) : code_.constant(value_type_of(type_of(value)), bits_of(value));
}

Code& FunctionWriter::push(std::span<const mir::Value> values) {
  for (mir::Value value : values) push(value);
  return code_;
}

void FunctionWriter::pop(std::span<const mir::Value> results) {
  for (size_t index = results.size(); index-- > 0;) code_.set(local_of(results[index]));
}

}  // namespace xo::wasm
