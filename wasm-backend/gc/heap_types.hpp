// The WasmGC types of a program's values. Each is made when code first needs it.
//
//   List(Int)               (struct (i64) (ref null $List)); the empty list is null
//   type with variants      (sub (struct (i32 tag))), and a final subtype for each variant with fields
//   fn(Int) -> Int          (sub (struct (ref null $code))), and a final subtype for each closure with captures
//   Buffer                  (array (mut i8))
//   Slots(a)                an array of a's one slot, or else of immutable structs that hold its slots
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "mir/ir.hpp"
#include "wasm-backend/module.hpp"

namespace xo::wasm {

class HeapTypes {
 public:
  using Namer = std::function<std::string(const std::string&)>;
  HeapTypes(mir::Program& program, std::vector<HeapType>& types, Namer unique_name);

  ValueType of(mir::TypeId slot);

  // Whether a cell starts with its variant. Without a tag, a value that is null is the one variant without fields.
  bool has_tag(mir::TypeId type);
  bool is_null(mir::TypeId type, uint32_t variant);
  // The struct of one variant, with its fields filled in. Its own slots come after those of the type's.
  ValueType variant(mir::TypeId type, uint32_t variant);
  uint32_t first_slot(mir::TypeId type);
  // The type of a function type's entries. A closure has a reference to one after its tag, if any.
  ValueType code(mir::TypeId function_type);

  // The struct that holds each element of slots; none if the array holds them directly.
  std::optional<ValueType> box(mir::TypeId slots_type);

 private:
  ValueType add(const std::string& name, HeapType::Kind kind);
  HeapType& operator[](ValueType reference) { return types_[type_index_of(reference)]; }
  std::vector<HeapType::Field> fields_for(const mir::TypeList& slots);
  ValueType add_cell(mir::TypeId type);
  ValueType add_array(mir::TypeId type);

  mir::Program& program_;
  std::vector<HeapType>& types_;
  Namer unique_name_;
  std::unordered_map<mir::TypeId, ValueType> known_;
  std::map<std::pair<mir::TypeId, uint32_t>, ValueType> variants_;
  std::unordered_map<mir::TypeId, ValueType> codes_;
  std::unordered_map<mir::TypeId, ValueType> boxes_;
  // The function types whose closures are told apart, and the fields that are filled after their cell is made.
  std::set<mir::TypeId> examined_;
  std::set<std::tuple<mir::TypeId, uint32_t, uint32_t>> holes_;
};

}  // namespace xo::wasm
