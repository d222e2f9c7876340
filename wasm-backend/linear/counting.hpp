// The instruction sequences that allocate cells and count references. The numbers are locals.
#pragma once

#include <functional>

#include "wasm-backend/linear/linear_module.hpp"

namespace xo::wasm {

// Takes a cell from a shape's free list, and gives it a count of one.
void write_allocate(LinearModule& module, Code& code, const std::function<void()>& push_shape, uint32_t cell);
// Gives a cell whose fields have been dealt with back to its page.
void write_free(Code& code, uint32_t cell, uint32_t spare);
void write_retain(LinearModule& module, Code& code, uint32_t cell);
void write_release(LinearModule& module, Code& code, uint32_t cell, uint32_t spare);

}  // namespace xo::wasm
