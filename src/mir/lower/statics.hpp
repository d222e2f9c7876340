// What lowered code finds in memory from the start: constants, the records of shapes, and the table of entries.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/stable_places.hpp"
#include "base/symbols.hpp"
#include "mir/lower/cell_layout.hpp"

namespace xo::mir {

class Statics {
 public:
  Statics(Program& program, const Symbols& symbols);

  TypeId lower(TypeId slot) const { return core::is_number(slot) ? slot : address_; }
  // A number, an immediate, or the address of data.
  Value lower(Value constant);
  const CellLayout& cell(TypeId type, uint32_t variant);
  const CellLayout& element(TypeId slots_type);
  // The address of the record that the heap keeps for cells of this layout.
  Value shape(const CellLayout& cell);
  // What a cell stores for its variant: for a closure, the place of its entry. None for a closure that is never made.
  std::optional<uint32_t> tag_of(TypeId type, uint32_t variant);
  // Those that have got a tag since the last call.
  std::vector<FunctionId> take_new_entries() { return std::exchange(unreached_entries_, {}); }
  // Fills in the data that has been given an address.
  void finish_data();

 private:
  Value add(Data data, int64_t offset = 0);
  Value add_buffer(std::string_view bytes);
  void fill_cell(DataId id, const Constant& source);
  void fill_row(DataId id, const Constant& source);
  void put(DataId id, uint32_t offset, Value constant);

  Program& program_;
  const Symbols& symbols_;
  const TypeId address_;
  Table<ConstantId, Value> lowered_;
  std::vector<std::pair<DataId, Value>> unfilled_;
  std::unordered_map<uint64_t, CellLayout> cells_;
  std::unordered_map<TypeId, CellLayout> elements_;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Value> shapes_;
  std::unordered_map<FunctionId, uint32_t> entry_places_;
  std::vector<FunctionId> unreached_entries_;
  std::optional<StablePlaces> stable_tags_;
};

}  // namespace xo::mir
