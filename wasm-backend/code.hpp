#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/id.hpp"
#include "wasm-backend/opcodes.hpp"

namespace xo::wasm {

// A function of the module, in the order of declaration. The encoder gives it its index, with imports first.
using FunctionRef = Id<struct FunctionRefTag>;

// Bytes in the binary format: a section, or instructions.
class Code {
 public:
  Code& byte(uint8_t value);
  Code& number(uint64_t value);
  Code& signed_number(int64_t value);
  // With the length first.
  Code& text(std::string_view value);
  Code& nested(const Code& inner);

  Code& op(Opcode opcode);
  Code& op(Opcode opcode, uint32_t immediate) { return op(opcode).number(immediate); }
  // A `block`, `loop` or `if` with no parameters and no results.
  Code& open(Opcode opcode) { return op(opcode).byte(0x40); }
  Code& end() { return op(Opcode::End); }
  Code& get(uint32_t local) { return op(Opcode::LocalGet, local); }
  Code& set(uint32_t local) { return op(Opcode::LocalSet, local); }
  Code& tee(uint32_t local) { return op(Opcode::LocalTee, local); }
  // A float is given as its bits.
  Code& constant(ValueType type, int64_t value);
  Code& i32(int64_t value) { return constant(ValueType::I32, value); }
  Code& i64(int64_t value) { return constant(ValueType::I64, value); }
  // A load or a store, which promises no alignment.
  Code& access(Opcode opcode, uint32_t offset) { return op(opcode).byte(0).number(offset); }
  Code& call(FunctionRef callee, Opcode opcode = Opcode::Call);

  // Appends other code, with the indices of the functions that it calls filled in.
  Code& link(const Code& code, const Table<FunctionRef, uint32_t>& indices);

  const std::vector<uint8_t>& bytes() const { return bytes_; }

 private:
  std::vector<uint8_t> bytes_;
  // Where an index is still to be inserted.
  std::vector<std::pair<size_t, FunctionRef>> calls_;
};

}  // namespace xo::wasm
