// The functions of `xo/game` that Snake imports, for a host with no window and one key.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

extern bool is_space_pressed;
// The largest text since it was last emptied.
extern char heading[64];

void xo_game_text(const char* text, size_t text_size, double x, double y, double size, double anchor, int64_t color);
bool xo_game_was_pressed(const char* button, size_t size);
