// Passes sized numbers and arrays of them to a library, and handles its effect.
#include <inttypes.h>
#include <stdio.h>

#include "widths.h"

uint8_t widths_adjust(int8_t level, uint16_t gain) {
  printf("adjust %d %d\n", level, gain);
  return 200;
}

xo_Float_array widths_filter(const float* samples, size_t count) {
  static double results[2];
  for (size_t index = 0; index < count; ++index) results[index] = samples[index] * 3.0;
  return (xo_Float_array){results, count};
}

int main(void) {
  printf("%" PRIu32 " %d %g\n", widths_mask, widths_least, widths_tenth);
  int64_t sum = 0;
  uint64_t before = 0;
  int8_t next[] = {0, 7};
  float third = 0;
  widths_sum(-1, 255, -300, 65535, -70000, 4000000000U, &sum);
  widths_before(0, &before);
  widths_next(127, next);
  widths_third(1.5F, &third);
  printf("%" PRId64 " %" PRIu64 " %d %d %g\n", sum, before, next[0], next[1], third);

  xo_I64_array wide;
  widths_widen((const uint8_t[]){1, 2, 255}, 3, &wide);
  printf("%zu %" PRId64 " %d\n", wide.size, wide.data[2], (int)((uintptr_t)wide.data % sizeof(int64_t)));
  xo_bytes grown;
  widths_grow((const uint8_t[]){9}, 1, &grown);
  printf("%zu %d %d\n", grown.size, grown.data[0], grown.data[1]);
  double probed = 0;
  widths_probe(&probed);
  printf("%g\n", probed);
}
