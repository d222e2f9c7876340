// The modules as static libraries, from `xo build --lib`.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "modules.h"
#include "screen.h"
#include "snake.h"

// A library's `wasm` imports are functions that the program defines. host.c has the two that do something.
void xo_game_screen(double width, double height, int64_t color) {}
void xo_game_rectangle(double x, double y, double width, double height, double radius, int64_t color) {}
void xo_game_vertex(double x, double y) {}
void xo_game_fill(int64_t color) {}
void xo_game_stroke(double width, int64_t color) {}
void xo_game_push(double x, double y, double angle, double scale_x, double scale_y, double opacity) {}
void xo_game_pop(void) {}
void xo_game_tone(const char* wave, size_t size, double from, double to, double seconds, double volume, double delay) {}
void xo_game_save_score(int64_t score) {}

int64_t xo_game_saved_score(void) {
  return 0;
}

bool xo_game_is_down(const char* button, size_t size) {
  return false;
}

double xo_game_axis(const char* name, size_t size) {
  return 0;
}

static void check(int status) {
  if (status == 0) return;
  fprintf(stderr, "%s\n", snake_xoFailure());
  exit(1);
}

// A library sets itself up at its first call.
void load_modules(void) {}

void game_init(void) {
  check(snake_init());
}

void game_update(double seconds) {
  check(snake_update(seconds));
}

void game_draw(void) {
  check(snake_draw());
}

void* game_snapshot(size_t* size) {
  xo_bytes snapshot;
  check(snake_xoSnapshot(&snapshot));
  *size = snapshot.size;
  return memcpy(malloc(snapshot.size), snapshot.data, snapshot.size);
}

void game_restore(const void* snapshot, size_t size) {
  check(snake_xoRestore(snapshot, size));
}

bool find_slug(xo_arena* arena, const slug_Post* post, slug_Slug* slug) {
  const int status = slug_for_post_typed(arena, post, slug);
  if (status != 0) puts(status == 1 ? slug_xoFailure() : "out of memory");
  return status == 0;
}
