#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/id.hpp"
#include "wasm-backend/emit.hpp"
#include "wasm-backend/opcodes.hpp"

namespace xo::wasm {

// In the order of declaration. The encoder gives each its index, with imports first.
using FunctionRef = Id<struct FunctionRefTag>;
using GlobalRef = Id<struct GlobalRefTag>;

// Something that a module can import or export. There is at most one table and one memory.
struct Entity {
  enum class Kind : uint8_t { Function, Table, Memory, Global };
  Kind kind;
  uint32_t id = 0;

  static Entity of(FunctionRef function) { return {Kind::Function, function.index}; }
  static Entity of(GlobalRef global) { return {Kind::Global, global.index}; }
  auto operator<=>(const Entity&) const = default;
};

// Bytes in the binary format: a section, or instructions.
class Code {
 public:
  // Where an index is still to be inserted.
  struct Reference {
    uint32_t offset;
    Entity entity;
    // Whether it is that of a `ref.func`.
    bool is_value = false;
  };

  Code& byte(uint8_t value);
  Code& number(uint64_t value);
  Code& signed_number(int64_t value);
  Code& type(ValueType type);
  // With the length first.
  Code& text(std::string_view value);
  Code& nested(const Code& inner);

  Code& op(Opcode opcode);
  Code& op(Opcode opcode, uint32_t immediate) { return op(opcode).number(immediate); }
  Code& op(Opcode opcode, FunctionRef function) { return refer(opcode, Entity::of(function)); }
  Code& op(Opcode opcode, GlobalRef global) { return refer(opcode, Entity::of(global)); }
  // For an instruction on a struct or an array.
  Code& op(Opcode opcode, ValueType type) { return op(opcode, type_index_of(type)); }
  // A `block`, `loop` or `if` with no parameters and no results.
  Code& open(Opcode opcode) { return op(opcode).byte(0x40); }
  Code& end() { return op(Opcode::End); }
  Code& get(uint32_t local) { return op(Opcode::LocalGet, local); }
  Code& set(uint32_t local) { return op(Opcode::LocalSet, local); }
  Code& tee(uint32_t local) { return op(Opcode::LocalTee, local); }
  // A float is given as its bits. A reference is null.
  Code& constant(ValueType type, int64_t value);
  Code& i32(int64_t value) { return constant(ValueType::I32, value); }
  Code& i64(int64_t value) { return constant(ValueType::I64, value); }
  // A load or a store, which promises no alignment.
  Code& access(Opcode opcode, uint32_t offset) { return op(opcode).byte(0).number(offset); }
  Code& call(FunctionRef callee) { return op(Opcode::Call, callee); }

  // Says where the instructions that follow came from.
  Code& locate(mir::PlaceId place);
  // Takes back the last instructions, which refer to no entity.
  Code& truncate(size_t end);
  // Appends other code, with its indices filled in.
  Code& link(const Code& code, const std::function<uint32_t(Entity)>& index_of);

  const std::vector<uint8_t>& bytes() const { return bytes_; }
  const std::vector<Reference>& references() const { return references_; }
  const std::vector<Mark>& marks() const { return marks_; }
  // The place of each call. Empty if the code has no marks.
  const std::vector<mir::PlaceId>& calls() const { return calls_; }

 private:
  uint32_t size() const { return static_cast<uint32_t>(bytes_.size()); }
  Code& refer(Opcode opcode, Entity entity);

  std::vector<uint8_t> bytes_;
  std::vector<Reference> references_;
  std::vector<Mark> marks_;
  std::vector<mir::PlaceId> calls_;
};

}  // namespace xo::wasm
