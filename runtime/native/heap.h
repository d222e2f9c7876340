// Reserves address space, which costs nothing until it is used.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct XoRegion {
  // Null if the system gave none.
  char* start;
  size_t size;
};

struct XoHeap {
  struct XoRegion region;
  size_t usable;
};

// Under a limit on address space, takes what there is.
struct XoRegion xo_reserve(size_t size, int protection);

// These two say whether they could.
bool xo_open_heap(struct XoHeap* heap);
bool xo_grow_heap(struct XoHeap* heap, int64_t end);

// The address that the program knows as the heap's start.
int64_t xo_first_page(const struct XoHeap* heap);
