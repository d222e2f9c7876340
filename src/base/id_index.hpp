#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace xo {

// Finds the ids of an interning table by hash. One flat array, so a search mostly touches one line of the cache.
template <typename Key>
class IdIndex {
 public:
  // The id with this hash that `is_it` accepts, or none.
  Key find(size_t hash, const auto& is_it) const {
    for (size_t at = hash & mask();; at = (at + 1) & mask()) {
      const Slot slot = slots_[at];
      if (!slot.id || (slot.hash == static_cast<uint32_t>(hash) && is_it(slot.id))) return slot.id;
    }
  }

  Key add(size_t hash, Key id) {
    if (++count_ > slots_.size() / 2) {
      for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
        if (slot.id) place(slot);
      }
    }
    place({static_cast<uint32_t>(hash), id});
    return id;
  }

 private:
  struct Slot {
    uint32_t hash = 0;
    Key id;
  };

  size_t mask() const { return slots_.size() - 1; }

  void place(Slot slot) {
    size_t at = slot.hash & mask();
    while (slots_[at].id) at = (at + 1) & mask();
    slots_[at] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  size_t count_ = 0;
};

}  // namespace xo
