#include "bytecode/heap.hpp"

#include <algorithm>
#include <utility>

namespace xo::bytecode {
namespace {

// Both spaces then fit in a processor's cache.
constexpr Word smallest_space = Word{1} << 16;
// How much can be allocated for each word that a collection looks at.
constexpr Word room_factor = 3;

}  // namespace

Region::Region(size_t size)
    : words_(static_cast<Word*>(std::malloc((size + overread) * sizeof(Word)))), size_(words_ ? size : 0) {}

bool Heap::collect(Word needed, size_t root_size, const std::function<void()>& keep_roots) {
  if (needed > limit_) return false;
  // Everything may survive. How much does is known only afterwards, so a growing heap lags by one collection.
  const Word least = (top_ - space_.begin()) + needed;
  const Word planned = smallest_space + (room_factor + 1) * work_;
  const auto size = static_cast<size_t>(std::min<Word>(std::max(least, planned), 2 * Word{limit_}));
  if (spare_.size() < size || spare_.size() / 4 > size) {
    spare_ = {};
    // A little more, so that it need not be replaced whenever the heap grows.
    spare_ = Region(size + size / 4);
    if (spare_.size() == 0) return false;
  }
  std::swap(space_, spare_);
  top_ = space_.begin();
  keep_roots();
  for (Word* cell = space_.begin(); cell != top_; cell += words_in(cell, shapes_))
    for_each_reference(cell, shapes_, [this](Word& reference) { keep(reference); });

  const size_t live = top_ - space_.begin();
  work_ = live + root_size;
  const Word room = needed + smallest_space + room_factor * work_;
  end_ = space_.begin() + std::max<Word>(live, std::min<Word>({live + room, space_.size(), 2 * Word{limit_}}));
  return live + needed <= limit_ && has_room(needed);
}

}  // namespace xo::bytecode
