// A copying collector, after Cheney. Allocating moves a pointer, and a collection costs only what survives it. The heap
// is kept a few times that size, so collecting takes a constant share of the time.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <utility>

#include "bytecode/cells.hpp"

namespace xo::bytecode {

// Words that are not initialised, and so cost no memory until they are used.
class Region {
 public:
  Region() = default;
  // It is empty if the system refuses.
  explicit Region(size_t size);

  Word* begin() const { return words_.get(); }
  Word* end() const { return words_.get() + size_; }
  size_t size() const { return size_; }

 private:
  struct Free {
    void operator()(Word* words) const { std::free(words); }
  };
  std::unique_ptr<Word, Free> words_;
  size_t size_ = 0;
};

class Heap {
 public:
  // The sizes are all in words.
  Heap(const Shapes& shapes, size_t limit) : shapes_(shapes), limit_(limit) {}

  bool has_room(Word size) const { return size <= room(); }
  Word* take(size_t size) { return std::exchange(top_, top_ + size); }

  // `keep_roots` calls `keep` for each root, among so many words. Says whether there is then room.
  bool collect(Word needed, size_t root_size, const std::function<void()>& keep_roots);

  // Null and static cells lie outside the space that is being left.
  void keep(Word& reference) {
    if (reference - reference_to(spare_.begin()) >= spare_.size() * sizeof(Word)) return;
    Word* cell = cell_at(reference);
    if ((cell[0] & 1) != 0) {
      const size_t size = words_in(cell, shapes_);
      Word* copy = take(size);
      std::memcpy(copy, cell, size * sizeof(Word));
      cell[0] = reference_to(copy);
    }
    reference = cell[0];
  }

 private:
  Word room() const { return end_ - top_; }

  const Shapes& shapes_;
  size_t limit_;
  Region space_;
  Region spare_;
  Word* top_ = nullptr;
  Word* end_ = nullptr;
  // What the last collection had to look at.
  size_t work_ = 0;
};

}  // namespace xo::bytecode
