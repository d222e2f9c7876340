// Calls a library, and plays a game.
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ball.h"
#include "shop.h"

enum { MANY = 200000 };

static bool is_held;

bool xo_game_is_down(const char* button, size_t size) {
  return is_held && size == strlen("ArrowRight") && memcmp(button, "ArrowRight", size) == 0;
}

void xo_game_rectangle(double x, double y, double width, double height, double radius, int64_t color) {
  assert(y == 2 && width == 3 && height == 4 && radius == 0);
  printf("rectangle %g %" PRId64 "\n", x, color);
}

void xo_game_text(const char* text, size_t text_size, double x, double y, double size, double anchor, int64_t color) {
  assert(x == 0 && y == 0 && size == 9 && anchor == 0 && color == 1);
  printf("text %.*s\n", (int)text_size, text);
}

static int64_t total_of(xo_arena* arena, shop_List_Item items) {
  int64_t total = 0;
  assert(shop_total_typed(arena, &items, &total) == 0);
  return total;
}

static void call_shop(xo_arena* arena) {
  shop_Item sample;
  xo_text greeting;
  assert(shop_sample_typed(arena, &sample) == 0 && shop_greeting(&greeting) == 0);
  printf("%" PRId64 " %.*s %s\n", shop_limit, (int)greeting.size, greeting.data, sample.name.data);
  const xo_text tags[] = {{"x", 1}, {"y", 1}};
  const shop_Item cheap = {{"ïnk", 4}, 2, {tags, 2}, {.tag = shop_Option_None}};
  shop_Item ink;
  assert(shop_dearer_typed(arena, &cheap, 3, &ink) == 0);
  printf("%s %" PRId64 " %s%s %g\n", ink.name.data, ink.price, ink.tags.data[0].data, ink.tags.data[1].data,
         ink.weight.as.some);
  printf("%" PRId64 "\n", total_of(arena, (shop_List_Item){(shop_Item[]){ink, sample}, 2}));
  assert(shop_positive(0, NULL) != 0);
  puts(shop_xoFailure());
  static shop_Item many[MANY];
  for (size_t index = 0; index < MANY; ++index) many[index] = sample;
  printf("%" PRId64 "\n", total_of(arena, (shop_List_Item){many, MANY}));
}

static void play(void) {
  xo_bytes snapshot;
  assert(ball_init() == 0 && ball_update(0.5) == 0 && ball_xoSnapshot(&snapshot) == 0);
  uint8_t* still = malloc(snapshot.size);
  memcpy(still, snapshot.data, snapshot.size);
  is_held = true;
  assert(ball_update(0.5) == 0 && ball_draw() == 0);
  assert(ball_xoRestore(still, snapshot.size) == 0 && ball_draw() == 0);
  free(still);
}

int main(void) {
  xo_arena arena = XO_ARENA;
  call_shop(&arena);
  xo_arena_free(&arena);
  play();
}
