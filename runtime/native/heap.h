// Maps the heap a piece at a time, so that a program takes the same address space whatever its limit is.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "portability.h"

// The pages below the heap's start that belong to the runtime.
enum { XO_RUNTIME_AREA = 8192 };

// What is left of the newest piece. It starts as zeros.
struct XoHeap {
  char* next;
  size_t left;
  // Where the next piece is asked for.
  uintptr_t wanted;
};

// Gives the address that the program knows as the heap's start, or 0.
XO_SHARED int64_t xo_open_heap(struct XoHeap* heap);

// As `claim` in runtime/xo/internal/system.xo.
XO_SHARED int64_t xo_claim_from(struct XoHeap* heap, size_t size);

// runtime/xo/internal/system/native.xo documents these.
XO_SHARED void xo_give_back(int64_t address, int64_t size);
XO_SHARED int64_t xo_gave_back_lately(void);
