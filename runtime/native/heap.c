#include "heap.h"

#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static const size_t piece_size = (size_t)1 << 20;
// The system fills its address space downwards. So far below, there is room for pieces to follow each other.
static const uintptr_t room_to_grow = (uintptr_t)1 << 36;
// A word may be read past the last byte.
static const size_t overread = 8;

static const time_t recent_seconds = 2;

static _Atomic time_t recent_until;

// Only pieces that touch can be joined when they are empty, but any others will do.
static bool map_piece(struct XoHeap* heap, size_t size) {
  char* piece =
      mmap((void*)heap->wanted, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (piece == MAP_FAILED) return false;
  const uintptr_t start = (uintptr_t)piece;
  if (start != (uintptr_t)heap->next + heap->left) {
    heap->next = piece;
    heap->left = 0;
  }
  heap->left += size;
  heap->wanted = start == heap->wanted || start < room_to_grow ? start + size : start - room_to_grow;
  return true;
}

int64_t xo_open_heap(struct XoHeap* heap) {
  const int64_t area = xo_claim_from(heap, XO_RUNTIME_AREA);
  return area == 0 ? 0 : area + XO_RUNTIME_AREA;
}

int64_t xo_claim_from(struct XoHeap* heap, size_t size) {
  const size_t needed = size + overread;
  if (needed > heap->left && !map_piece(heap, (needed + piece_size - 1) / piece_size * piece_size)) return 0;
  heap->next += size;
  heap->left -= size;
  return (int64_t)(heap->next - size);
}

static time_t seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec;
}

// The system's pages may be larger than the heap's.
void xo_give_back(int64_t address, int64_t size) {
  const int64_t page = sysconf(_SC_PAGESIZE);
  const int64_t start = (address + page - 1) / page * page;
  const int64_t end = (address + size) / page * page;
  if (start < end) madvise((void*)start, end - start, MADV_DONTNEED);
  recent_until = seconds_now() + recent_seconds;
}

int64_t xo_gave_back_lately(void) {
  return seconds_now() <= recent_until;
}
