#include "wasm-backend/function_writer.hpp"

#include <utility>

namespace xo::wasm {

FunctionWriter::FunctionWriter(mir::Program& program, const mir::Function& function)
    : program_(program),
      function_(function),
      flow_(function),
      followers_(function.blocks.size()),
      loop_followers_(function.blocks.size()),
      label_depths_(function.blocks.size()),
      locals_(assign_locals(function, flow_)) {}

std::pair<std::vector<ValueType>, Code> FunctionWriter::write() {
  place_followers();
  write_blocks();
  return {{locals_.types.begin() + std::ssize(function_.parameters()), locals_.types.end()}, std::move(code_)};
}

uint32_t FunctionWriter::scratch(ValueType type, int which) {
  auto [entry, is_new] = scratch_locals_.try_emplace({type, which}, locals_.types.size());
  if (is_new) locals_.types.push_back(type);
  return entry->second;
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
