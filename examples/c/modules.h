// What the host needs of its two Gleam modules. native.c and wasm2c.c each provide it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

void load_modules(void);

void game_init(void);
void game_update(double seconds);
void game_draw(void);
// The caller frees the snapshot.
void* game_snapshot(size_t* size);
void game_restore(const void* snapshot, size_t size);

// Prints a title's slug, or why there is none.
void print_slug(const char* title);
