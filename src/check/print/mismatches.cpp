#include "check/print/mismatches.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace xo::check {
namespace {

// Longer types get a line each.
constexpr size_t inline_types_limit = 60;

bool is_rigid(const Types& types, TypeId type) {
  return types.kind(types.resolve(type)) == TypeKind::Variable && !types.is_unknown(type) &&
         !types.definition(types.resolve(type));
}

// Whether both are number types, and one of them is sized.
bool mixes_widths(const Types& types, TypeId left, TypeId right) {
  const std::optional<uint32_t> one = prelude::number_format(types.definition(types.resolve(left)));
  const std::optional<uint32_t> other = prelude::number_format(types.definition(types.resolve(right)));
  return one && other && std::max(*one, *other) >= first_sized_format;
}

// The fix for a value that is one step from what is wanted.
std::string mismatch_hint(Types& types, TypeId expected, TypeId found) {
  expected = types.resolve(expected);
  found = types.resolve(found);
  const std::span<const TypeId> wanted = types.arguments(expected);
  const std::span<const TypeId> given = types.arguments(found);
  if (types.is(expected, prelude::result_type)) {
    if (types.same(wanted[0], found)) return "wrap it in `Ok`";
    if (types.same(wanted[1], found)) return "wrap it in `Error`";
  }
  if (types.is(found, prelude::result_type) && types.same(given[0], expected)) {
    return "take the value out of the result, with `case` or `result.try`";
  }
  if (types.kind(found) == TypeKind::Function && types.same(given.back(), expected)) {
    return "this is a function: call it to get its result";
  }
  if (types.is(found, prelude::int_type)) {
    if (types.is(expected, prelude::float_type)) return "`int.to_float` converts an Int; a Float literal has a `.`";
    if (types.is(expected, prelude::string_type)) return "`int.to_string` converts an Int";
  }
  if (types.is(found, prelude::float_type)) {
    if (types.is(expected, prelude::int_type)) return "`float.round` and `float.truncate` convert a Float";
    if (types.is(expected, prelude::string_type)) return "`float.to_string` converts a Float";
  }
  return {};
}

// The first parts of two types that differ in more than their arguments. A variable that is not known yet fits any.
std::pair<TypeId, TypeId> first_difference(const Types& types, TypeId expected, TypeId found) {
  std::set<std::pair<TypeId, TypeId>> seen;
  for (std::vector pending{std::pair(expected, found)}; !pending.empty();) {
    const TypeId left = types.without_variants(pending.back().first);
    const TypeId right = types.without_variants(pending.back().second);
    pending.pop_back();
    const auto fits_any = [&](TypeId type) { return types.is_unknown(type) || types.is_error(type); };
    if (left == right || fits_any(left) || fits_any(right) || !seen.emplace(left, right).second) continue;
    const std::span<const TypeId> wanted = types.arguments(left);
    const std::span<const TypeId> given = types.arguments(right);
    const bool is_alike = types.definition(left) || types.definition(right)
                              ? types.definition(left) == types.definition(right)
                              : types.kind(left) == types.kind(right) && types.kind(left) != TypeKind::Variable;
    if (!is_alike || wanted.size() != given.size()) return {left, right};
    for (size_t index = wanted.size(); index-- > 0;) pending.emplace_back(wanted[index], given[index]);
  }
  return {expected, found};
}

// How one message shows two types.
class Contrast {
 public:
  Contrast(const ModuleState& state, TypeId expected, TypeId found)
      : state_(state), names_(state.printer(expected, found)) {
    show(expected, found);
    if (wanted != given) return;
    // The texts were cut short before the difference.
    is_partial_ = true;
    const auto [left, right] = first_difference(state.types, expected, found);
    names_.forget_names();
    names_.reserve_names(right);
    names_.reserve_names(left);
    show(left, right);
    if (wanted != given) return;
    wanted = size_of(left);
    given = size_of(right);
  }

  bool fits_in_label() const { return !is_partial_ && wanted.size() + given.size() <= inline_types_limit; }
  std::string label() const {
    return concat("expected ", wants_any_number_ ? wanted : concat('`', wanted, '`'), ", found `", given, '`');
  }
  std::string note() const {
    return concat(is_partial_ ? "The types are too long to show, and differ in this part.\n" : "", "expected: ", wanted,
                  "\n   found: ", given);
  }

  void relate_namesakes(Diagnostic& error) const {
    for (const auto& [definition, name] : names_.namesakes()) {
      if (const Location place = state_.program.definitions[definition].declaration; place.file)
        error.related.push_back({place, concat("this is `", name, '`')});
    }
  }

  std::string wanted;
  std::string given;

 private:
  void show(TypeId expected, TypeId found) {
    wants_any_number_ = state_.types.is_any_number(expected);
    wanted = wants_any_number_ ? "a number" : names_.print(expected);
    given = names_.print(found);
  }

  std::string size_of(TypeId type) const {
    type = state_.types.resolve(type);
    const size_t count = state_.types.arguments(type).size();
    return state_.types.kind(type) == TypeKind::Function ? concat("a function of ", count_of(count - 1, "parameter"))
                                                         : concat("a tuple of ", count_of(count, "element"));
  }

  const ModuleState& state_;
  TypePrinter names_;
  bool wants_any_number_ = false;
  bool is_partial_ = false;
};

}  // namespace

void note_mismatch(const ModuleState& state, Diagnostic& error, TypeId expected, TypeId found) {
  const Contrast contrast(state, expected, found);
  error.notes.push_back(contrast.note());
  contrast.relate_namesakes(error);
}

Diagnostic& ModuleState::report_mismatch(Unified failure, TypeId expected, TypeId found, Span span) {
  if (failure != Unified::Mismatch) {
    TypePrinter shared = printer(expected, found);
    const std::string wanted = shared.print(expected);
    const std::string given = shared.print(found);
    if (failure == Unified::GenericGlobal) {
      Diagnostic& error = report(Code::GenericGlobal, span, "a module variable cannot hold values of a generic type");
      error.notes.push_back(concat("This would make `", wanted, "` the same type as `", given, "`."));
      return error;
    }
    Diagnostic& error = report(Code::InfiniteType, span, "the type of this value would have to contain itself");
    error.notes.push_back(concat("It would have to be both `", wanted, "` and `", given, "`."));
    error.hint = "only a custom type can be recursive";
    return error;
  }
  const Contrast contrast(*this, expected, found);
  if (mixes_widths(types, expected, found)) {
    Diagnostic& error = report(Code::MixedWidths, span, "these are different number types");
    error.label = contrast.label();
    error.hint = is_xo() ? concat("convert it with `", contrast.wanted, "(...)`")
                         : "only an `.xo` file can convert between them";
    return error;
  }
  Diagnostic& error = report(Code::TypeMismatch, span, "type mismatch");
  if (contrast.fits_in_label()) {
    error.label = contrast.label();
  } else {
    error.notes.push_back(contrast.note());
  }
  contrast.relate_namesakes(error);
  if (is_rigid(types, expected) || is_rigid(types, found)) {
    error.notes.push_back(concat("The type variable `", is_rigid(types, expected) ? contrast.wanted : contrast.given,
                                 "` stands for any type that a caller chooses, so it matches only itself."));
  }
  error.hint = mismatch_hint(types, expected, found);
  return error;
}

}  // namespace xo::check
