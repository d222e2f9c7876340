#include "wasm-backend/gc/routines.hpp"

#include <utility>

namespace xo::wasm {
namespace {

using enum ValueType;

// In every routine, the buffer is the first local.
struct ByteAccess {
  Code& code;
  ValueType buffer;
  // An i32 local.
  uint32_t index;

  Code& push_place(int offset) const {
    code.get(0).get(index);
    return offset == 0 ? code : code.i32(offset).op(Opcode::I32Add);
  }

  Code& load_four(int first) const {
    for (int byte = 0; byte < 4; ++byte) {
      push_place(first + byte).op(Opcode::ArrayGetU, buffer);
      if (byte > 0) code.i32(int64_t{8} * byte).op(Opcode::I32Shl).op(Opcode::I32Or);
    }
    return code;
  }

  void store_four(int first, uint32_t value) const {
    for (int byte = 0; byte < 4; ++byte) {
      push_place(first + byte).get(value);
      if (byte > 0) code.i32(int64_t{8} * byte).op(Opcode::I32ShrU);
      code.op(Opcode::ArraySet, buffer);
    }
  }
};

Code& push_capacity(Code& code) {
  return code.get(0).op(Opcode::ArrayLen).i32(buffer_trailer).op(Opcode::I32Sub);
}

}  // namespace

Handwritten write_buffer_routine(BufferRoutine routine, ValueType buffer) {
  Code code;
  switch (routine) {
    case BufferRoutine::New:
      // The caller has made the array, and passes the capacity too.
      ByteAccess{code, buffer, 1}.store_four(0, 1);
      return {"buffer_new", {{buffer, I32}, {buffer}}, {}, std::move(code.get(0))};
    case BufferRoutine::Used:
      push_capacity(code).tee(1);
      ByteAccess{code, buffer, 1}.load_four(0).op(Opcode::I32Xor);
      return {"buffer_used", {{buffer}, {I32}}, {I32}, std::move(code)};
    case BufferRoutine::SetUsed:
      push_capacity(code).tee(2).get(1).op(Opcode::I32Xor).set(1);
      ByteAccess{code, buffer, 2}.store_four(0, 1);
      return {"buffer_set_used", {{buffer, I32}}, {I32}, std::move(code)};
    case BufferRoutine::LoadWord:
      ByteAccess{code, buffer, 1}.load_four(4).op(Opcode::I64ExtendI32U).i64(32).op(Opcode::I64Shl);
      ByteAccess{code, buffer, 1}.load_four(0).op(Opcode::I64ExtendI32U).op(Opcode::I64Or);
      return {"load_word", {{buffer, I32}, {I64}}, {}, std::move(code)};
    case BufferRoutine::StoreWord:
      code.get(2).op(Opcode::I32WrapI64).set(3);
      ByteAccess{code, buffer, 1}.store_four(0, 3);
      code.get(2).i64(32).op(Opcode::I64ShrU).op(Opcode::I32WrapI64).set(3);
      ByteAccess{code, buffer, 1}.store_four(4, 3);
      return {"store_word", {{buffer, I32, I64}}, {I32}, std::move(code)};
  }
  std::unreachable();
}

Handwritten write_splice(ValueType row) {
  enum Local : uint8_t { Source, Index, Remove, Insert, After, Copy };
  Code code;
  code.get(Source).op(Opcode::ArrayLen).get(Index).op(Opcode::I32Sub).get(Remove).op(Opcode::I32Sub).tee(After);
  code.get(Index).op(Opcode::I32Add).get(Insert).op(Opcode::I32Add).op(Opcode::ArrayNewDefault, row).set(Copy);
  code.get(Index).open(Opcode::If);
  code.get(Copy).i32(0).get(Source).i32(0).get(Index).op(Opcode::ArrayCopy, row).number(type_index_of(row)).end();
  code.get(Copy).get(Index).get(Insert).op(Opcode::I32Add).get(Source).get(Index).get(Remove).op(Opcode::I32Add);
  code.get(After).op(Opcode::ArrayCopy, row).number(type_index_of(row));
  return {"slots_splice", {{row, I32, I32, I32}, {row}}, {I32, row}, std::move(code.get(Copy))};
}

}  // namespace xo::wasm
