// What a native program needs from the system. It uses only the C library.
#pragma once

#include <stdint.h>

#include "portability.h"

// A call in a build with `-g`. Both are distances from the field itself.
struct XoCall {
  // To just after the call.
  int32_t address;
  // To its lines of a stack trace, which end with a zero.
  int32_t lines;
};

// Opens the streams and the heap, and gives the heap's address.
XO_SHARED int64_t xo_set_up(void);

// Sets up, runs `start` with the heap's address on a large guarded stack, and exits. The name carries a version, so
// that a program cannot be linked with an archive that it does not fit.
XO_SHARED int xo_run_v2(void (*start)(int64_t heap), const struct XoCall* calls, const struct XoCall* calls_end);

// Runs `prepare` and then the program's `start` again, on a thread with a heap and a guarded stack of its own.
XO_SHARED bool xo_start_thread(void (*prepare)(int64_t), int64_t argument);

// runtime/xo/internal/system.xo documents these.
XO_SHARED XO_NO_RETURN void xo_exit_after_failure(void);
XO_SHARED void xo_print_trace(void);
XO_SHARED int64_t xo_random_bits(void);
XO_SHARED int64_t xo_claim(int64_t size);
