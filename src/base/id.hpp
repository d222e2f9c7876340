// Typed 32-bit ids, and the flat arrays that they index.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "base/stable_vector.hpp"

namespace xo {

// An index into one kind of table. The default value is "none", and tests as false.
template <typename Tag>
struct Id {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t index = none;

  constexpr Id() = default;
  constexpr explicit Id(size_t value) : index(static_cast<uint32_t>(value)) {}
  constexpr explicit operator bool() const { return index != none; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

// The ids below a count, for range-for.
template <typename Key>
struct IdRange {
  struct Iterator {
    size_t index;
    Key operator*() const { return Key(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  size_t count;
  size_t first = 0;
  Iterator begin() const { return {first}; }
  Iterator end() const { return {count}; }
};

// A vector indexed by one kind of id. Adding an item invalidates references to the others.
template <typename Key, typename Item, typename Storage = std::vector<Item>>
class Table {
 public:
  Table() = default;
  explicit Table(size_t count, const Item& fill = Item()) : items_(count, fill) {}

  Key add(Item item) {
    items_.push_back(std::move(item));
    return Key(items_.size() - 1);
  }
  decltype(auto) operator[](Key key) { return items_[key.index]; }
  decltype(auto) operator[](Key key) const { return items_[key.index]; }
  void resize(size_t count) { items_.resize(count); }
  void reserve(size_t count) { items_.reserve(count); }
  size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  IdRange<Key> ids() const { return {items_.size()}; }
  IdRange<Key> ids_from(size_t first) const { return {items_.size(), first}; }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  Storage items_;
};

// One that can grow while references to its items are held.
template <typename Key, typename Item>
using StableTable = Table<Key, Item, StableVector<Item>>;

}  // namespace xo

template <typename Tag>
struct std::hash<xo::Id<Tag>> {
  size_t operator()(xo::Id<Tag> id) const noexcept { return id.index; }
};
