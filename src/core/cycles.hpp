#pragma once

#include "core/ir.hpp"

namespace xo::core {

// Whether these monomorphic functions could make a value that holds itself. Only a cell can be changed, so that takes a
// cell whose content can lead back to a cell of its type.
bool can_make_cycles(const Types& types, const Table<FunctionId, Function>& functions);

// Has the allocator call this function before it grows the heap. With none, it calls nothing.
void set_cycle_collector(Table<FunctionId, Function>& functions, FunctionId collector);

}  // namespace xo::core
