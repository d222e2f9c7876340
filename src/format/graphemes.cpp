#include "format/graphemes.hpp"

#include <utf8proc.h>

#include "base/utf8.hpp"

namespace xo::format {

size_t count_graphemes(std::string_view text) {
  size_t count = 0;
  utf8proc_int32_t state = 0;
  // A control character, after which there is always a break.
  utf8proc_int32_t previous = 0;
  while (!text.empty()) {
    const auto [code_point, size] = first_character(text);
    const auto next = static_cast<utf8proc_int32_t>(code_point.value_or(0));
    if (utf8proc_grapheme_break_stateful(previous, next, &state)) ++count;
    previous = next;
    text.remove_prefix(size);
  }
  return count;
}

}  // namespace xo::format
