// Hashes a megabyte with FNV-1a, many times over.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { size = 1000000 };

static uint32_t fnv1a(const uint8_t* data, size_t length) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < length; ++i) hash = (hash ^ data[i]) * 16777619U;
  return hash;
}

int main(void) {
  uint8_t* data = malloc(size);
  uint32_t state = 1;
  for (size_t i = 0; i < size; ++i) {
    state = state * 1664525U + 1013904223U;
    data[i] = state >> 24;
  }
  int64_t total = 0;
  for (int round = 1; round <= 300; ++round) {
    uint32_t hash = fnv1a(data, size);
    data[round] = (uint8_t)hash;
    total += hash;
  }
  printf("%" PRId64 "\n", total);
  free(data);
}
