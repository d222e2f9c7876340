// Writes the modules `xo/internal/text/unicode_tables`, from utf8proc's data, `xo/internal/regexp/tables` and
// `xo/internal/term/normal_tables`.

#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "normal_tables.hpp"
#include "regexp_tables.hpp"
#include "table.hpp"

namespace xo::unicode {
namespace {

using Codepoints = std::vector<Codepoint>;

// In the order of `class_of` in `xo/internal/text/grapheme_rules`, which also tells CR and LF from other controls, and
// the two kinds of Hangul syllable apart.
enum class Class : uint8_t {
  Other,
  Control,
  Extend,
  Linker,
  Joiner,
  Prepend,
  Regional,
  Pictograph,
  Consonant,
  Leading,
  Vowel,
  Trailing,
  Syllable,
};

Class class_of(Codepoint codepoint) {
  const utf8proc_property_t& property = *utf8proc_get_property(codepoint);
  const auto conjunct = property.indic_conjunct_break;
  switch (property.boundclass) {
    case UTF8PROC_BOUNDCLASS_CR:
    case UTF8PROC_BOUNDCLASS_LF:
    case UTF8PROC_BOUNDCLASS_CONTROL: return Class::Control;
    case UTF8PROC_BOUNDCLASS_EXTEND:
    case UTF8PROC_BOUNDCLASS_SPACINGMARK:
      return conjunct == UTF8PROC_INDIC_CONJUNCT_BREAK_LINKER ? Class::Linker : Class::Extend;
    case UTF8PROC_BOUNDCLASS_ZWJ: return Class::Joiner;
    case UTF8PROC_BOUNDCLASS_PREPEND: return Class::Prepend;
    case UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR: return Class::Regional;
    case UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC: return Class::Pictograph;
    case UTF8PROC_BOUNDCLASS_L: return Class::Leading;
    case UTF8PROC_BOUNDCLASS_V: return Class::Vowel;
    case UTF8PROC_BOUNDCLASS_T: return Class::Trailing;
    case UTF8PROC_BOUNDCLASS_LV:
    case UTF8PROC_BOUNDCLASS_LVT: return Class::Syllable;
    default: return conjunct == UTF8PROC_INDIC_CONJUNCT_BREAK_CONSONANT ? Class::Consonant : Class::Other;
  }
}

// Code points are grouped in pages of 256, and only the pages in which the class changes are listed.
struct ClassTables {
  // A row is `page * 4096 + end`, where `end` is the index after the page's last change.
  Table pages;
  // A row is `offset * 16 + class`, and holds until the next. Each listed page starts with one at offset 0.
  Table changes;
};

ClassTables class_tables() {
  ClassTables tables;
  for (int32_t page = 0; page < codepoint_limit / 256; ++page) {
    Table changes;
    for (int32_t offset = 0; offset < 256; ++offset) {
      const auto code = static_cast<int32_t>(class_of(page * 256 + offset));
      if (changes.empty() || changes.back() % 16 != code) changes.push_back(offset * 16 + code);
    }
    if (changes.size() == 1 && changes[0] == tables.changes.back() % 16) continue;
    tables.changes.insert(tables.changes.end(), changes.begin(), changes.end());
    tables.pages.push_back(page * 4096 + static_cast<int32_t>(tables.changes.size()));
  }
  return tables;
}

Codepoints case_folding(Codepoint codepoint) {
  std::array<Codepoint, 4> folded{};
  const auto count = utf8proc_decompose_char(codepoint, folded.data(), folded.size(), UTF8PROC_CASEFOLD, nullptr);
  return {folded.begin(), folded.begin() + count};
}

// utf8proc lacks the mappings of SpecialCasing.txt, but each of those without a condition follows from a case folding
// to several code points.
Codepoints lowercase(Codepoint codepoint) {
  const Codepoint simple = utf8proc_tolower(codepoint);
  Codepoints folded = case_folding(codepoint);
  return folded.size() > 1 && folded != case_folding(simple) ? folded : Codepoints{simple};
}

Codepoints uppercase(Codepoint codepoint) {
  Codepoints folded = case_folding(codepoint);
  if (folded.size() == 1 || utf8proc_category(codepoint) == UTF8PROC_CATEGORY_LU) return {utf8proc_toupper(codepoint)};
  for (Codepoint& part : folded) part = utf8proc_toupper(part);
  return folded;
}

// Every code point, or every second one, from `first` to `first + span` maps to the same distance past `target`.
struct Run {
  Codepoint first = 0;
  Codepoint target = 0;
  int32_t span = 0;
  int32_t stride = 1;
};

bool try_to_extend(Run& run, Codepoint codepoint, Codepoint target) {
  const int32_t span = codepoint - run.first;
  const int32_t stride = span - run.span;
  const bool keeps_stride = run.span == 0 ? stride <= 2 : stride == run.stride;
  if (!keeps_stride || span >= 128 || target != run.target + span) return false;
  run.span = span;
  run.stride = stride;
  return true;
}

struct CaseTables {
  // A row is `first * 128 + span` and `target * 2 + stride - 1`.
  Table runs;
  // A row is a code point and the three that it maps to, of which the last may be 0.
  Table expansions;
};

CaseTables case_tables(Codepoints (*map)(Codepoint)) {
  CaseTables tables;
  std::vector<Run> runs;
  for (Codepoint codepoint = 0; codepoint < codepoint_limit; ++codepoint) {
    Codepoints mapped = map(codepoint);
    if (mapped.size() > 1) {
      mapped.resize(3);
      tables.expansions.insert(tables.expansions.end(), {codepoint, mapped[0], mapped[1], mapped[2]});
    } else if (mapped[0] != codepoint && (runs.empty() || !try_to_extend(runs.back(), codepoint, mapped[0]))) {
      runs.push_back({codepoint, mapped[0]});
    }
  }
  for (const Run& run : runs) {
    tables.runs.insert(tables.runs.end(), {run.first * 128 + run.span, run.target * 2 + run.stride - 1});
  }
  return tables;
}

std::string string_tables() {
  const ClassTables classes = class_tables();
  const CaseTables lower = case_tables(lowercase);
  const CaseTables upper = case_tables(uppercase);
  return heading(utf8proc_unicode_version()) + constant("class_pages", classes.pages) +
         constant("class_changes", classes.changes, 2) + constant("lowercase_runs", lower.runs) +
         constant("lowercase_expansions", lower.expansions) + constant("uppercase_runs", upper.runs) +
         constant("uppercase_expansions", upper.expansions);
}

bool write_module(const char* path, const std::string& source) {
  std::ofstream output(path, std::ios::binary);
  output << source;
  output.close();
  if (!output) std::perror(path);
  return output.good();
}

}  // namespace
}  // namespace xo::unicode

int main(int argc, char** argv) {
  using namespace xo::unicode;
  if (argc != 4) {
    std::fputs("usage: xo-unicode-tables STRING_TABLES REGEXP_TABLES NORMAL_TABLES\n", stderr);
    return 2;
  }
  const bool is_written = write_module(argv[1], string_tables()) && write_module(argv[2], regexp_tables()) &&
                          write_module(argv[3], normal_tables());
  return is_written ? 0 : 1;
}
