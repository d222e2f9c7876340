// Compiles patterns to decision trees whose leaves jump to the clauses, so that no body is copied.
//
//   case xs {                    join switch xs
//     [0, ..] -> a        =>            Cons: switch xs.0 { 0: jump first; _: jump second }
//     _ -> b                            _: jump second
//   }                            first: a    second: b
//
// Each alternative of a clause is a row of tests. The first row's first test picks the place to switch on. A row that
// does not care about that place is copied into each outcome while a budget lasts; after that, the rows from it on
// become a fallback that all outcomes share, which can repeat a test but keeps the tree linear in size.
#include "core/lower/matching.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/integers.hpp"
#include "core/lower/bit_arrays.hpp"
#include "core/lower/string_patterns.hpp"

namespace xo::core {
namespace {

// A subject, or a field of a value that has been switched on. A field is read only where it is needed.
struct Place {
  static constexpr uint32_t whole = UINT32_MAX;
  VariableId base;
  uint32_t variant = 0;
  uint32_t index = whole;
  TypeId type;
  bool operator==(const Place&) const = default;
};

struct Test {
  Place place;
  ast::PatternId pattern;
  // Of a list pattern, the elements already matched; of a string pattern, the bytes.
  uint32_t matched = 0;
};

struct Row {
  // Patterns with a key to switch on.
  std::vector<Test> tests;
  // Names, and patterns that are tried one by one once the tests have passed: strings, floats and bit arrays.
  std::vector<Test> finish;
  // None for a `let`.
  const ast::Clause* clause = nullptr;
};

class Matcher {
 public:
  Matcher(FunctionLowering& lowering, TypeId type) : lowering_(lowering), syntax_(lowering.syntax), type_(type) {}

  Row make_row(std::span<const VariableId> subjects, std::span<const ast::PatternId> patterns) {
    Row row;
    for (size_t index = 0; index < subjects.size(); ++index) {
      add_test(row, {{.base = subjects[index], .type = lowering_.type_of(subjects[index])}, patterns[index]});
    }
    budget_ += copies_per_row;
    return row;
  }

  NodeId compile_match(std::vector<Row> rows, NodeId mismatch) {
    Label failed = lowering_.label();
    NodeId tree = compile(rows, failed);
    NodeList handlers;
    for (const auto& [clause, target] : targets_) {
      handlers.push_back(lowering_.handler(target.label, target.names, lowering_.lower(clause->body)));
    }
    handlers.push_back(lowering_.handler(failed, {}, mismatch));
    return lowering_.join(tree, type_, handlers);
  }

 private:
  static constexpr size_t copies_per_row = 8;

  struct ClauseTarget {
    Label label;
    std::vector<VariableId> names;
  };

  void add_test(Row& row, Test test) {
    const auto& node = syntax_.patterns[test.pattern].node;
    if (std::holds_alternative<ast::DiscardPattern>(node)) return;
    if (const auto* alias = std::get_if<ast::AliasPattern>(&node)) {
      row.finish.push_back({test.place, alias->name});
      return add_test(row, {test.place, alias->pattern});
    }
    if (const auto* list = std::get_if<ast::ListPattern>(&node);
        list && list->tail && test.matched == list->elements.size()) {
      return add_test(row, {test.place, list->tail});
    }
    (key_of(test) ? row.tests : row.finish).push_back(test);
  }

  // The number, variant or first byte that a value must have to pass the test.
  std::optional<int64_t> key_of(const Test& test) const {
    const auto& node = syntax_.patterns[test.pattern].node;
    if (const auto* number = std::get_if<ast::IntLiteral>(&node)) {
      const bool is_far = number->value < -largest_int_key || number->value > largest_int_key;
      if (test.place.type == int_type && (number->too_large || (is_far && lowering_.grows(int_type))))
        return std::nullopt;
      return number->value;
    }
    if (std::holds_alternative<ast::TuplePattern>(node)) return 0;
    if (const auto* list = std::get_if<ast::ListPattern>(&node)) {
      return test.matched < list->elements.size() ? cons_variant : empty_variant;
    }
    if (std::holds_alternative<ast::ConstructorPattern>(node)) {
      return std::get<check::Constructor>(lowering_.typed.pattern_references[test.pattern]).variant;
    }
    return first_byte_of(syntax_.patterns[test.pattern]);
  }

