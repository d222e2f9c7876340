// The categories, cases and scripts that regular expressions know. They are those of Unicode 16, as in Erlang's `re`,
// so what the libraries have from later versions is taken back.

#include "regexp_tables.hpp"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>

#include "table.hpp"

namespace xo::unicode {
namespace {

constexpr int unicode_version = 16;

// As utf8proc numbers them, which is the order of the names in `xo/internal/regexp/property`.
int32_t category_of(Codepoint codepoint) {
  std::array<uint8_t, U_MAX_VERSION_LENGTH> age{};
  u_charAge(codepoint, age.data());
  if (age[0] == 0 || age[0] > unicode_version) return UTF8PROC_CATEGORY_CN;
  // Unicode 17 took the case from this letter.
  if (codepoint == 0x295) return UTF8PROC_CATEGORY_LL;
  return utf8proc_category(codepoint);
}

bool is_assigned(Codepoint codepoint) {
  return category_of(codepoint) != UTF8PROC_CATEGORY_CN;
}

// Capital and small letters take turns through whole blocks. These two stand for such a run, by its capitals' places.
constexpr int32_t even_capitals = 30;
constexpr int32_t odd_capitals = 31;

int32_t category_in_run(int32_t run, Codepoint codepoint) {
  if (run < even_capitals) return run;
  return (run + codepoint) % 2 == 0 ? UTF8PROC_CATEGORY_LU : UTF8PROC_CATEGORY_LL;
}

// The changes of category come in blocks, each of those within 128 code points of its first.
struct CategoryTables {
  Table block_starts;
  // The index of each block's last change.
  Table block_ends;
  // A row is `offset * 32 + category`, and holds until the next.
  Table changes;
};

CategoryTables category_tables() {
  CategoryTables tables;
  for (Codepoint codepoint = 0; codepoint < codepoint_limit; ++codepoint) {
    int32_t category = category_of(codepoint);
    if (codepoint > 0 && category_in_run(tables.changes.back() % 32, codepoint) == category) continue;
    if (category == UTF8PROC_CATEGORY_LU && category_of(codepoint + 1) == UTF8PROC_CATEGORY_LL) {
      category = codepoint % 2 == 0 ? even_capitals : odd_capitals;
    }
    if (codepoint == 0 || codepoint - tables.block_starts.back() >= 128) {
      tables.block_starts.push_back(codepoint);
      tables.block_ends.emplace_back();
    }
    tables.block_ends.back() = static_cast<int32_t>(tables.changes.size());
    tables.changes.push_back((codepoint - tables.block_starts.back()) * 32 + category);
  }
  return tables;
}

// Maps each case of a letter to the next, and the last to the first.
std::map<Codepoint, Codepoint> next_cases() {
  std::map<Codepoint, std::vector<Codepoint>> letters;
  for (Codepoint codepoint = 0; codepoint < codepoint_limit; ++codepoint) {
    const Codepoint folded = u_foldCase(codepoint, U_FOLD_CASE_DEFAULT);
    if (folded != codepoint && is_assigned(codepoint) && is_assigned(folded)) letters[folded].push_back(codepoint);
  }
  std::map<Codepoint, Codepoint> next;
  for (const auto& [folded, others] : letters) {
    Codepoint previous = folded;
    for (const Codepoint other : others) previous = next[previous] = other;
    next[previous] = folded;
  }
  return next;
}

// A row is `first * 128 + span` and the next case of `first`. The rest of the span moves as far, except that if the
// move is to the very next code point, neighbours swap.
Table case_runs() {
  Table rows;
  Codepoint first = 0;
  Codepoint last = 0;
  for (const auto [codepoint, next] : next_cases()) {
    const int32_t span = codepoint - first;
    const bool adjoins = !rows.empty() && codepoint == last + 1 && span < 128;
    if (adjoins && next == (rows.back() == first + 1 ? first + (span ^ 1) : rows.back() + span)) {
      ++rows[rows.size() - 2];
    } else {
      first = codepoint;
      rows.insert(rows.end(), {first * 128, next});
    }
    last = codepoint;
  }
  return rows;
}

UScriptCode script_of(Codepoint codepoint) {
  return static_cast<UScriptCode>(u_getIntPropertyValue(codepoint, UCHAR_SCRIPT));
}

// The scripts that Unicode 17 first said use an older character.
const std::map<UScriptCode, std::set<Codepoint>> later_borrowings{
    {USCRIPT_NANDINAGARI, {0x951}},
    {USCRIPT_NEWA, {0x951, 0x952, 0x1CD5, 0x1CD7, 0x1CD8, 0x1CE2, 0x1CE9, 0x1CEB, 0x1CED}},
    {USCRIPT_SHARADA, {0x1CEA, 0x1CED}},
    {USCRIPT_SYRIAC, {0x331}},
    {USCRIPT_TELUGU, {0x1CD5, 0x1CD6, 0x1CD8}},
    {USCRIPT_TIFINAGH, {0x306, 0x308, 0x323}},
    {USCRIPT_TIRHUTA, {0x1CD5, 0x1CE2}},
};

// The scripts that use a character, besides its own.
std::set<UScriptCode> borrowers_of(Codepoint codepoint) {
  std::array<UScriptCode, 64> listed{};
  UErrorCode status = U_ZERO_ERROR;
  const int32_t count = uscript_getScriptExtensions(codepoint, listed.data(), listed.size(), &status);
  std::set<UScriptCode> scripts(listed.begin(), listed.begin() + count);
  scripts.erase(script_of(codepoint));
  for (const auto& [script, codepoints] : later_borrowings) {
    if (codepoints.contains(codepoint)) scripts.erase(script);
  }
  // And this is the one use that it withdrew.
  if (codepoint == 0x320) scripts.insert({USCRIPT_LATIN, USCRIPT_SYRIAC});
  return scripts;
}

// Ranges of code points, which are free to take in unassigned ones.
class Ranges {
 public:
  void add(Codepoint codepoint, Codepoint previous_assigned) {
    if (!bounds_.empty() && bounds_.back() == previous_assigned) {
      bounds_.back() = codepoint;
    } else {
      bounds_.insert(bounds_.end(), {codepoint, codepoint});
    }
  }

