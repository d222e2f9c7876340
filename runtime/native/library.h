// What a native library needs from the system.
#pragma once

#include <stdint.h>

#include "portability.h"

// Each library has one, which the compiler writes.
struct XoLibrary {
  void (*start)(int64_t heap);
  // Null until the first call.
  struct XoInstance* instance;
};

// Runs `body` on the caller's stack, after `start` if this is the first call. Gives 0, or 1 after a failure.
// If `start` fails, so does every call.
XO_SHARED int xo_call_v2(struct XoLibrary* library, void (*body)(void* arguments), void* arguments);
XO_SHARED const char* xo_failure_of(const struct XoLibrary* library);

// runtime/xo/internal/system.xo documents these.
XO_SHARED void xo_write_to_stdio(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds);
XO_SHARED int64_t xo_claim_in_library(int64_t size);
XO_SHARED XO_NO_RETURN void xo_abandon_call(int64_t record);