  // Replaces a test whose key the subject has by tests of its parts.
  void open(Row& row, const Test& test, VariableId subject, int64_t key) {
    TypeId type = test.place.type;
    if (is_number(type)) return;
    if (type == string_type) return row.finish.push_back({test.place, test.pattern, 1});
    auto variant = static_cast<uint32_t>(key);
    const TypeList& fields = lowering_.whole.program.types.variants(type)[variant].fields;
    auto add_field = [&](uint32_t index, ast::PatternId pattern, uint32_t matched = 0) {
      add_test(row, {{subject, variant, index, fields[index]}, pattern, matched});
    };
    const auto& node = syntax_.patterns[test.pattern].node;
    if (const auto* tuple = std::get_if<ast::TuplePattern>(&node)) {
      for (uint32_t index = 0; index < fields.size(); ++index) add_field(index, tuple->elements[index]);
    } else if (const auto* constructor = std::get_if<ast::ConstructorPattern>(&node)) {
      const check::ArgumentOrder& order = lowering_.typed.pattern_orders[test.pattern];
      for (uint32_t index = 0; index < order.size(); ++index) {
        if (order[index] != check::omitted_argument) add_field(index, constructor->arguments[order[index]].pattern);
      }
    } else if (variant == cons_variant) {
      add_field(0, std::get<ast::ListPattern>(node).elements[test.matched]);
      add_field(1, test.pattern, test.matched + 1);
    }
  }

  NodeId read(const Place& place) {
    NodeId base = lowering_.get(place.base);
    return place.index == Place::whole ? base : lowering_.field(base, place.variant, place.index, place.type);
  }

  static const Test* test_at(const Row& row, const Place& place) {
    auto found = std::ranges::find(row.tests, place, &Test::place);
    return found == row.tests.end() ? nullptr : &*found;
  }

  bool always_matches(const Row& row) const {
    auto is_name = [&](const Test& test) {
      return std::holds_alternative<ast::VariablePattern>(syntax_.patterns[test.pattern].node);
    };
    return row.tests.empty() && !(row.clause && row.clause->guard) && std::ranges::all_of(row.finish, is_name);
  }

  // Tries groups of rows in turn. Each group is a handler that the one before falls back to.
  NodeId compile(std::span<Row> rows, Label mismatch) {
    auto certain = std::ranges::find_if(rows, [&](const Row& row) { return always_matches(row); });
    if (certain != rows.end()) rows = {rows.begin(), certain + 1};
    if (rows.empty()) return lowering_.jump(mismatch, type_);
    NodeId first;
    NodeList fallbacks;
    for (Label here; !rows.empty();) {
      std::span<Row> group = rows.first(rows[0].tests.empty() ? 1 : group_size(rows));
      rows = rows.subspan(group.size());
      Label next = rows.empty() ? mismatch : lowering_.label();
      NodeId attempt = group[0].tests.empty() ? compile_leaf(group[0], next) : compile_switch(group, next);
      if (here) {
        fallbacks.push_back(lowering_.handler(here, {}, attempt));
      } else {
        first = attempt;
      }
      here = next;
    }
    return lowering_.join(first, type_, fallbacks);
  }

  // How many rows one switch on the first row's first place decides between.
  size_t group_size(std::span<const Row> rows) {
    const Place& place = rows[0].tests[0].place;
    size_t size = 0;
    size_t testing = 0;
    size_t cost = 0;
    for (size_t index = 0; index < rows.size(); ++index) {
      if (test_at(rows[index], place)) ++testing;
      // Each row that does not test the place may be copied once for each row that does.
      size_t copies =
          (index + 1 - testing) * (is_single_variant(place.type) ? 0 : std::min(testing, key_count(place.type)));
      if (copies > budget_) break;
      if (test_at(rows[index], place)) std::tie(size, cost) = std::pair(index + 1, copies);
    }
    budget_ -= cost;
    return size;
  }

  // How many keys the values of a type can have.
  size_t key_count(TypeId type) const {
    if (is_number(type) || type == string_type) return SIZE_MAX;
    return lowering_.whole.program.types.variants(type).size();
  }

  bool is_single_variant(TypeId type) const { return key_count(type) == 1; }

