#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/erlang/lowering.hpp"
#include "core/integers.hpp"

namespace xo::core {

using erlang::Kind;

ErlangLowering::ErlangLowering(ErlangLinker& linker, const ErlangModule* home, Function declared)
    : Builder(linker.whole.program, linker.whole.context.symbols),
      linker_(linker),
      whole_(linker.whole),
      types_(whole_.program.types),
      home_(home),
      term_type_(declared.is_erlang ? linker.term_type() : TypeId()),
      place_(declared.info.location) {
  function = std::move(declared);
  offset = place_.span.begin;
}

void ErlangLowering::define(const Expr& source) {
  const std::vector<VariableId> parameters = function.parameters;
  function.body = choose_clause(source.parts, parameters, [&] { return raise("function_clause"); }, true);
}

NodeId ErlangLowering::natural(const Expr& expr, bool is_last) {
  const Location outer = std::exchange(place_, expr.place);
  // A record's default may be from another file.
  const uint32_t outer_offset =
      std::exchange(offset, place_.file == function.info.location.file ? place_.span.begin : offset);
  const NodeId node = lower_kind(expr, is_last);
  place_ = outer;
  offset = outer_offset;
  return node;
}

NodeId ErlangLowering::lower_kind(const Expr& expr, bool is_last) {
  switch (expr.kind) {
    case Kind::Variable:
      if (names_.contains(expr.text)) return read(names_[expr.text]);
      return refuse(place_, concat("the variable `", expr.text, "` is not bound here"));
    case Kind::Atom: return atom(expr.text);
    case Kind::Integer:
    case Kind::Float: return number(expr);
    case Kind::String: return expr.text.empty() ? term("Empty") : use(Support::Code, "characters", {string(expr.text)});
    case Kind::Empty: return term("Empty");
    case Kind::List: return list_of(expr);
    case Kind::Tuple: return tuple(values(expr.parts));
    case Kind::Bits: return bits_of(expr);
    case Kind::Map: return map_of(expr);
    case Kind::Record: return record(expr);
    case Kind::Access: return access(expr);
    case Kind::Operator: return operation(expr, is_last);
    case Kind::Call: return call_of(expr);
    case Kind::Named: return named(expr);
    case Kind::Fun: return fun(expr);
    case Kind::Group: return block(expr, is_last);
    case Kind::Case: return case_of(expr, is_last);
    case Kind::If: return choose_clause(expr[0].parts, {}, [&] { return raise("if_clause"); }, is_last);
    case Kind::Receive: return receive(expr, is_last);
    case Kind::Try: return try_of(expr, is_last);
    case Kind::Maybe: return maybe(expr, is_last);
    case Kind::Comprehension: return comprehension(expr);
    default: return refuse(place_, "this is no expression");
  }
}

NodeId ErlangLowering::refuse(Location place, std::string message) {
  whole_.context.diagnostics.report(Code::InvalidErlang, place, std::move(message));
  return unreachable(term_type_);
}

NodeId ErlangLowering::as_term(NodeId node) {
  return convert(node, linker_.term_type());
}

NodeId ErlangLowering::as_bool(NodeId node) {
  return type_of(node) == bool_type ? node : checked(use(Support::Code, "truth_of", {node}));
}

NodeList ErlangLowering::values(std::span<const Expr> exprs) {
  NodeList nodes;
  for (const Expr& expr : exprs) nodes.push_back(value(expr));
  return nodes;
}

NodeId ErlangLowering::read(VariableId variable) {
  for (Closure& scope : closures_) {
    if (variable < scope.first_own) scope.captures.insert(variable);
  }
  return get(variable);
}

uint32_t ErlangLowering::variant_of(std::string_view name) {
  const std::vector<Variant>& variants = types_.variants(term_type_);
  const auto found = std::ranges::find(variants, name, &Variant::name);
  if (found == variants.end()) bug(concat("a term has no variant ", name));
  return static_cast<uint32_t>(found - variants.begin());
}

NodeId ErlangLowering::term(std::string_view variant, NodeList fields) {
  return construct(term_type_, variant_of(variant), std::move(fields));
}

NodeId ErlangLowering::atom(std::string_view name) {
  return term("Atom", {string(constructor_of_atom(name))});
}

NodeId ErlangLowering::number(const Expr& expr) {
  if (expr.kind == Kind::Float) {
    const auto magnitude = std::bit_cast<double>(expr.word());
    return term("Real", {real(expr.is_negative ? -magnitude : magnitude)});
  }
  const bool is_least = expr.text.size() == sizeof(uint64_t) && expr.is_negative && expr.small_integer() == INT64_MIN;
  if (expr.is_small_integer() || is_least || whole_.options.overflow == Overflow::Wrap)
    return term("Integer", {integer(expr.small_integer())});
  if (!whole_.program.ints_grow) return sequence({call(Hook::Overflow, {site()})}, unreachable(term_type_));
  return term("Integer", {large_int(*this, whole_.program, expr.text, expr.is_negative)});
}

bool ErlangLowering::is_constant(NodeId id) const {
  const Node& node = function.nodes[id];
  const auto is_too = [&](NodeId part) { return is_constant(part); };
  return node.op == Op::Number || node.op == Op::Bytes ||
         (node.op == Op::Construct && std::ranges::all_of(node.children, is_too));
}

NodeId ErlangLowering::tuple(const NodeList& elements) {
  const TypeId slots = types_.intern(TypeKind::Slots, {term_type_});
  if (!elements.empty() && std::ranges::all_of(elements, [&](NodeId element) { return is_constant(element); }))
    return term("Tuple", {construct(slots, elements.size(), elements)});
  if (const check::FunctionId maker = linker_.support(Support::Code, concat("tuple_", elements.size())))
    return use(maker, elements);
  NodeList steps;
  std::vector<VariableId> held;
  for (const NodeId element : elements) held.push_back(bind(steps, element));
  const VariableId row = bind(steps, primitive(Primitive::SlotsNew, slots, {word(std::ssize(held))}));
  for (int64_t index = 0; index < std::ssize(held); ++index)
    steps.push_back(primitive(Primitive::SlotsFill, nil_type, {get(row), word(index), get(held[index])}));
  return sequence(std::move(steps), term("Tuple", {get(row)}));
}

// With one element, the tail is still in the place of a call that fills a hole.
NodeId ErlangLowering::list_of(const Expr& expr) {
  NodeList elements = values(expr.parts);
  if (elements.size() == 2) return term("Cons", std::move(elements));
  NodeList steps;
  for (NodeId& element : elements) element = get(bind(steps, element));
  NodeId rest = elements.back();
  for (size_t index = elements.size() - 1; index-- > 0;) rest = get(bind(steps, term("Cons", {elements[index], rest})));
  return sequence(std::move(steps), rest);
}

NodeId ErlangLowering::map_of(const Expr& expr) {
  NodeList steps;
  NodeId entries =
      expr[0] ? checked(use(Support::Code, "entries_of", {value(expr[0])})) : use(Support::Code, "no_entries", {});
  for (const Expr& entry : std::span(expr.parts).subspan(1)) {
    const bool adds = entry.is_operator("=>");
    if (!adds && (!entry.is_operator(":=") || !expr[0])) return refuse(entry.place, "expected `Key => Value`");
    entries =
        use(Support::Code, adds ? "put" : "update", {get(bind(steps, entries)), value(entry[0]), value(entry[1])});
    if (!adds) entries = checked(entries);
  }
  return sequence(std::move(steps), term("Map", {entries}));
}

NodeId ErlangLowering::operation(const Expr& expr, bool is_last) {
  if (expr.text == "=") return match_or(expr, [&](NodeId subject) { return raise("badmatch", subject); });
  if (expr.text == "andalso" || expr.text == "orelse") return short_circuit(expr, is_last);
  if (expr.text == "not") return primitive(Primitive::Not, bool_type, {as_bool(natural(expr[0]))});
  if (expr.text == "catch") return use(Support::Control, "catching", {thunk([&] { return value(expr[0]); })});
  if (expr.text == "=>" || expr.text == ":=" || expr.text == "?=" || expr.text.starts_with("<:") || expr.text == "<-" ||
      expr.text == "<=")
    return refuse(place_, concat('`', expr.text, "` cannot stand here"));
  return call_named("erlang", expr.text, values(expr.parts));
}

NodeId ErlangLowering::short_circuit(const Expr& expr, bool is_last) {
  const bool is_conjunction = expr.text == "andalso";
  const NodeId first = as_bool(natural(expr[0]));
  const Names outer = names_;
  const NodeId second = natural(expr[1], is_last);
  names_ = outer;
  const NodeId decided = convert(boolean(!is_conjunction), type_of(second));
  return is_conjunction ? branch(first, second, decided) : branch(first, decided, second);
}

NodeId ErlangLowering::block(const Expr& group, bool is_last) {
  NodeList steps;
  const auto lower_step = [&](const Make& make) { return is_last ? declaring(steps, make) : make(); };
  for (const Expr& step : std::span(group.parts).first(group.parts.size() - 1)) {
    const bool names_value =
        is_last && step.is_operator("=") && step[0].kind == Kind::Variable && !names_.contains(step[0].text);
    const NodeId node = lower_step([&] { return names_value ? value(step[1]) : natural(step); });
    if (!names_value || step[0].text == "_") {
      steps.push_back(node);
      continue;
    }
    const VariableId named = variable(term_type_, whole_.context.symbols.intern(step[0].text));
    steps.push_back(let(named, node));
    names_[step[0].text] = named;
  }
  const NodeId last = lower_step([&] { return value(group.parts.back(), is_last); });
  return sequence(std::move(steps), last);
}

}  // namespace xo::core
