// Maps the heap a piece at a time, so that a program takes the same address space whatever its limit is.
#pragma once

#include <stddef.h>
#include <stdint.h>

// What is left of the newest piece. It starts as zeros.
struct XoHeap {
  char* next;
  size_t left;
  // Where the next piece is asked for.
  uintptr_t wanted;
};

// Gives the address that the program knows as the heap's start, or 0.
int64_t xo_open_heap(struct XoHeap* heap);

// As `claim` in runtime/xo/internal/system.xo.
int64_t xo_claim_from(struct XoHeap* heap, size_t size);

// runtime/xo/internal/system/native.xo documents these.
void xo_give_back(int64_t address, int64_t size);
int64_t xo_gave_back_lately(void);
