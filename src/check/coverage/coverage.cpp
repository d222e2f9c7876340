#include "check/coverage/coverage.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/coverage/search.hpp"
#include "check/limits.hpp"

namespace xo::check {
namespace {

// Writes the patterns of a gap, one line for each choice among its steps' other variants.
class GapWriter {
 public:
  GapWriter(const ModuleState& state, const Shapes& shapes) : state_(state), shapes_(shapes), names_(state.printer()) {}

  void write(const Gap& gap, size_t subjects, std::vector<std::string>& lines) {
    gap_ = &gap;
    choices_.assign(gap.size(), 0);
    for (bool more = true; more && lines.size() <= related_limit; more = advance_choices()) {
      next_ = 0;
      std::string& line = lines.emplace_back();
      for (size_t subject = 0; subject < subjects; ++subject) append(line, subject > 0 ? ", " : "", read_pattern());
    }
  }

  std::string any_of_variant(Constructor constructor) {
    if (constructor.definition == prelude::list_type) return constructor.variant == 0 ? "[]" : "[_, ..]";
    return constructor_pattern(constructor, [] { return std::string("_"); });
  }

 private:
  bool advance_choices() {
    for (size_t step = choices_.size(); step-- > 0;) {
      if (++choices_[step] < (*gap_)[step].other_variants.size()) return true;
      choices_[step] = 0;
    }
    return false;
  }

  std::string constructor_pattern(Constructor constructor, const auto& next_field) {
    const std::vector<Symbol>& labels = state_.environment.details(constructor).labels;
    const auto field = [&](Symbol label) {
      const std::string pattern = next_field();
      return label ? concat(state_.text(label), ':', pattern == "_" ? "" : concat(' ', pattern)) : pattern;
    };
    const std::string name = names_.constructor_name(constructor);
    return labels.empty() ? name : concat(name, '(', join(labels, ", ", field), ')');
  }

  // The variant of the next step, if it is not a wildcard.
  std::optional<uint32_t> peek_variant() const {
    if (next_ >= gap_->size() || !(*gap_)[next_].like) return std::nullopt;
    const GapStep& step = (*gap_)[next_];
    if (!step.other_variants.empty()) return step.other_variants[choices_[next_]];
    return static_cast<uint32_t>(shapes_[step.like].test.number);
  }

  std::string read_list() {
    std::string out = "[";
    while (true) {
      const std::optional<uint32_t> variant = peek_variant();
      const bool has_parts = variant && (*gap_)[next_].other_variants.empty();
      ++next_;
      if (variant == 0) return out + "]";
      if (out.size() > 1) out += ", ";
      if (!has_parts) return out + (variant ? "_, ..]" : "..]");
      out += read_pattern();
    }
  }

  std::string read_pattern() {
    const std::optional<uint32_t> variant = peek_variant();
    if (!variant) {
      ++next_;
      return "_";
    }
    const Shape& shape = shapes_[(*gap_)[next_].like];
    if (shape.definition == prelude::list_type) return read_list();
    if (!(*gap_)[next_++].other_variants.empty()) return any_of_variant({shape.definition, *variant});
    if (shape.is_tuple) return concat("#(", join(shape.parts, ", ", [&](ShapeId) { return read_pattern(); }), ')');
    return constructor_pattern({shape.definition, *variant}, [&] { return read_pattern(); });
  }

  const ModuleState& state_;
  const Shapes& shapes_;
  TypePrinter names_;
  const Gap* gap_ = nullptr;
  std::vector<size_t> choices_;
  size_t next_ = 0;
};

// The patterns of one `case` or `let`.
class Match {
 public:
  enum class Impossible : uint8_t { No, Variant, Segment };
  struct Alternative {
    Span span;
    Impossible impossible = Impossible::No;
    size_t row = 0;
  };

  Match(ModuleState& state, std::vector<TypeId> subjects)
      : state_(state), subjects_(std::move(subjects)), shapes_(state) {}

  void add(std::span<const ast::PatternId> patterns, bool has_guard) {
    PatternRow row{.has_guard = has_guard};
    for (const ast::PatternId pattern : patterns) row.shapes.push_back(shapes_.of(pattern));
    Alternative alternative{cover(state_.span(patterns.front()), state_.span(patterns.back())), Impossible::No,
                            rows_.size()};
    if (std::exchange(shapes_.has_impossible_segment, false)) alternative.impossible = Impossible::Segment;
    if (std::exchange(shapes_.has_impossible_variant, false)) alternative.impossible = Impossible::Variant;
    if (alternative.impossible == Impossible::No) rows_.push_back(std::move(row));
    alternatives_.push_back(alternative);
  }

