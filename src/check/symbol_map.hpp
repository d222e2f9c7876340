#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/symbols.hpp"

namespace xo::check {

// A hash table of names, which iterates in the order of insertion. A change of names invalidates pointers to the items.
template <typename Item>
class SymbolMap {
 public:
  const Item* find(Symbol name) const {
    if (slots_.empty()) return nullptr;
    const uint32_t entry = slots_[slot_of(name)];
    return entry == vacant ? nullptr : &entries_[entry].second;
  }

  // Adds a default item if the name is new.
  Item& operator[](Symbol name) {
    if (entries_.size() * 2 >= slots_.size()) index(std::max<size_t>(16, slots_.size() * 2));
    uint32_t& entry = slots_[slot_of(name)];
    if (entry == vacant) {
      entry = static_cast<uint32_t>(entries_.size());
      entries_.emplace_back(name, Item());
    }
    return entries_[entry].second;
  }

  // Takes time in proportion to the table.
  void erase(Symbol name) {
    std::erase_if(entries_, [&](const auto& entry) { return entry.first == name; });
    index(slots_.size());
  }

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  static constexpr uint32_t vacant = UINT32_MAX;

  size_t slot_of(Symbol name) const {
    constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const size_t mask = slots_.size() - 1;
    size_t slot = static_cast<size_t>((name.index * golden_ratio) >> 32U) & mask;
    while (slots_[slot] != vacant && entries_[slots_[slot]].first != name) slot = (slot + 1) & mask;
    return slot;
  }

  void index(size_t slot_count) {
    slots_.assign(slot_count, vacant);
    for (uint32_t entry = 0; entry < entries_.size(); ++entry) slots_[slot_of(entries_[entry].first)] = entry;
  }

  std::vector<std::pair<Symbol, Item>> entries_;
  std::vector<uint32_t> slots_;
};

}  // namespace xo::check
