// Prints the runs of code points that share a category and a width, for emscripten/utf8proc.cpp.
#include <utf8proc.h>

#include <print>
#include <utility>

int main() {
  std::pair previous(-1, -1);
  for (utf8proc_int32_t code_point = 0; code_point <= 0x10FFFF; ++code_point) {
    const std::pair<int, int> properties(utf8proc_category(code_point), utf8proc_charwidth(code_point));
    if (properties != previous) std::println("{{{}, {}, {}}},", code_point, properties.first, properties.second);
    previous = properties;
  }
}
