// Calls: of the runtime, of Erlang and Gleam functions by name, and of funs. A fun is a Gleam closure of terms, in a
// box.
#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/erlang/lowering.hpp"

namespace xo::core {
namespace {

constexpr uint32_t ok_variant = 0;

// The functions of `erlang` that need no module, but for those that a guard may call. Each has a space on both sides.
constexpr std::string_view imported_names =
    " alias apply atom_to_binary atom_to_list binary_to_atom binary_to_existing_atom binary_to_float binary_to_integer"
    " binary_to_list binary_to_term bitstring_to_list check_process_code date demonitor disconnect_node erase error "
    "exit"
    " float_to_binary float_to_list garbage_collect get get_keys group_leader halt integer_to_binary integer_to_list"
    " iolist_size iolist_to_binary is_alive is_process_alive link list_to_atom list_to_binary list_to_bitstring"
    " list_to_existing_atom list_to_float list_to_integer list_to_pid list_to_port list_to_ref list_to_tuple make_ref"
    " module_loaded monitor monitor_node nodes now open_port pid_to_list port_close port_command port_connect"
    " port_control port_to_list process_flag process_info processes put ref_to_list register registered setelement "
    "spawn"
    " spawn_link spawn_monitor spawn_opt spawn_request split_binary statistics term_to_binary term_to_iovec throw time"
    " tuple_to_list unalias unlink unregister whereis ";

bool is_instance_of(const Types& types, TypeId type, TypeId generic, Substitution& substitution) {
  if (types[generic].kind == TypeKind::Parameter) return substitution.try_emplace(generic, type).first->second == type;
  return types[type].constructor() == types[generic].constructor() &&
         std::ranges::equal(types[type].arguments, types[generic].arguments, [&](TypeId part, TypeId pattern) {
           return is_instance_of(types, part, pattern, substitution);
         });
}

}  // namespace

void ErlangLowering::forward(const std::string& module, const std::string& name) {
  NodeList arguments;
  for (const VariableId parameter : function.parameters) arguments.push_back(get(parameter));
  function.body = convert(call_named(module, name, std::move(arguments)), function.result);
}

// As on Erlang, a module's `-on_load` runs when the module is first called.
void ErlangLowering::load_first(const erlang::Signature& on_load) {
  const NodeId loader = home_->source->functions.contains(on_load)
                            ? fun_value(linker_.function(*home_, on_load), 0)
                            : refuse(place_, concat("`-on_load` names `", on_load.first, "/0`, which is not defined"));
  function.body = sequence({call_named("xo_on_load", "ensure", {atom(home_->name), loader})}, function.body);
}

NodeId ErlangLowering::offer(const std::string& module, const erlang::Signature& signature, FunctionId target) {
  term_type_ = linker_.term_type();
  return use(Support::Named, "offer", {atom(module), atom(signature.first), fun_value(target, signature.second)});
}

NodeId ErlangLowering::offer(const std::string& module) {
  term_type_ = linker_.term_type();
  return use(Support::Named, "offer_module", {atom(module)});
}

NodeId ErlangLowering::site() {
  const uint32_t line = whole_.context.sources[place_.file].line_of(place_.span.begin);
  return add({.op = Op::Site, .type = word_type, .target = place_.file.index, .value = line});
}

NodeId ErlangLowering::use(Support home, std::string_view name, NodeList arguments, TypeId type) {
  const check::FunctionId helper = linker_.support(home, name);
  if (!helper) bug(concat("the runtime has no function ", name, " for Erlang"));
  return use(helper, std::move(arguments), type);
}

// The type may be left out where the arguments fix it.
NodeId ErlangLowering::use(check::FunctionId helper, NodeList arguments, TypeId type) {
  const TypeList signature = types_[whole_.convert(whole_.checked.functions[helper].type)].arguments;
  Substitution substitution;
  for (size_t index = 0; index < arguments.size(); ++index)
    types_.match(signature[index], type_of(arguments[index]), substitution);
  if (whole_.syntax_of(helper).attributes.blame_caller) arguments.push_back(site());
  return call(whole_.entry_of(helper), type ? type : types_.substitute(signature.back(), substitution),
              std::move(arguments));
}

NodeId ErlangLowering::unwrap(NodeId result, Label otherwise) {
  NodeList steps;
  const VariableId held = bind(steps, result);
  const TypeId type = types_[type_of(held)].arguments[0];
  const NodeList outcomes{when(ok_variant, field(get(held), ok_variant, 0, type)), jump(otherwise, type)};
  return sequence(std::move(steps), switch_on(get(held), type, outcomes));
}

NodeId ErlangLowering::checked(NodeId result) {
  return guard_failure_ ? unwrap(result, guard_failure_) : use(Support::Control, "expect", {result});
}

NodeId ErlangLowering::raise(std::string_view reason, NodeId detail) {
  const NodeId raised = detail ? use(Support::Control, "error_with", {atom(reason), detail})
                               : use(Support::Control, "error", {atom(reason)}, term_type_);
  return sequence({raised}, unreachable(term_type_));
}

NodeId ErlangLowering::convert(NodeId node, TypeId type) {
  if (type_of(node) == type) return node;
  if (type == nil_type) return sequence({node}, nil());
  // A cast also takes lists of bytes, which OTP's functions must refuse.
  const bool is_lenient = !function.is_erlang && (type == string_type || type == bit_array_type);
  if (const check::FunctionId direct = is_lenient ? check::FunctionId() : linker_.conversion(type_of(node), type))
    return use(direct, {node});
  return call(Hook::Cast, {node, site()}, type);
}

// Of a function that is named without a module. Empty if there is none.
std::string ErlangLowering::home_of(const erlang::Signature& signature) const {
  if (home_->source->functions.contains(signature)) return home_->name;
  if (const auto found = home_->source->imports.find(signature); found != home_->source->imports.end())
    return found->second;
  return imported_names.contains(concat(' ', signature.first, ' ')) || linker_.guard(signature) ? "erlang" : "";
}

// `application:get_key(package, modules)` becomes its answer, so that only a program that asks names them all.
NodeId ErlangLowering::listed_modules(const Expr& call) {
  const bool asks = call.parts.size() == 3 && call[0].kind == erlang::Kind::Remote &&
                    call[0][0].is_atom("application") && call[0][1].is_atom("get_key") &&
                    call[1].kind == erlang::Kind::Atom && call[2].is_atom("modules");
  if (!asks) return {};
  Expr list{erlang::Kind::List, place_};
  for (std::string& name : linker_.modules_of(call[1].text))
    list.parts.emplace_back(erlang::Kind::Atom, place_, std::move(name));
  if (list.parts.empty()) return {};
  list.parts.emplace_back(erlang::Kind::Empty, place_);
  return tuple({atom("ok"), list_of(list)});
}

NodeId ErlangLowering::call_of(const Expr& expr) {
  if (const NodeId made = record_call(expr)) return made;
  if (const NodeId made = listed_modules(expr)) return made;
  const Expr& callee = expr[0];
  const std::span<const Expr> arguments = std::span(expr.parts).subspan(1);
  const bool is_remote = callee.kind == erlang::Kind::Remote;
  if ((is_remote ? callee[1] : callee).is_atom("module_info") && arguments.size() < 2) {
    const Expr own{erlang::Kind::Atom, place_, home_->name};
    const NodeId count = term("Integer", {integer(std::ssize(arguments))});
    return apply(find_by_name(is_remote ? callee[0] : own, is_remote ? callee[1] : callee, count, arguments.size()),
                 values(arguments));
  }
  if (is_remote && callee[0].kind == erlang::Kind::Atom && callee[1].kind == erlang::Kind::Atom) {
    if (callee[0].text == "erlang" && callee[1].text == "function_exported" && arguments.size() == 3 &&
        arguments[2].is_small_integer())
      linker_.note_called_name({arguments[1].text, arguments[2].word()});
    return call_named(callee[0].text, callee[1].text, values(arguments));
  }
  if (callee.kind != erlang::Kind::Atom) {
    const NodeId target =
        !is_remote
            ? value(callee)
            : find_by_name(callee[0], callee[1], term("Integer", {integer(std::ssize(arguments))}), arguments.size());
    return apply(target, values(arguments));
  }
  const erlang::Signature signature{callee.text, arguments.size()};
  if (home_->source->functions.contains(signature))
    return call(linker_.function(*home_, signature), term_type_, values(arguments));
  if (const std::string module = home_of(signature); !module.empty())
    return call_named(module, callee.text, values(arguments));
  return refuse(callee.place, concat("there is no function `", signature.first, '/', signature.second, '`'));
}

// The arguments may have any types, and so may the result. Values that fit a function of the runtime's go to that as
// they are, so `math:sin` needs no terms.
NodeId ErlangLowering::call_named(const std::string& module, const std::string& name, NodeList arguments) {
  if (module == "erlang" && name == "nif_error" && home_ != nullptr && home_->source->loads_nifs)
    return refuse(place_, concat('`', function.info.name, "` stands for a NIF, and NIFs are not supported"));
  const erlang::Signature signature{name, arguments.size()};
  const ErlangModule& home = linker_.module(module, place_.file);
  const check::FunctionId typed = linker_.gleam_function(home, signature);
  if (Substitution unused; typed && !function.is_erlang && fits(typed, arguments, unused))
    return call_gleam(typed, std::move(arguments));
  const check::FunctionId guard = module == "erlang" ? linker_.guard(signature) : check::FunctionId();
  const bool is_in_erlang = home.source && home.source->is_exported(signature);
  if (typed && !guard && !is_in_erlang) return call_gleam(typed, std::move(arguments));
  term_type_ = linker_.term_type();
  for (NodeId& argument : arguments) argument = as_term(argument);
  if (!guard)
    return call(is_in_erlang ? linker_.function(home, signature) : linker_.missing(module, signature, place_),
                term_type_, std::move(arguments));
  const NodeId result = use(guard, std::move(arguments));
  return type_of(result) == bool_type || type_of(result) == term_type_ ? result : checked(result);
}

bool ErlangLowering::fits(check::FunctionId callee, const NodeList& arguments, Substitution& substitution) {
  const TypeList signature = types_[whole_.convert(whole_.checked.functions[callee].type)].arguments;
  return std::ranges::equal(arguments, signature.first(arguments.size()), [&](NodeId argument, TypeId wanted) {
    return is_instance_of(types_, type_of(argument), wanted, substitution);
  });
}

// A type variable that the values do not fix stands for terms.
NodeId ErlangLowering::call_gleam(check::FunctionId callee, NodeList arguments) {
  TypeId type = whole_.convert(whole_.checked.functions[callee].type);
  Substitution fixed;
  if (!fits(callee, arguments, fixed)) fixed.clear();
  if (Substitution more = fixed;
      !function.is_erlang && is_instance_of(types_, function.result, types_[type].arguments.back(), more))
    fixed = std::move(more);
  const auto completed_by = [&](TypeId rest) {
    Substitution known = fixed;
    return types_.substitute(type, known, rest);
  };
  if (completed_by(int_type) != completed_by(nil_type)) term_type_ = linker_.term_type();
  const TypeList signature = types_[types_.substitute(type, fixed, term_type_)].arguments;
  for (size_t index = 0; index < arguments.size(); ++index)
    arguments[index] = convert(arguments[index], signature[index]);
  const NodeId result = use(callee, std::move(arguments), signature.back());
  return function.is_erlang && type_of(result) != bool_type ? as_term(result) : result;
}

NodeId ErlangLowering::apply(NodeId fun, const NodeList& arguments) {
  NodeList steps;
  const VariableId held = bind(steps, fun);
  NodeList children{{}};
  for (const NodeId argument : arguments) children.push_back(get(bind(steps, argument)));
  children[0] = use(Support::Control, "callable", {get(held), integer(std::ssize(arguments))},
                    linker_.fun_type(arguments.size()));
  return sequence(std::move(steps), add({.op = Op::Apply, .type = term_type_, .children = std::move(children)}));
}

NodeId ErlangLowering::fun_value(FunctionId target, size_t arity) {
  return use(Support::Code, "fun", {add({Op::FunctionValue, linker_.fun_type(arity), target.index})});
}

NodeId ErlangLowering::named(const Expr& expr) {
  const std::optional<size_t> arity =
      expr[2].is_small_integer() && expr[2].word() < 256 ? std::optional(expr[2].word()) : std::nullopt;
  if (!arity || expr[1].kind != erlang::Kind::Atom || (expr[0] && expr[0].kind != erlang::Kind::Atom))
    return find_by_name(expr[0], expr[1], value(expr[2]), arity);
  const erlang::Signature signature{expr[1].text, *arity};
  if (!expr[0] && home_->source->functions.contains(signature))
    return fun_value(linker_.function(*home_, signature), *arity);
  const std::string module = expr[0] ? expr[0].text : home_of(signature);
  if (module.empty()) return refuse(place_, concat("there is no function `", signature.first, '/', *arity, '`'));
  return fun_value(linker_.entry(module, signature, place_), *arity);
}

NodeId ErlangLowering::find_by_name(const Expr& module, const Expr& name, NodeId arity,
                                    std::optional<size_t> known_arity) {
  const bool is_known = name.kind == erlang::Kind::Atom && known_arity;
  if (is_known) linker_.note_called_name({name.text, *known_arity});
  return use(Support::Named, is_known ? "find" : "find_any", {value(module), value(name), arity});
}

NodeId ErlangLowering::closure(size_t arity, const std::function<NodeId(std::span<const VariableId>)>& make_body) {
  closures_.push_back({VariableId(function.variables.size())});
  const Names outer = names_;
  const std::vector<TypeId> types(arity, term_type_);
  std::vector<VariableId> parameters;
  parameters.reserve(arity);
  for (const TypeId type : types) parameters.push_back(variable(type));
  NodeList steps;
  const NodeId made = declaring(steps, [&] { return make_body(parameters); });
  const NodeId body = sequence(std::move(steps), made);
  names_ = outer;
  NodeList children{handler(label(), parameters, body)};
  for (const VariableId captured : closures_.back().captures) children.push_back(get(captured));
  closures_.pop_back();
  return add(
      {.op = Op::Lambda, .type = types_.function(std::span(types), type_of(body)), .children = std::move(children)});
}

NodeId ErlangLowering::thunk(const Make& make_body) {
  return closure(0, [&](std::span<const VariableId>) { return make_body(); });
}

// One with a name is given its own code, as a first argument:
//
//   fun Loop(N) -> ... end    =>    Code = fun(Self, N) -> Loop = fun(M) -> Self(Self, M) end, ... end
NodeId ErlangLowering::fun(const Expr& expr) {
  const size_t arity = expr[0][0].parts.size();
  const auto clauses = [&](std::span<const VariableId> parameters) {
    return choose_clause(expr.parts, parameters, [&] { return raise("function_clause"); }, true, true);
  };
  const auto boxed = [&](NodeId code) { return use(Support::Code, "fun", {code}); };
  if (expr.text.empty()) return boxed(closure(arity, clauses));
  const auto tied = [&](VariableId code) {
    return boxed(closure(arity, [&](std::span<const VariableId> parameters) {
      NodeList arguments{read(code)};
      for (const VariableId parameter : parameters) arguments.push_back(get(parameter));
      return apply(read(code), arguments);
    }));
  };
  const NodeId code = closure(arity + 1, [&](std::span<const VariableId> parameters) {
    NodeList steps;
    names_[expr.text] = bind(steps, tied(parameters[0]));
    return sequence(std::move(steps), clauses(parameters.subspan(1)));
  });
  NodeList steps;
  const NodeId made = tied(bind(steps, boxed(code)));
  return sequence(std::move(steps), made);
}

}  // namespace xo::core
