// The modules as WebAssembly, which wabt's wasm2c has turned into C. A host with any other engine does the same.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "modules.h"
#include "screen.h"
#include "slug_wasm.h"
#include "snake_wasm.h"
#include "wasm-rt-exceptions.h"
#include "wasm-rt-impl.h"

typedef struct w2c_xo0x2Fgame* Host;

static w2c_snake snake;
static w2c_slug slug;

static char* in_snake(u32 address) {
  return (char*)w2c_snake_memory(&snake)->data + address;
}

static char* in_slug(u32 address) {
  return (char*)w2c_slug_memory(&slug)->data + address;
}

void w2c_xo0x2Fgame_text(Host host, u32 text, u32 text_size, f64 x, f64 y, f64 size, f64 anchor, u64 color) {
  xo_game_text(in_snake(text), text_size, x, y, size, anchor, (int64_t)color);
}

u32 w2c_xo0x2Fgame_was_pressed(Host host, u32 button, u32 size) {
  return xo_game_was_pressed(in_snake(button), size);
}

u32 w2c_wasi__snapshot__preview1_random_get(struct w2c_wasi__snapshot__preview1* wasi, u32 target, u32 size) {
  return getrandom(in_snake(target), size, 0) != size;
}

void w2c_xo0x2Fgame_screen(Host host, f64 width, f64 height, u64 color) {}
void w2c_xo0x2Fgame_rectangle(Host host, f64 x, f64 y, f64 width, f64 height, f64 radius, u64 color) {}
void w2c_xo0x2Fgame_vertex(Host host, f64 x, f64 y) {}
void w2c_xo0x2Fgame_fill(Host host, u64 color) {}
void w2c_xo0x2Fgame_stroke(Host host, f64 width, u64 color) {}
void w2c_xo0x2Fgame_push(Host host, f64 x, f64 y, f64 angle, f64 scale_x, f64 scale_y, f64 opacity) {}
void w2c_xo0x2Fgame_pop(Host host) {}
void w2c_xo0x2Fgame_tone(Host host, u32 wave, u32 size, f64 from, f64 to, f64 seconds, f64 volume, f64 delay) {}
void w2c_xo0x2Fgame_save_score(Host host, u64 score) {}

u64 w2c_xo0x2Fgame_saved_score(Host host) {
  return 0;
}

u32 w2c_xo0x2Fgame_is_down(Host host, u32 button, u32 size) {
  return 0;
}

f64 w2c_xo0x2Fgame_axis(Host host, u32 name, u32 size) {
  return 0;
}

void load_modules(void) {
  wasm_rt_init();
  wasm2c_slug_instantiate(&slug);
  wasm2c_snake_instantiate(&snake, NULL, NULL);
  // Snake needs random numbers, so it is a WASI reactor.
  w2c_snake_0x5Finitialize(&snake);
}

void game_init(void) {
  w2c_snake_init(&snake);
}

void game_update(double seconds) {
  w2c_snake_update(&snake, seconds);
}

void game_draw(void) {
  w2c_snake_draw(&snake);
}

void* game_snapshot(size_t* size) {
  const struct wasm_multi_ii snapshot = w2c_snake_xoSnapshot(&snake);
  *size = snapshot.i1;
  return memcpy(malloc(*size), in_snake(snapshot.i0), *size);
}

void game_restore(const void* snapshot, size_t size) {
  const u32 address = w2c_snake_xoReserve(&snake, size);
  memcpy(in_snake(address), snapshot, size);
  w2c_snake_xoRestore(&snake, address, size);
}

// The failure's record is at address zero.
static void print_failure(void) {
  struct {
    u32 site, paths, paths_size, kind, kind_size, message, message_size;
  } record;
  memcpy(&record, in_slug(0), sizeof record);

  const char* path = in_slug(record.paths);
  u32 paths = 0;
  for (u32 at = 0; at < record.paths_size; ++at) paths += path[at] == '\n';
  if (record.site != 0 && paths != 0) {
    for (u32 index = record.site % paths; index > 0; --index) path += strcspn(path, "\n") + 1;
    printf("%.*s:%u: ", (int)strcspn(path, "\n"), path, record.site / paths);
  }
  printf("%.*s%s%.*s\n", (int)record.kind_size, in_slug(record.kind), record.message_size ? ": " : "",
         (int)record.message_size, in_slug(record.message));
}

// The header of the native library converts the module's messages too.
bool find_slug(xo_arena* arena, const slug_Post* post, slug_Slug* found) {
  if (wasm_rt_impl_try() != 0) {
    print_failure();
    return false;
  }
  xo_bytes message;
  if (!slug_Post_encode(arena, post, &message)) return false;
  const u32 address = w2c_slug_xoReserve(&slug, message.size);
  memcpy(in_slug(address), message.data, message.size);
  const struct wasm_multi_ii result = w2c_slug_for_post(&slug, address, message.size);
  return slug_Slug_decode(arena, (xo_bytes){(const uint8_t*)in_slug(result.i0), result.i1}, found);
}
