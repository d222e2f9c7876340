#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "fib.h"
#include "kit.h"
#include "peak.h"

static int handles;

xo_handle kit_xoHostRetain(xo_handle handle) {
  ++handles;
  return handle;
}

void kit_xoHostRelease(xo_handle handle) {
  (void)handle;
  --handles;
}

int64_t kit_xoHostCall_fn_Int_Int(xo_handle factor, int64_t number) {
  kit_xoHostRelease(factor);
  return number * factor;
}

// A failure in a call from here must come back here.
double the_host_measure(const char* text, size_t size) {
  if (text[0] == 'w' && kit_boil(500) != 0) printf("inner: %s\n", kit_xoFailure());
  return (double)size;
}

static void show_failure(int status) {
  printf("%d: %s\n", status, kit_xoFailure());
}

static long peak_after(int calls) {
  for (int call = 0; call < calls; ++call) kit_greet("someone", 7, NULL);
  return peak_kilobytes();
}

static void pass_values(void) {
  xo_text text;
  kit_name(&text);
  printf("%" PRId64 " %g %d %.*s\n", kit_answer, kit_half, kit_enabled, (int)text.size, text.data);
  kit_greet("Zoë", strlen("Zoë"), &text);
  printf("%.*s\n", (int)text.size, text.data);
  kit_say("printed by Gleam", 16);
  puts("printed by C");

  xo_bytes bytes;
  bool flags[] = {true, true};
  uint32_t colour = 0;
  kit_pad((const uint8_t*)"ab", 2, &bytes);
  kit_is_odd(3, true, &flags[0]);
  kit_after(kit_Colour_Green, &colour);
  printf("%zu %d %d %" PRIu32 "\n", bytes.size, flags[0], flags[1], colour);

  show_failure(kit_boil(101));
  show_failure(kit_square(INT64_MAX, NULL));
  show_failure(kit_greet("\xff", 1, &text));

  int64_t pair[] = {2, -1};
  kit_swap((const uint8_t*)pair, sizeof pair, &bytes);
  memcpy(pair, bytes.data, sizeof pair);
  printf("%" PRId64 " %" PRId64 "\n", pair[0], pair[1]);
}

static void pass_handles(void) {
  xo_handle box = 0;
  xo_handle function = 0;
  int64_t content = 0;
  int64_t product = 0;
  kit_box(7, &box);
  kit_twice(kit_xoHostRetain(2), &function);
  kit_unbox(box, &content);
  kit_xoCall_fn_Int_Int(function, 3, &product);
  kit_xoRelease(function);
  printf("%" PRId64 " %" PRId64 " %d\n", content, product, handles);
}

int main(void) {
  pass_values();
  pass_handles();
  double width = 0;
  int64_t number = 0;
  if (kit_width("width", 5, &width) != 0 || fib_fib(20, &number) != 0) return 1;
  printf("%g %" PRId64 "\n", width, number);
  const long before = peak_after(1000);
  puts(peak_after(1000000) - before < 4096 ? "flat" : "growing");
}