  // Each bound is its distance from the one before, in base 32, most significant digit first. The last digit counts
  // from '0' and the others from 'P'.
  std::string text() const {
    std::string text;
    Codepoint previous = 0;
    for (const Codepoint bound : bounds_) {
      const int32_t distance = bound - previous;
      for (int shift = 20; shift > 0; shift -= 5) {
        if (distance >> shift != 0) text += static_cast<char>('P' + ((distance >> shift) & 31));
      }
      text += static_cast<char>('0' + (distance & 31));
      previous = bound;
    }
    return text;
  }

 private:
  std::vector<Codepoint> bounds_;
};

std::string loose_name(std::string name) {
  std::erase(name, '_');
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return name;
}

// Each script is `NAME NAME OWN BORROWED `, where the last two are ranges.
std::string scripts() {
  std::map<UScriptCode, Ranges> own;
  std::map<UScriptCode, Ranges> borrowed;
  Codepoint previous = -1;
  for (Codepoint codepoint = 0; codepoint < codepoint_limit; ++codepoint) {
    if (!is_assigned(codepoint)) continue;
    own[script_of(codepoint)].add(codepoint, previous);
    for (const UScriptCode script : borrowers_of(codepoint)) borrowed[script].add(codepoint, previous);
    previous = codepoint;
  }
  own.erase(USCRIPT_UNKNOWN);
  std::string text;
  for (const auto& [script, ranges] : own) {
    text += loose_name(uscript_getName(script)) + ' ' + loose_name(uscript_getShortName(script)) + ' ';
    text += ranges.text() + ' ' + borrowed[script].text() + ' ';
  }
  return text;
}

}  // namespace

std::string regexp_tables() {
  const CategoryTables general = category_tables();
  return heading(std::to_string(unicode_version)) + constant("block_starts", general.block_starts) +
         constant("block_ends", general.block_ends, 2) + constant("category_changes", general.changes, 2) +
         constant("case_runs", case_runs()) + text_constant("scripts", scripts());
}

}  // namespace xo::unicode
