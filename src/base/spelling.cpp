#include "base/spelling.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace xo {
namespace {

// Comparing two names takes quadratic time, and nobody types a longer one by hand.
constexpr size_t longest_name = 100;

bool same_letter(char left, char right) {
  auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return lower(left) == lower(right);
}

// The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other, ignoring
// case.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> older(to.size() + 1);
  std::vector<size_t> previous(to.size() + 1);
  std::vector<size_t> row(to.size() + 1);
  for (size_t j = 0; j <= to.size(); ++j) row[j] = j;
  for (size_t i = 1; i <= from.size(); ++i) {
    std::swap(older, previous);
    std::swap(previous, row);
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      size_t replacement = previous[j - 1] + (same_letter(from[i - 1], to[j - 1]) ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replacement});
      bool swapped = i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) && same_letter(from[i - 2], to[j - 1]);
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> closest(std::string_view name, std::span<const std::string_view> candidates) {
  if (name.size() > longest_name) return std::nullopt;
  // About one slip in three letters. Any one-letter name is a slip away from any other, so those get none.
  size_t best_distance = (name.size() + 1) / 3;
  std::optional<std::string_view> best;
  for (std::string_view candidate : candidates) {
    size_t length_difference = std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
    if (candidate == name || length_difference > best_distance) continue;
    size_t distance = edit_distance(name, candidate);
    if (distance < best_distance || (distance == best_distance && (!best || candidate < *best))) {
      best_distance = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace xo
