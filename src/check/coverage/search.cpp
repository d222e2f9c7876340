// Splits the rows by the first test of their first column, again and again, as in Maranget's "Warnings for pattern
// matching". Each branch stands for the values that pass one test, or none of them:
//
//   Ok(1), _             Ok:  1, _        the rest:  True
//   _,     True    =>         _, True
//
// If there is a branch for the rest, then a row that makes no test is reached there if anywhere, and so is a gap. The
// other branches need only decide their own rows, which keeps ordinary code linear.
#include "check/coverage/search.hpp"

#include <algorithm>
#include <utility>

#include "check/limits.hpp"

namespace xo::check {
namespace {

// The columns of a row are a linked list, so that the branches share them.
using CellId = Id<struct CellTag>;
struct Cell {
  ShapeId shape;
  CellId next;
};

struct Row {
  uint32_t origin = 0;
  CellId columns;
  // How many columns make a test, and how many of those have a literal.
  uint32_t tests = 0;
  uint32_t literals = 0;
  // Whether this branch has to decide if the row is reached.
  bool is_relevant = true;
};
using Rows = std::vector<Row>;

// The rows that make one test, as a range of `Split::testing`.
struct Branch {
  size_t begin = 0;
  size_t end = 0;
  // The branch of the longest prefix that covers this one's test.
  std::optional<size_t> covered_by;
};

struct Split {
  Rows testing;
  Rows others;
  // Those of the others that have no literal. Only they can help to cover a row that has none.
  Rows broad_others;
  std::vector<Branch> branches;
  bool seeks_gaps = false;
  bool has_rest = false;
  // The rest comes first, as 0.
  size_t next_branch = 0;
  // What to go back to before each branch.
  size_t cell_count = 0;
  size_t step_count = 0;
};

class Search {
 public:
  Search(const Program& program, const Shapes& shapes, std::span<PatternRow> rows, bool lists_all_gaps)
      : program_(program), shapes_(shapes), origins_(rows), lists_all_gaps_(lists_all_gaps) {}

  Coverage run() && {
    Rows rows;
    for (uint32_t origin = 0; origin < origins_.size(); ++origin) {
      rows.push_back(with_columns({.origin = origin}, origins_[origin].shapes));
    }
    enter(std::move(rows), true);
    while (!splits_.empty() && work_ <= coverage_step_limit) take_branch();
    result_.is_too_complex = !splits_.empty();
    return std::move(result_);
  }

 private:
  ShapeId head(const Row& row) const { return cells_[row.columns].shape; }
  bool is_undecided(const Row& row) const { return row.is_relevant && !origins_[row.origin].is_reached; }

  Row with_columns(Row row, std::span<const ShapeId> shapes) {
    for (size_t index = shapes.size(); index-- > 0;) {
      row.columns = cells_.add({shapes[index], row.columns});
      if (!shapes[index]) continue;
      ++row.tests;
      if (shapes_[shapes[index]].has_literal) ++row.literals;
    }
    work_ += shapes.size() + 1;
    return row;
  }

  // Replaces the first column by the parts of the value that it is for.
  Row open(Row row, std::span<const ShapeId> wildcards) {
    const auto [shape, next] = cells_[row.columns];
    row.columns = next;
    if (!shape) return with_columns(row, wildcards);
    --row.tests;
    if (shapes_[shape].has_literal) --row.literals;
    return with_columns(row, shapes_[shape].parts);
  }

  // Drops the rows that cannot matter any more, and those with no test left at the top, which are reached.
  // Tells whether one of those takes every value.
  bool settle(Rows& rows) {
    work_ += rows.size();
    size_t kept = 0;
    for (const Row& row : rows) {
      PatternRow& origin = origins_[row.origin];
      if (kept == 0 && row.tests == 0) origin.is_reached = true;
      if (origin.has_guard && !is_undecided(row)) continue;
      rows[kept++] = row;
      if (row.tests == 0 && !origin.has_guard) break;
    }
    rows.resize(kept);
    return kept > 0 && rows.back().tests == 0 && !origins_[rows.back().origin].has_guard;
  }

  void enter(Rows rows, bool seeks_gaps) {
    const size_t gap_limit = lists_all_gaps_ ? related_limit + 1 : 1;
    seeks_gaps = !settle(rows) && seeks_gaps && result_.gaps.size() < gap_limit;
    while (!seeks_gaps && !rows.empty() && !is_undecided(rows.back())) rows.pop_back();
    if (rows.empty()) {
      if (seeks_gaps) result_.gaps.push_back(steps_);
      return;
    }
    Split split{.seeks_gaps = seeks_gaps, .cell_count = cells_.size(), .step_count = steps_.size()};
    for (const Row& row : rows) (head(row) ? split.testing : split.others).push_back(row);
    find_branches(split);
    split.has_rest =
        split.testing.empty() || split.branches.size() < variant_count(shapes_[head(split.testing.front())]);
    split.next_branch = split.has_rest ? 0 : 1;
    splits_.push_back(std::move(split));
  }

  size_t variant_count(const Shape& shape) const {
    if (shape.is_tuple || shape.is_only_variant) return 1;
    return shape.definition ? program_.definitions[shape.definition].variants.size() : SIZE_MAX;
  }