  // Tells whether there is a verdict.
  bool search(Span span) {
    if (shapes_.has_error || std::ranges::any_of(subjects_, [&](TypeId type) { return state_.types.is_error(type); })) {
      return false;
    }
    if (state_.wants_warnings) shapes_.find_bit_covers();
    coverage_ = search_coverage(state_.program, shapes_, rows_);
    if (!coverage_.is_too_complex) return true;
    Diagnostic& error = state_.report(Code::PatternsTooComplex, span, "these patterns are too complex to check");
    error.notes.push_back(
        concat("Finding out whether they cover every value took over ", coverage_step_limit, " steps."));
    error.hint = "split the `case` into several, each on fewer subjects";
    return false;
  }

  bool is_exhaustive() const { return coverage_.gaps.empty(); }

  void list_missing_patterns(Diagnostic& error) const {
    GapWriter writer(state_, shapes_);
    std::vector<std::string> lines = rows_.empty() ? variants_of_subject(writer) : std::vector<std::string>();
    if (lines.empty()) {
      for (const Gap& gap : coverage_.gaps) writer.write(gap, subjects_.size(), lines);
    }
    error.missing = lines;
    if (lines.size() > related_limit) lines.back() = "and more";
    error.notes.push_back(
        concat("Not matched:\n", join(lines, "\n", [](const std::string& line) { return "    " + line; })));
  }

  void report_unreachable() const {
    for (const Alternative& alternative : alternatives_) {
      if (alternative.impossible == Impossible::No && rows_[alternative.row].is_reached) continue;
      Diagnostic& warning = state_.report(Code::UnreachablePattern, alternative.span, "this pattern can never match");
      switch (alternative.impossible) {
        case Impossible::No: warning.label = "earlier patterns take all of its values"; break;
        case Impossible::Variant: warning.label = "the value is known to be another variant"; break;
        case Impossible::Segment: warning.label = "a number in it does not fit in its segment"; break;
      }
    }
  }

 private:
  // With no pattern to go by, the subject's type says what to list.
  std::vector<std::string> variants_of_subject(GapWriter& writer) const {
    const DefinitionId definition = state_.types.definition(state_.types.resolve(subjects_.front()));
    if (subjects_.size() != 1 || !definition || !state_.sees_inside(definition)) return {};
    const std::optional<uint32_t> known = state_.types.variant(subjects_.front());
    const size_t count = state_.program.definitions[definition].variants.size();
    std::vector<std::string> lines;
    for (uint32_t variant = 0; variant < count && lines.size() <= related_limit; ++variant) {
      if (!known || known == variant) lines.push_back(writer.any_of_variant({definition, variant}));
    }
    return lines;
  }

  ModuleState& state_;
  std::vector<TypeId> subjects_;
  Shapes shapes_;
  std::vector<Alternative> alternatives_;
  std::vector<PatternRow> rows_;
  Coverage coverage_;
};

}  // namespace

void check_case_coverage(ModuleState& state, const ast::Case& match, Span span) {
  std::vector<TypeId> subjects;
  subjects.reserve(match.subjects.size());
  for (const ast::ExprId subject : match.subjects) subjects.push_back(state.typed.expr_types[subject]);
  Match patterns(state, std::move(subjects));
  for (const ast::Clause& clause : match.clauses) {
    for (const std::vector<ast::PatternId>& each : clause.alternatives)
      patterns.add(each, static_cast<bool>(clause.guard));
  }
  const Span head = cover(span, state.span(match.subjects.back()));
  if (!patterns.search(head)) return;
  patterns.report_unreachable();
  if (patterns.is_exhaustive()) return;
  Diagnostic& error = state.report(Code::InexhaustiveCase, head, "this `case` does not match every value");
  patterns.list_missing_patterns(error);
  if (std::ranges::any_of(match.clauses, [](const ast::Clause& clause) { return static_cast<bool>(clause.guard); })) {
    error.notes.emplace_back("A clause with a guard does not count, since the guard may be false.");
  }
}

void check_binding_coverage(ModuleState& state, ast::PatternId pattern, Span span, BindingKind kind) {
  const bool is_plain =
      state.as<ast::VariablePattern>(pattern) != nullptr || state.as<ast::DiscardPattern>(pattern) != nullptr;
  if (kind == BindingKind::LetAssert ? !state.wants_warnings : is_plain) return;
  Match patterns(state, {state.typed.pattern_types[pattern]});
  patterns.add({&pattern, 1}, false);
  span = cover(span, state.span(pattern));
  if (!patterns.search(span)) return;
  if (kind == BindingKind::LetAssert) {
    patterns.report_unreachable();
    if (!patterns.is_exhaustive()) return;
    state.report(Code::RedundantAssert, span, "this pattern matches every value").hint = "remove `assert`";
  } else if (!patterns.is_exhaustive()) {
    Diagnostic& error = state.report(Code::RefutablePattern, span, "this pattern does not match every value");
    patterns.list_missing_patterns(error);
    error.hint = kind == BindingKind::Let ? "use `case`, or `let assert` to fail on the other values"
                                          : "bind a variable, and match it with `case`";
  }
}

}  // namespace xo::check
