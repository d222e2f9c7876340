// What the host needs of its two Gleam modules. native.c and wasm2c.c each provide it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "slug.h"

void load_modules(void);

void game_init(void);
void game_update(double seconds);
void game_draw(void);
// The caller frees the snapshot.
void* game_snapshot(size_t* size);
void game_restore(const void* snapshot, size_t size);

// The slug's text is in the arena. If there is none, this prints why.
bool find_slug(xo_arena* arena, const slug_Post* post, slug_Slug* slug);
