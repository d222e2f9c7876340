// The threads that run a program's processes, and all that they share. One lock covers it.
//
// runtime/xo/internal/process/peers.xo documents these. A parcel is a block from `malloc` whose first word is free.
#pragma once

#include <stdint.h>

#include "portability.h"

enum { XO_INPUT_IS_READY = 1, XO_ALL_ARE_STUCK = 2 };

XO_SHARED int64_t xo_await(int64_t nanoseconds, int64_t wants_input);
// It also ends when the descriptor can be read.
XO_SHARED int64_t xo_await_with(int64_t nanoseconds, int64_t wants_input, int descriptor);

XO_SHARED int64_t xo_open_scheduler(void);
XO_SHARED int64_t xo_started_schedulers(void);
XO_SHARED int64_t xo_find_relief(int64_t load);

XO_SHARED int64_t xo_resize_parcel(int64_t parcel, int64_t size);
XO_SHARED void xo_free_parcel(int64_t parcel);
XO_SHARED void xo_post(int64_t scheduler, int64_t parcel);
XO_SHARED int64_t xo_post_to_process(int64_t process, int64_t home, int64_t parcel);
XO_SHARED int64_t xo_take_parcels(void);
XO_SHARED int64_t xo_move(int64_t process, int64_t scheduler, int64_t parcel);
XO_SHARED void xo_forget_move(int64_t process);

XO_SHARED int64_t xo_word_named(int64_t name, int64_t size, int64_t value);
XO_SHARED int64_t xo_swap_word(int64_t word, int64_t expected, int64_t value);

XO_SHARED int64_t xo_close_schedulers(void);
XO_SHARED XO_NO_RETURN void xo_retire(void);
XO_SHARED void xo_await_retirement(void);
