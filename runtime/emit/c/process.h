// What stands in for runtime/native/shim.c and schedulers.c, in a program with one thread.
#pragma once

#include "../../native/heap.h"
#include "../../native/schedulers.h"
#include "../../native/shim.h"
#include "../../native/streams.h"

// Runs `start` with the heap's address on a large stack, and exits.
static int xo_run(void (*start)(int64_t heap), char** arguments);

static struct XoHeap xo_own_heap;

int64_t xo_claim(int64_t size) {
  return xo_claim_from(&xo_own_heap, size);
}

void xo_print_trace(void) {}

int64_t xo_started_schedulers(void) {
  return 1;
}