  NodeId compile_switch(std::span<Row> rows, Label mismatch) {
    Place place = rows[0].tests[0].place;
    // One string is quicker to compare than to switch on first.
    if (place.type == string_type && rows.size() == 1) {
      rows[0].finish.push_back(rows[0].tests[0]);
      rows[0].tests.erase(rows[0].tests.begin());
      return compile(rows, mismatch);
    }
    NodeList steps;
    VariableId subject = place.index == Place::whole ? place.base : lowering_.bind(steps, read(place));
    std::map<int64_t, std::vector<Row>> outcomes;
    std::vector<Row> others;
    for (Row& row : rows) {
      const Test* found = test_at(row, place);
      if (!found) {
        for (auto& [key, chosen] : outcomes) chosen.push_back(row);
        others.push_back(std::move(row));
        continue;
      }
      Test test = *found;
      int64_t key = key_of(test).value_or(0);
      row.tests.erase(row.tests.begin() + (found - row.tests.data()));
      open(row, test, subject, key);
      outcomes.try_emplace(key, others).first->second.push_back(std::move(row));
    }

    bool is_complete = outcomes.size() == key_count(place.type);
    NodeList cases;
    for (auto& [key, chosen] : outcomes) {
      NodeId outcome = compile(chosen, mismatch);
      cases.push_back(is_complete && cases.size() + 1 == outcomes.size() ? outcome : lowering_.when(key, outcome));
    }
    if (!is_complete) cases.push_back(compile(others, mismatch));
    if (cases.size() == 1) return lowering_.sequence(std::move(steps), cases[0]);
    NodeId key = lowering_.get(subject);
    if (is_sized(place.type)) key = lowering_.widen(key);
    if (place.type == string_type) key = lowering_.call(Hook::FirstByte, {key});
    return lowering_.sequence(std::move(steps), lowering_.switch_on(key, type_, cases));
  }

  NodeId compile_leaf(const Row& row, Label mismatch) {
    PatternSteps steps{lowering_, mismatch};
    for (const Test& test : row.finish) finish(steps, test);
    if (row.clause && row.clause->guard) steps.require(lowering_.lower(row.clause->guard));
    steps.bind_unread();
    if (!row.clause) return lowering_.sequence(std::move(steps.nodes), lowering_.nil());

    auto [entry, is_new] = targets_.try_emplace(row.clause);
    ClauseTarget& target = entry->second;
    if (is_new) {
      target.label = lowering_.label();
      for (ast::PatternId name : steps.names) target.names.push_back(lowering_.variable_of(name));
    }
    NodeList arguments;
    for (VariableId name : target.names) arguments.push_back(lowering_.get(name));
    return lowering_.sequence(std::move(steps.nodes), lowering_.jump(target.label, type_, std::move(arguments)));
  }

  void finish(PatternSteps& steps, const Test& test) {
    const auto& node = syntax_.patterns[test.pattern].node;
    if (std::holds_alternative<ast::VariablePattern>(node)) return steps.bind(test.pattern, read(test.place));
    if (const auto* number = std::get_if<ast::IntLiteral>(&node)) {
      // No Int of 64 bits equals a literal beyond them.
      if (!lowering_.grows(int_type)) return steps.require(lowering_.boolean(false));
      return steps.require(
          lowering_.primitive(Primitive::Equal, bool_type, {read(test.place), lowering_.number(*number, int_type)}));
    }
    if (const auto* number = std::get_if<ast::FloatLiteral>(&node)) {
      return steps.require(lowering_.primitive(Primitive::Equal, bool_type,
                                               {read(test.place), lowering_.number(*number, test.place.type)}));
    }
    VariableId subject = lowering_.bind(steps.nodes, read(test.place));
    if (const auto* array = std::get_if<ast::BitArray>(&node)) return match_bit_array(steps, subject, *array);
    match_string(steps, subject, syntax_.patterns[test.pattern], test.matched > 0);
  }

  FunctionLowering& lowering_;
  const ast::Module& syntax_;
  TypeId type_;
  // How many more rows may be copied.
  size_t budget_ = 64;
  // The clauses lie in one array, so this is in source order.
  std::map<const ast::Clause*, ClauseTarget> targets_;
};

}  // namespace

NodeId match_clauses(FunctionLowering& lowering, std::span<const VariableId> subjects,
                     std::span<const ast::Clause> clauses, TypeId type) {
  Matcher matcher(lowering, type);
  std::vector<Row> rows;
  for (const ast::Clause& clause : clauses) {
    for (const std::vector<ast::PatternId>& alternative : clause.alternatives) {
      rows.emplace_back(matcher.make_row(subjects, alternative)).clause = &clause;
    }
  }
  return matcher.compile_match(std::move(rows), lowering.unreachable(type));
}

NodeId match_pattern(FunctionLowering& lowering, VariableId subject, ast::PatternId pattern, NodeId mismatch) {
  Matcher matcher(lowering, nil_type);
  return matcher.compile_match({matcher.make_row({&subject, 1}, {&pattern, 1})}, mismatch);
}

}  // namespace xo::core
