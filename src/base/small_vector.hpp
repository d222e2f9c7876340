#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace xo {

// A vector of ids that keeps up to four in place. Nearly every node of an IR has so few operands.
template <typename Item>
class SmallVector {
 public:
  using value_type = Item;

  SmallVector() = default;
  SmallVector(std::initializer_list<Item> items) { append(items); }
  SmallVector(std::span<const Item> items) { append(items); }
  SmallVector(const std::vector<Item>& items) { append(items); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector(SmallVector&& other) noexcept { swap(other); }
  SmallVector& operator=(SmallVector other) noexcept {
    swap(other);
    return *this;
  }
  ~SmallVector() { delete[] spilled_; }

  void push_back(Item item) {
    if (size_ == capacity_) grow();
    data()[size_++] = item;
  }
  void append(std::span<const Item> items) {
    for (Item item : items) push_back(item);
  }
  void truncate(size_t size) { size_ = static_cast<uint32_t>(size); }

  Item* data() { return spilled_ ? spilled_ : local_.data(); }
  const Item* data() const { return spilled_ ? spilled_ : local_.data(); }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Item* begin() { return data(); }
  Item* end() { return data() + size_; }
  const Item* begin() const { return data(); }
  const Item* end() const { return data() + size_; }
  Item& operator[](size_t index) { return data()[index]; }
  Item operator[](size_t index) const { return data()[index]; }
  Item& back() { return data()[size_ - 1]; }
  const Item& back() const { return data()[size_ - 1]; }
  std::span<const Item> first(size_t count) const { return {data(), count}; }
  std::span<const Item> from(size_t index) const { return {data() + index, size_ - index}; }
  bool contains(Item item) const { return std::find(begin(), end(), item) != end(); }
  bool operator==(const SmallVector& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

 private:
  static constexpr uint32_t local_capacity = 4;

  void swap(SmallVector& other) noexcept {
    std::swap(spilled_, other.spilled_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(local_, other.local_);
  }

  [[gnu::noinline]] void grow() {
    capacity_ *= 2;
    auto* larger = new Item[capacity_];
    std::copy(begin(), end(), larger);
    delete[] std::exchange(spilled_, larger);
  }

  Item* spilled_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = local_capacity;
  std::array<Item, local_capacity> local_;
};

}  // namespace xo
