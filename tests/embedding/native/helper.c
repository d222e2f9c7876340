// Some of these names are also those of the compiler's own internal symbols.
#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct Span {
  const uint8_t* data;
  size_t size;
};

static uint8_t result[64];

int64_t start(int64_t left, int64_t right) {
  return left * right;
}

bool bytes(bool flag) {
  return !flag;
}

uint32_t other(uint32_t colour) {
  return 1 - colour;
}

struct Span shout(const char* text, size_t size) {
  for (size_t index = 0; index < size; ++index) result[index] = (uint8_t)toupper(text[index]);
  return (struct Span){result, size};
}

struct Span reverse(const uint8_t* data, size_t size) {
  for (size_t index = 0; index < size; ++index) result[index] = data[size - 1 - index];
  return (struct Span){result, size};
}
