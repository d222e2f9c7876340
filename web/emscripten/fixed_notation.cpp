// To print a large whole float in a listing, `std::to_chars` would bring in 100 KB of tables that do not compress. The
// linker sends that one call here instead, where `snprintf` gives the same digits.
#include <charconv>
#include <cstdint>
#include <cstdio>

std::to_chars_result print_fixed(char* first, char* last, double value,
                                 uint32_t precision) asm("__wrap_" XO_FIXED_NOTATION);

std::to_chars_result print_fixed(char* first, char* last, double value, uint32_t precision) {
  const int size = std::snprintf(first, last - first, "%.*f", static_cast<int>(precision), value);
  if (size >= last - first) return {last, std::errc::value_too_large};
  return {first + size, {}};
}
