#include "heap.h"

#include <sys/mman.h>

static constexpr size_t piece_size = (size_t)1 << 20;
// A larger claim gets a piece of its own, which bounds what is left unused at the end of the others.
static constexpr size_t largest_shared = piece_size / 8;
// A word may be read past the last byte.
static constexpr size_t overread = 8;
// The pages below the heap's start that belong to the runtime.
static constexpr size_t runtime_area = 8192;

static char* map_piece(size_t size) {
  void* start =
      mmap(nullptr, size + overread, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}

int64_t xo_open_heap(struct XoHeap* heap) {
  const int64_t area = xo_claim_from(heap, runtime_area);
  return area == 0 ? 0 : area + (int64_t)runtime_area;
}

int64_t xo_claim_from(struct XoHeap* heap, size_t size) {
  if (size > heap->left) {
    if (size > largest_shared) return (int64_t)map_piece(size);
    char* piece = map_piece(piece_size);
    if (!piece) return 0;
    *heap = (struct XoHeap){piece, piece_size};
  }
  heap->next += size;
  heap->left -= size;
  return (int64_t)(heap->next - size);
}