  void find_branches(Split& split) const {
    const auto test_of = [&](const Row& row) -> const Test& { return shapes_[head(row)].test; };
    const auto test_at = [&](size_t branch) -> const Test& {
      return test_of(split.testing[split.branches[branch].begin]);
    };
    std::ranges::stable_sort(split.testing, {}, test_of);
    for (size_t index = 0; index < split.testing.size(); ++index) {
      const Test& test = test_of(split.testing[index]);
      std::optional<size_t> earlier;
      if (index > 0) earlier = split.branches.size() - 1;
      if (!earlier || test_at(*earlier) != test) {
        while (earlier && !test_at(*earlier).covers(test)) earlier = split.branches[*earlier].covered_by;
        split.branches.push_back({.begin = index, .covered_by = earlier});
      }
      split.branches.back().end = index + 1;
    }
  }

  void take_branch() {
    Split& split = splits_.back();
    if (split.next_branch > split.branches.size()) {
      splits_.pop_back();
      return;
    }
    cells_.resize(split.cell_count);
    steps_.resize(split.step_count);
    const size_t branch = split.next_branch++;
    if (branch == 0) {
      take_rest(split);
      return;
    }
    // The rest has decided the other rows, so those with a guard are of no more use.
    if (branch == 1 && split.has_rest) {
      std::erase_if(split.others, [&](const Row& row) { return origins_[row.origin].has_guard; });
      for (Row& row : split.others) {
        row.is_relevant = false;
        if (row.literals == 0) split.broad_others.push_back(row);
      }
    }
    take_test(split, split.branches[branch - 1]);
  }

  void take_rest(const Split& split) {
    Rows rows;
    rows.reserve(split.others.size());
    for (const Row& row : split.others) rows.push_back(open(row, {}));
    steps_.push_back(split.seeks_gaps ? rest_step(split) : GapStep());
    enter(std::move(rows), split.seeks_gaps);
  }

  GapStep rest_step(const Split& split) {
    if (split.testing.empty() || !shapes_[head(split.testing.front())].definition) return {};
    GapStep step{.like = head(split.testing.front())};
    auto branch = split.branches.begin();
    for (uint32_t variant = 0; variant < variant_count(shapes_[step.like]); ++variant) {
      if (branch != split.branches.end() && shapes_[head(split.testing[branch->begin])].test.number == variant) {
        ++branch;
      } else if (step.other_variants.size() <= related_limit) {
        step.other_variants.push_back(variant);
      } else {
        break;
      }
    }
    return step;
  }

  void take_test(const Split& split, const Branch& branch) {
    const ShapeId like = head(split.testing[branch.begin]);
    const Shape& shape = shapes_[like];
    // A gap beside a literal would be listed with `_` for it, as the rest's is.
    const bool has_own_gaps = !split.has_rest || (lists_all_gaps_ && shape.definition);
    const bool seeks_gaps = split.seeks_gaps && has_own_gaps;
    const uint32_t last_own = split.testing[branch.end - 1].origin;
    const std::vector<ShapeId> wildcards(shape.parts.size());

    Rows rows;
    const auto add = [&](std::span<const Row> more, bool is_relevant) {
      const auto middle = static_cast<ptrdiff_t>(rows.size());
      for (const Row& row : more) {
        if (split.has_rest && !seeks_gaps && row.origin > last_own) break;
        rows.push_back(open(row, wildcards));
        rows.back().is_relevant = row.is_relevant && is_relevant;
      }
      std::ranges::inplace_merge(rows, rows.begin() + middle, {}, &Row::origin);
    };
    const auto rows_of = [&](const Branch& each) {
      return std::span(split.testing).subspan(each.begin, each.end - each.begin);
    };
    add(rows_of(branch), true);
    const bool is_broad = split.has_rest && std::ranges::none_of(rows, &Row::literals);
    for (auto prefix = branch.covered_by; prefix; prefix = split.branches[*prefix].covered_by) {
      add(rows_of(split.branches[*prefix]), false);
    }
    const auto number_of = [&](const Branch& each) { return shapes_[head(split.testing[each.begin])].test.number; };
    for (const uint64_t number : shapes_.bit_covers(shape)) {
      const auto cover = std::ranges::lower_bound(split.branches, number, {}, number_of);
      if (cover != split.branches.end() && number_of(*cover) == number) add(rows_of(*cover), false);
    }
    add(is_broad ? split.broad_others : split.others, true);
    steps_.push_back({.like = like});
    enter(std::move(rows), seeks_gaps);
  }

  const Program& program_;
  const Shapes& shapes_;
  std::span<PatternRow> origins_;
  // Finding one gap is much cheaper than listing them.
  bool lists_all_gaps_;

  Table<CellId, Cell> cells_;
  std::vector<Split> splits_;
  Gap steps_;
  size_t work_ = 0;
  Coverage result_;
};

}  // namespace

Coverage search_coverage(const Program& program, const Shapes& shapes, std::span<PatternRow> rows) {
  Coverage coverage = Search(program, shapes, rows, false).run();
  if (coverage.is_too_complex || coverage.gaps.empty()) return coverage;
  Coverage listing = Search(program, shapes, rows, true).run();
  if (!listing.gaps.empty()) coverage.gaps = std::move(listing.gaps);
  return coverage;
}

}  // namespace xo::check
