// The operations on arrays that take more than an instruction or two.
//
// A buffer is its bytes and then a trailer, into which `load_word` may read. The trailer starts with `used` xor the
// capacity, so that a literal's is all zeros.
#pragma once

#include <string>
#include <vector>

#include "wasm-backend/module.hpp"

namespace xo::wasm {

inline constexpr int64_t buffer_trailer = 8;

// Each takes and gives what its primitive does, with i32s for sizes and indices.
enum class BufferRoutine : uint8_t { New, Used, SetUsed, LoadWord, StoreWord };

struct Handwritten {
  std::string name;
  Signature signature;
  std::vector<ValueType> locals;
  Code body;
};

Handwritten write_buffer_routine(BufferRoutine routine, ValueType buffer);

// With no counts to tell whether the row is shared, it always copies.
Handwritten write_splice(ValueType row);

}  // namespace xo::wasm
