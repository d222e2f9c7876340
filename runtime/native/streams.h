// The standard streams of a native program, which it may share with C code.
//
// Standard output is buffered here, and C's `stdout` has a buffer too. Only one of them ever holds anything: a program
// calls `xo_flush` before it calls C, and `xo_write` empties C's before it starts to fill this one.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "portability.h"

enum { XO_FAILURE_STATUS = 101 };

// How many bytes are in the buffer.
XO_SHARED size_t xo_unwritten;

// If set, it is called when the program ends other than by `exit`, perhaps from a signal's handler.
XO_SHARED void (*xo_last_act)(void);

// Keeps files out of the places of closed streams, and has output written before a signal ends the program.
XO_SHARED void xo_open_streams(void);
XO_SHARED void xo_flush(void);

// Comes before a second thread starts. Each write is then whole.
XO_SHARED void xo_share_streams(void);
// Keeps other threads from writing, for good.
XO_SHARED void xo_hold_streams(void);

// A signal's handler may call these.
XO_SHARED void xo_complain(const char* text);
XO_SHARED XO_NO_RETURN void xo_fail(const char* message);
XO_SHARED XO_NO_RETURN void xo_exit_at_once(int status);
// For a handler that has been reset.
XO_SHARED void xo_flush_and_raise(int signal);

// runtime/xo/internal/system.xo documents these.
XO_SHARED void xo_write(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds);
XO_SHARED XO_NO_RETURN void xo_exit(int64_t status);
