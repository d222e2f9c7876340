// The threads that run a program's processes, and all that they share. One lock covers it.
//
// runtime/xo/internal/process/peers.xo documents these. A parcel is a block from `malloc` whose first word is free.
#pragma once

#include <stdint.h>

enum { XO_INPUT_IS_READY = 1, XO_ALL_ARE_STUCK = 2 };

int64_t xo_await(int64_t nanoseconds, int64_t wants_input);
// It also ends when the descriptor can be read.
int64_t xo_await_with(int64_t nanoseconds, int64_t wants_input, int descriptor);

int64_t xo_open_scheduler(void);
int64_t xo_started_schedulers(void);
int64_t xo_find_relief(int64_t load);

int64_t xo_resize_parcel(int64_t parcel, int64_t size);
void xo_free_parcel(int64_t parcel);
void xo_post(int64_t scheduler, int64_t parcel);
int64_t xo_post_to_process(int64_t process, int64_t home, int64_t parcel);
int64_t xo_take_parcels(void);
int64_t xo_move(int64_t process, int64_t scheduler, int64_t parcel);
void xo_forget_move(int64_t process);

int64_t xo_word_named(int64_t name, int64_t size, int64_t value);
int64_t xo_swap_word(int64_t word, int64_t expected, int64_t value);

int64_t xo_close_schedulers(void);
[[noreturn]] void xo_retire(void);
void xo_await_retirement(void);
