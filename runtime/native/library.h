// What a native library needs from the system.
#pragma once

#include <stdint.h>

// Each library has one, which the compiler writes.
struct XoLibrary {
  void (*start)(int64_t heap);
  // Null until the first call.
  struct XoInstance* instance;
};

// Runs `body` on the caller's stack, after `start` if this is the first call. Gives 0, or 1 after a failure.
// If `start` fails, so does every call.
int xo_call_v2(struct XoLibrary* library, void (*body)(void* arguments), void* arguments);
const char* xo_failure_of(const struct XoLibrary* library);

// runtime/xo/internal/system.xo documents these.
void xo_write_to_stdio(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds);
int64_t xo_claim_in_library(int64_t size);
[[noreturn]] void xo_abandon_call(int64_t record);
