// A free cell's count holds the address of the next. One comparison with the start of the heap sets aside null,
// immediates and static data.
#include "wasm-backend/linear/counting.hpp"

namespace xo::wasm {
namespace {

void open_if_on_heap(LinearModule& module, Code& code, uint32_t cell) {
  code.get(cell).op(Opcode::GlobalGet, module.heap_start()).op(Opcode::I32GeU).open(Opcode::If);
}

}  // namespace

void write_allocate(LinearModule& module, Code& code, const std::function<void()>& push_shape, uint32_t cell) {
  push_shape();
  code.access(Opcode::I32Load, 0).tee(cell).op(Opcode::I32Eqz).open(Opcode::If);
  push_shape();
  code.op(Opcode::I64ExtendI32U).call(module.hook(core::Hook::Refill)).op(Opcode::I32WrapI64).set(cell).end();
  push_shape();
  code.get(cell).access(Opcode::I32Load, 0).access(Opcode::I32Store, 0);
  code.get(cell).i32(1).access(Opcode::I32Store, 0);
}

void write_free(Code& code, uint32_t cell, uint32_t spare) {
  uint32_t page = spare;
  code.get(cell).get(cell).i32(-int64_t{mir::heap_page_size}).op(Opcode::I32And).tee(page);
  code.access(Opcode::I32Load, mir::page_freed_offset).access(Opcode::I32Store, 0);
  // With its first freed cell, the page joins its shape's list.
  code.get(page).access(Opcode::I32Load, mir::page_freed_offset).op(Opcode::I32Eqz).open(Opcode::If);
  code.get(page).get(page).access(Opcode::I32Load, 0).access(Opcode::I32Load, mir::shape_pages_offset);
  code.access(Opcode::I32Store, mir::page_next_offset);
  code.get(page).access(Opcode::I32Load, 0).get(page).access(Opcode::I32Store, mir::shape_pages_offset).end();
  code.get(page).get(cell).access(Opcode::I32Store, mir::page_freed_offset);
}

void write_retain(LinearModule& module, Code& code, uint32_t cell) {
  open_if_on_heap(module, code, cell);
  code.get(cell).get(cell).access(Opcode::I32Load, 0).i32(1).op(Opcode::I32Add).access(Opcode::I32Store, 0).end();
}

void write_release(LinearModule& module, Code& code, uint32_t cell, uint32_t spare) {
  open_if_on_heap(module, code, cell);
  code.get(cell).get(cell).access(Opcode::I32Load, 0).i32(1).op(Opcode::I32Sub).tee(spare).access(Opcode::I32Store, 0);
  code.get(spare).op(Opcode::I32Eqz).open(Opcode::If);
  code.get(cell).op(Opcode::I64ExtendI32U).call(module.hook(core::Hook::Destroy)).end().end();
}

}  // namespace xo::wasm
