#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace xo {

// A vector that can grow while references to its items are held. Beside `std::deque`, indexing is only a shift and a
// mask, and an instance has a tenth of the code, which the playground must download.
template <typename Item>
class StableVector {
  template <typename Owner, typename Reference>
  struct Iterator {
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    Owner* owner = nullptr;
    size_t index = 0;
    Reference operator*() const { return (*owner)[index]; }
    auto* operator->() const { return &**this; }
    Iterator& operator++() { return ++index, *this; }
    Iterator operator++(int) { return {owner, index++}; }
    bool operator==(const Iterator&) const = default;
  };

 public:
  StableVector() = default;
  StableVector(const StableVector& other) {
    for (const Item& item : other) emplace_back(item);
  }
  StableVector(StableVector&& other) noexcept { swap(other); }
  StableVector& operator=(StableVector other) noexcept {
    swap(other);
    return *this;
  }
  ~StableVector() {
    clear();
    for (void* chunk : chunks_) ::operator delete(chunk);
  }

  template <typename... Arguments>
  Item& emplace_back(Arguments&&... arguments) {
    if (size_ == chunks_.size() * chunk_size) chunks_.push_back(::operator new(chunk_size * sizeof(Item)));
    Item& item = *std::construct_at(place(size_), std::forward<Arguments>(arguments)...);
    ++size_;
    return item;
  }
  void push_back(Item item) { emplace_back(std::move(item)); }
  void truncate(size_t count) {
    while (size_ > count) std::destroy_at(place(--size_));
  }
  void resize(size_t count) {
    truncate(count);
    while (size_ < count) emplace_back();
  }
  void clear() { truncate(0); }

  Item& operator[](size_t index) { return *place(index); }
  const Item& operator[](size_t index) const { return *place(index); }
  Item& back() { return *place(size_ - 1); }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  auto begin() { return Iterator<StableVector, Item&>{this, 0}; }
  auto end() { return Iterator<StableVector, Item&>{this, size_}; }
  auto begin() const { return Iterator<const StableVector, const Item&>{this, 0}; }
  auto end() const { return Iterator<const StableVector, const Item&>{this, size_}; }

 private:
  static constexpr size_t chunk_size = 64;

  Item* place(size_t index) const { return static_cast<Item*>(chunks_[index / chunk_size]) + index % chunk_size; }
  void swap(StableVector& other) noexcept {
    chunks_.swap(other.chunks_);
    std::swap(size_, other.size_);
  }

  std::vector<void*> chunks_;
  size_t size_ = 0;
};

}  // namespace xo
