// The functions of utf8proc that the compiler calls. The library is packaged for native code only, so its data comes
// from a table that the native build prints.
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

namespace {

struct Run {
  uint32_t first : 24;
  uint32_t category : 6;
  uint32_t width : 2;
};

constexpr std::initializer_list<Run> runs = {
#include "characters.inc"
};

// The least code point that needs one, two, three and four bytes.
constexpr std::array least_code_points{0, 0x80, 0x800, 0x10000};

Run run_of(utf8proc_int32_t code_point) {
  return std::ranges::upper_bound(runs, static_cast<uint32_t>(code_point), {}, [](Run run) { return run.first; })[-1];
}

}  // namespace

utf8proc_category_t utf8proc_category(utf8proc_int32_t codepoint) {
  return static_cast<utf8proc_category_t>(run_of(codepoint).category);
}

int utf8proc_charwidth(utf8proc_int32_t codepoint) {
  return run_of(codepoint).width;
}

utf8proc_bool utf8proc_codepoint_valid(utf8proc_int32_t codepoint) {
  return codepoint >= 0 && codepoint <= 0x10FFFF && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t* str, utf8proc_ssize_t strlen,
                                  utf8proc_int32_t* codepoint_ref) {
  *codepoint_ref = -1;
  if (strlen == 0) return 0;
  const int marks = std::countl_one(str[0]);
  const int size = std::max(marks, 1);
  if (marks == 1 || size > 4 || size > strlen) return UTF8PROC_ERROR_INVALIDUTF8;
  int32_t value = str[0] & (0x7F >> marks);
  for (int index = 1; index < size; ++index) {
    if (std::countl_one(str[index]) != 1) return UTF8PROC_ERROR_INVALIDUTF8;
    value = value << 6 | (str[index] & 0x3F);
  }
  if (value < least_code_points[size - 1] || !utf8proc_codepoint_valid(value)) return UTF8PROC_ERROR_INVALIDUTF8;
  *codepoint_ref = value;
  return size;
}

utf8proc_ssize_t utf8proc_encode_char(utf8proc_int32_t codepoint, utf8proc_uint8_t* dst) {
  if (codepoint < 0 || codepoint > 0x10FFFF) return 0;
  const auto size = std::ranges::upper_bound(least_code_points, codepoint) - least_code_points.begin();
  for (auto index = size - 1; index > 0; --index, codepoint >>= 6) dst[index] = 0x80 | (codepoint & 0x3F);
  dst[0] = static_cast<utf8proc_uint8_t>(size == 1 ? codepoint : 0xFF00 >> size | codepoint);
  return size;
}
