// What the normal forms need. Hangul syllables are left out, because arithmetic takes them apart.

#include "normal_tables.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "table.hpp"

namespace xo::unicode {
namespace {

using Codepoints = std::vector<Codepoint>;

constexpr size_t length_limit = 32;
constexpr int32_t span_limit = 64;

Codepoints decompose(Codepoint codepoint, int options) {
  if (codepoint >= 0xAC00 && codepoint <= 0xD7A3) return {codepoint};
  Codepoints parts(length_limit);
  const auto count =
      utf8proc_decompose_char(codepoint, parts.data(), length_limit, static_cast<utf8proc_option_t>(options), nullptr);
  parts.resize(static_cast<size_t>(count));
  return parts;
}

Codepoints compose(Codepoints parts) {
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE);
  parts.resize(static_cast<size_t>(utf8proc_normalize_utf32(parts.data(), std::ssize(parts), options)));
  return parts;
}

// A row is a code point and the combining class that holds from there on.
Table classes() {
  Table rows;
  for (Codepoint codepoint = 0; codepoint < codepoint_limit; ++codepoint) {
    const int32_t combining_class = utf8proc_get_property(codepoint)->combining_class;
    if (rows.empty() || rows.back() != combining_class) rows.insert(rows.end(), {codepoint, combining_class});
  }
  return rows;
}

// A row is `first * 64 + span` and `start * 32 + length`, which places the decomposition of `first` in `parts`. Those
// of the next `span` code points differ only in their last part, which counts up.
struct Decompositions {
  Table runs;
  Table parts;

  void add(Codepoint codepoint, const Codepoints& decomposed) {
    if (continues_run(codepoint, decomposed)) {
      ++runs[runs.size() - 2];
      return;
    }
    const auto place = static_cast<int32_t>(parts.size() * length_limit + decomposed.size());
    runs.insert(runs.end(), {codepoint * span_limit, place});
    parts.insert(parts.end(), decomposed.begin(), decomposed.end());
  }

  [[nodiscard]] bool continues_run(Codepoint codepoint, Codepoints decomposed) const {
    if (runs.empty()) return false;
    const int32_t head = runs[runs.size() - 2];
    const int32_t span = codepoint - head / span_limit;
    if (span != head % span_limit + 1 || span == span_limit) return false;
    decomposed.back() -= span;
    return decomposed == Codepoints(parts.begin() + runs.back() / int32_t{length_limit}, parts.end());
  }
};

}  // namespace

std::string normal_tables() {
  Decompositions canonical;
  // Only those that differ from the canonical ones.
  Decompositions compatible;
  // A row is two code points and the one that they compose.
  std::vector<std::array<Codepoint, 3>> pairs;
  for (Codepoint codepoint = 0; codepoint < codepoint_limit; ++codepoint) {
    const Codepoints itself{codepoint};
    const Codepoints parts = decompose(codepoint, UTF8PROC_DECOMPOSE);
    const Codepoints loose_parts = decompose(codepoint, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
    if (parts != itself) canonical.add(codepoint, parts);
    if (loose_parts != parts) compatible.add(codepoint, loose_parts);
    if (parts.size() > 1 && compose(parts) == itself)
      pairs.push_back({compose({parts.begin(), parts.end() - 1})[0], parts.back(), codepoint});
  }
  std::ranges::sort(pairs);
  Table compositions;
  for (const auto& pair : pairs) compositions.insert(compositions.end(), pair.begin(), pair.end());
  return heading(utf8proc_unicode_version()) + constant("classes", classes()) +
         constant("canonical_runs", canonical.runs) + constant("canonical_parts", canonical.parts) +
         constant("compatible_runs", compatible.runs) + constant("compatible_parts", compatible.parts) +
         constant("compositions", compositions);
}

}  // namespace xo::unicode
