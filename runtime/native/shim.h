// What a native program needs from the system. It uses only the C library.
#pragma once

#include <stdint.h>

// A call in a build with `-g`. Both are distances from the field itself.
struct XoCall {
  // To just after the call.
  int32_t address;
  // To its lines of a stack trace, which end with a zero.
  int32_t lines;
};

// Reserves the heap and a large guarded stack, and runs `start` there with the heap's address. The name carries a
// version, so that a program cannot be linked with an archive that it does not fit.
int xo_run_v1(void (*start)(int64_t heap), const struct XoCall* calls, const struct XoCall* calls_end);

// runtime/xo/internal/system.xo documents these.
void xo_write(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds);
[[noreturn]] void xo_exit(int64_t status);
[[noreturn]] void xo_exit_after_failure(void);
int64_t xo_random_bits(void);
int32_t xo_make_room(int64_t end);
