#include "heap.h"

#include <sys/mman.h>

static constexpr size_t heap_size = (size_t)1 << 38;
static constexpr size_t smallest_region = (size_t)1 << 22;
static constexpr size_t heap_step = (size_t)1 << 20;
// The pages below the heap that belong to the runtime.
static constexpr size_t runtime_area = 8192;

struct XoRegion xo_reserve(size_t size, int protection) {
  for (; size >= smallest_region; size /= 2) {
    void* start = mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) return (struct XoRegion){start, size};
  }
  return (struct XoRegion){};
}

bool xo_open_heap(struct XoHeap* heap) {
  heap->region = xo_reserve(heap_size, PROT_NONE);
  return heap->region.start && xo_grow_heap(heap, xo_first_page(heap));
}

bool xo_grow_heap(struct XoHeap* heap, int64_t end) {
  const size_t needed = (char*)end - heap->region.start;
  if (needed < heap->usable) return true;
  const size_t usable = (needed / heap_step + 1) * heap_step;
  if (usable > heap->region.size ||
      mprotect(heap->region.start + heap->usable, usable - heap->usable, PROT_READ | PROT_WRITE) != 0)
    return false;
  heap->usable = usable;
  return true;
}

int64_t xo_first_page(const struct XoHeap* heap) {
  return (int64_t)(heap->region.start + runtime_area);
}
