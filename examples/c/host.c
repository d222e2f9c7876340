// Plays Snake with no window, and has a plug-in turn its arguments into slugs.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "modules.h"
#include "screen.h"

bool is_space_pressed;
char heading[64];

void xo_game_text(const char* text, size_t text_size, double x, double y, double size, double anchor, int64_t color) {
  if (size > 60) snprintf(heading, sizeof heading, "%.*s", (int)text_size, text);
}

bool xo_game_was_pressed(const char* button, size_t size) {
  return is_space_pressed && size == strlen("Space") && memcmp(button, "Space", size) == 0;
}

static void play(int frames, const char* caption) {
  for (int frame = 0; frame < frames; ++frame) {
    game_update(1.0 / 60);
    is_space_pressed = false;
    heading[0] = 0;
    game_draw();
  }
  printf("%s: %s\n", caption, heading[0] ? heading : "(playing)");
}

static void print_slug(const char* title) {
  const slug_Post post = {{title, strlen(title)}, {.tag = slug_Place_Archive, .as.archive.year = 2024}};
  xo_arena arena = XO_ARENA;
  slug_Slug slug;
  if (find_slug(&arena, &post, &slug))
    printf("%s, %zu words from %s\n", slug.path.data, slug.words.size, slug.words.data[0].data);
  xo_arena_free(&arena);
}

int main(int count, char** arguments) {
  load_modules();

  game_init();
  play(1, "at first");
  is_space_pressed = true;
  play(1, "after Space");
  size_t size = 0;
  void* snapshot = game_snapshot(&size);
  play(600, "ten seconds later");
  game_restore(snapshot, size);
  free(snapshot);
  play(1, "rewound");

  for (int index = 1; index < count; ++index) print_slug(arguments[index]);
}
