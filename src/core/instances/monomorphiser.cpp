#include "core/instances/monomorphiser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "core/derive/boxes.hpp"
#include "core/derive/derive.hpp"
#include "core/derive/dispatch.hpp"
#include "core/instances/deferred.hpp"
#include "core/instances/uniform.hpp"
#include "core/integers.hpp"

namespace xo::core {
namespace {

// How often one function may call for a larger instance of itself before that is taken to have no end.
constexpr uint32_t growth_limit = 40;
// Of one function. Without recursion, each function of a chain can still double the instances of the next.
constexpr uint32_t instance_limit = 20'000;
constexpr size_t longest_shown_chain = 8;

TypeList types_of(const Function& function, std::span<const NodeId> nodes) {
  TypeList types;
  for (NodeId node : nodes) types.push_back(function.nodes[node].type);
  return types;
}

// A function of the module that has the runtime's own version of an operation, where the type is not declared there.
std::optional<Hook> home_of(Program& program, Derivable operation, TypeId type) {
  if (operation == Derivable::View) return Hook::FromView;
  if (type == string_type) return Hook::Append;
  if (type == bit_array_type) return Hook::BitSize;
  if (program.runtime->has_module_of(Hook::FromView) && type == reflected_type(program)) return Hook::Shape;
  if (!is_number(type) || operation == Derivable::Equal) return std::nullopt;
  return operation == Derivable::Hash ? Hook::Mix : Hook::Order;
}

}  // namespace

std::string describe(const Program& program, std::span<const Instance> chain) {
  constexpr auto verbs = std::to_array<std::string_view>(
      {"comparing", "hashing", "ordering", "inspecting", "reflecting", "unboxing", "casting to", "receiving",
       "unboxing", "splitting", "comparing", "naming", "calling with"});
  return join(chain, "\n", [&](const Instance& instance) {
    const std::string type = program.types.show(instance.type);
    if (instance.generic && program.functions[instance.generic].is_erlang)
      return concat("  ", program.functions[instance.generic].info.name);
    return instance.generic ? concat("  ", program.functions[instance.generic].info.name, ": ", type)
                            : concat("  ", verbs[std::to_underlying(instance.operation)], ' ', type);
  });
}

FunctionId Monomorphiser::request(FunctionId generic) {
  return request({.generic = generic, .type = concrete(signature_of(types_, program_.functions[generic]))});
}

bool Monomorphiser::work() {
  do {
    // Depth first, so that endless growth shows before it spreads, and globals have their values before that.
    for (request_globals(); !made_.pending.empty(); request_globals()) {
      current_ = made_.pending.back();
      made_.pending.pop_back();
      const bool goes_on = is_within_limits();
      if (goes_on) instantiate();
      current_ = {};
      if (!goes_on) return false;
    }
  } while (expand_triggered() || reopen_derived() || reopen(Hook::StartApplications) || reopen(Hook::NamedFunctions));
  return true;
}

Chain Monomorphiser::chain() const {
  Chain chain;
  for (FunctionId id = current_; id; id = made_.sources[id].user) {
    if (made_.sources[id].user || program_.is_library || id != program_.start) chain.push_back(made_.sources[id]);
  }
  std::ranges::reverse(chain);
  return chain;
}

FunctionId Monomorphiser::request(Instance instance) {
  if (instance.generic) instance.generic = implementation(instance.generic, instance.type);
  FunctionId& known = made_.known[pair_key(instance.origin(), instance.type.index)];
  if (known) return known;
  instance.user = current_;
  made_.sources.add(instance);
  return known = made_.pending.emplace_back(made_.functions.add({}));
}

// A module that is loaded on the way brings more.
void Monomorphiser::request_globals() {
  for (const GlobalId id : program_.globals.ids_from(std::exchange(globals_requested_, program_.globals.size()))) {
    Global& global = program_.globals[id];
    global.type = concrete(global.type);
    if (global.initial) global.initial = request(global.initial);
  }
}

TypeId Monomorphiser::concrete(TypeId type) {
  Substitution nothing;
  return types_.substitute(type, nothing);
}

// For a trait's method, the function of the impl that the signature chooses.
FunctionId Monomorphiser::implementation(FunctionId generic, TypeId signature) {
  const Function& function = program_.functions[generic];
  if (!function.chosen_by) return generic;
  Substitution substitution;
  types_.match(signature_of(types_, function), signature, substitution);
  return program_.impls.at({generic, types_[substitution.at(function.chosen_by)].constructor()});
}

void Monomorphiser::instantiate() {
  const Instance instance = made_.sources[current_];
  Function function;
  if (instance.generic) {
    if (program_.functions[instance.generic].is_pending) program_.runtime->complete(instance.generic);
    function = specialise(program_.functions[instance.generic], instance.type);
    if (types_.has_uniform()) {
      const TypeId actual = signature_of(types_, function);
      if (actual != instance.type)
        function = cast_around(program_, context_.symbols, instance.generic, instance.type, actual);
      cast_uniform_fields(program_, context_.symbols, function);
    }
    if (const uint32_t count = made_.counts[instance.origin()]; count > 1) append(function.info.name, '\'', count);
    const std::optional<Import>& import = function.info.import;
    if (import ? import->kind != Import::Kind::Direct : !function.body)
      function = helpers_.implement(std::move(function));
  } else {
    made_.sources[current_].known_variants = variant_count(instance);
    function = derive(program_, context_.symbols, instance.operation, instance.type);
  }
  if (function.info.hook) made_.hooks.insert(*function.info.hook);
  function.info.is_cast |= function.info.hook == Hook::Cast;
  program_.has_casts |= function.info.hook == Hook::Cast;
  resolve_from(function, NodeId(0));
  made_.functions[current_] = std::move(function);
}

void Monomorphiser::resolve_from(Function& function, NodeId first) {
  for (const NodeId id : function.nodes.ids_from(first.index)) {
    Node& node = function.nodes[id];
    if (const std::optional<Hook> trigger = node.op == Op::Primitive ? trigger_of(node.primitive()) : std::nullopt)
      made_.deferred[*trigger].emplace_back(current_, id);
    resolve(function, node);
  }
}

bool Monomorphiser::expand_triggered() {
  for (auto& [trigger, waiting] : made_.deferred) {
    if (!made_.hooks.contains(trigger)) continue;
    for (const auto& [id, node] : std::exchange(waiting, {})) {
      Function& function = made_.functions[current_ = id];
      const NodeId first_new(function.nodes.size());
      expand_deferred(program_, context_.symbols, function, node);
      resolve_from(function, first_new);
    }
  }
  current_ = {};
  return !made_.pending.empty();
}

Function Monomorphiser::specialise(Function function, TypeId signature) {
  Substitution substitution;
  if (types_[signature_of(types_, function)].is_generic) function.info.home.clear();
  types_.match(signature_of(types_, function), signature, substitution);
  if (types_.has_uniform()) fix_uniform_parameters(program_, function, substitution);
  helpers_.fix_open_types(function, substitution);
  function.result = types_.substitute(function.result, substitution);
  for (Variable& variable : function.variables) variable.type = types_.substitute(variable.type, substitution);
  for (Node& node : function.nodes) node.type = types_.substitute(node.type, substitution);
  return function;
}

// Points a node at the instance that it needs.
void Monomorphiser::resolve(const Function& function, Node& node) {
  if (node.op == Op::Primitive) {
    resolve_primitive(function, node);
    if (program_.ints_grow && node.op == Op::Primitive) request_general_form(function, node);
  } else if (node.op == Op::Call || node.op == Op::Constant) {
    const TypeId signature = types_.function(types_of(function, node.children), node.type);
    node.target = request({.generic = node.function(), .type = signature}).index;
  } else if (node.op == Op::FunctionValue) {
    const FunctionId code = request({.generic = node.function(), .type = node.type});
    const auto [entry, is_new] = function_values_.try_emplace(code);
    if (is_new) entry->second = add_closure(node.type, {.code = code});
    node.target = code.index;
    node.variant = entry->second;
  } else if (node.op == Op::Lambda) {
    node.variant =
        add_closure(node.type, {.fields = types_of(function, node.children.from(1)), .identity = node.value});
  }
}

void Monomorphiser::resolve_primitive(const Function& function, Node& node) {
  const auto call_derived = [&](Derivable operation, TypeId type) {
    node.op = Op::Call;
    node.target = request({.operation = operation, .type = type}).index;
  };
  switch (node.primitive()) {
    case Primitive::Equal: return resolve_derivable(function, node, Derivable::Equal);
    case Primitive::Hash: return resolve_derivable(function, node, Derivable::Hash);
    case Primitive::Order: return resolve_derivable(function, node, Derivable::Order);
    case Primitive::View: return resolve_derivable(function, node, Derivable::View);
    case Primitive::Reflect: return call_derived(Derivable::Reflect, function.nodes[node.children[0]].type);
    case Primitive::Restore: return call_derived(Derivable::Restore, node.type);
    case Primitive::Recover: return call_derived(Derivable::Recover, node.type);
    case Primitive::Held: return call_derived(Derivable::Held, node.type);
    case Primitive::SplitBoxed: return call_derived(Derivable::Split, node.type);
    case Primitive::SameFunction: return call_derived(Derivable::SameFunction, node.type);
    case Primitive::CodeOf: return call_derived(Derivable::CodeOf, node.type);
    case Primitive::CallBoxed: return call_derived(Derivable::Call, function.nodes[node.children[2]].type);
    case Primitive::Box: return resolve_box(node, Op::Construct, function.nodes[node.children[0]].type);
    case Primitive::Unbox: return resolve_box(node, Op::Field, node.type);
    case Primitive::IsInt:
      node = {.op = Op::Construct,
              .type = bool_type,
              .variant = function.nodes[node.children[0]].type == int_type ? true_variant : false_variant};
      return;
    default:
      if (info_of(node.primitive()).stage == Stage::Cells) made_.primitives.insert(node.primitive());
  }
}

void Monomorphiser::request_general_form(const Function& function, const Node& node) {
  if (node.children.empty()) return;
  const TypeId operand = function.nodes[node.children[0]].type;
  if (node.is(Primitive::Pack)) program_.integer_type = operand;
  if (node.is(Primitive::Unpack)) program_.integer_type = node.type;
  const std::optional<Hook> hook = general_form(node.primitive());
  if (!hook || (node.is(Primitive::Narrow) ? node.type : operand) != int_type) return;
  program_.hooks[*hook] = request(program_.runtime->function_of(*hook));
  // The virtual machine compares with a constant by way of this.
  if (hook == Hook::CompareInts)
    program_.hooks[Hook::SaturateInt] = request(program_.runtime->function_of(Hook::SaturateInt));
}

FunctionId Monomorphiser::own_version(Derivable operation, TypeId type) {
  if (const std::optional<Hook> home = home_of(program_, operation, type)) program_.runtime->load_module_of(*home);
  const auto own = program_.instances.find({operation, types_[type].kind, types_[type].identity});
  return own == program_.instances.end() ? FunctionId() : own->second;
}

void Monomorphiser::resolve_derivable(const Function& function, Node& node, Derivable operation) {
  const TypeId type = function.nodes[node.children[0]].type;
  if (const FunctionId own = own_version(operation, type)) {
    node.op = Op::Call;
    node.target = own.index;
    return resolve(function, node);
  }
  const bool is_one_word = !is_floating(type) && (!types_.has_variants(type) ||
                                                  (types_.is_enumeration(type) && types_.variants(type).size() > 1));
  if (operation == Derivable::Equal && is_one_word) {
    node.target = std::to_underlying(Primitive::Identical);
    return;
  }
  node.op = Op::Call;
  node.target = request({.operation = operation, .type = type}).index;
}

void Monomorphiser::resolve_box(Node& node, Op op, TypeId content) {
  if (op == Op::Construct) program_.boxed_types.insert(content);
  node.op = op;
  node.target = 0;
  node.variant = type_id(program_, content);
  types_.variants(box_type(program_))[node.variant].code = request({.operation = Derivable::ViewBox, .type = content});
}

uint32_t Monomorphiser::add_closure(TypeId type, Variant closure) {
  std::vector<Variant>& variants = types_.variants(type);
  variants.push_back(std::move(closure));
  return static_cast<uint32_t>(variants.size() - 1);
}

size_t Monomorphiser::variant_count(const Instance& derived) {
  if (derived.operation == Derivable::ViewBox) return program_.boxed_types.count(derived.type);
  if (derived.operation == Derivable::Recover) return program_.has_casts ? 1 : 0;
  const bool is_function = types_[derived.type].kind == TypeKind::Function;
  if (derived.operation >= Derivable::Held) return dispatched_cases(program_, derived.operation, derived.type);
  if (is_function && derived.operation == Derivable::Reflect) return adapter_of(types_, derived.type) ? 1 : 0;
  return is_function && derived.operation != Derivable::Equal ? 0 : types_.variants(derived.type).size();
}

// Closures are equal if they have the same code and equal captures, so `==` must know every closure of its type.
// By now the host has claimed the external types that it has values of.
bool Monomorphiser::reopen_derived() {
  for (const Instance& instance : made_.sources) {
    if (!instance.generic && instance.operation == Derivable::Restore) open_to_casts(program_, instance.type);
  }
  for (const FunctionId id : made_.sources.ids()) {
    const Instance& instance = made_.sources[id];
    if (!instance.generic && instance.type && instance.known_variants < variant_count(instance))
      made_.pending.push_back(id);
  }
  made_.remade.append_range(made_.pending);
  return !made_.pending.empty();
}

bool Monomorphiser::reopen(Hook hook) {
  if (!made_.hooks.contains(hook)) return false;
  std::vector<FunctionId> reached;
  for (const Instance& instance : made_.sources) {
    if (instance.generic) reached.push_back(instance.generic);
  }
  if (!program_.runtime->rewrite(hook, reached)) return false;
  const FunctionId list = request(program_.runtime->function_of(hook));
  made_.pending.push_back(list);
  made_.remade.push_back(list);
  return true;
}

bool Monomorphiser::is_within_limits() {
  const Instance& latest = made_.sources[current_];
  const uint32_t count = ++made_.counts[latest.origin()];
  uint32_t depth = types_[latest.type].depth;
  uint32_t growths = 0;
  const bool may_grow = count >= growth_limit && depth >= growth_limit;
  for (FunctionId id = latest.user; may_grow && id; id = made_.sources[id].user) {
    const Instance& earlier = made_.sources[id];
    if (earlier.origin() != latest.origin() || types_[earlier.type].depth >= depth) continue;
    depth = types_[earlier.type].depth;
    ++growths;
  }
  if (growths < growth_limit && count <= instance_limit) return true;

  const Chain calls = chain();
  constexpr std::string_view reason = "Each function is compiled once for each type that it is used at";
  if (growths < growth_limit) {
    context_.diagnostics
        .report(Code::UnsupportedFeature, place_of(calls),
                concat("a function is used at more than ", instance_limit, " types"))
        .notes.push_back(concat(reason, ". The last is:\n", describe(program_, {&latest, 1})));
    return false;
  }
  Diagnostic& error =
      context_.diagnostics.report(Code::PolymorphicRecursion, place_of(calls), "this recurses at ever larger types");
  error.notes.push_back(concat(reason, ", and these never end:\n",
                               describe(program_, std::span(calls).first(longest_shown_chain)), "\n  ..."));
  error.hint = "make the recursion keep one type, for example with a custom type that holds the nesting";
  return false;
}

// Of the last function that is the user's.
Location Monomorphiser::place_of(std::span<const Instance> calls) const {
  Location location;
  for (const Instance& instance : calls) {
    if (instance.generic && program_.functions[instance.generic].is_user_code)
      location = program_.functions[instance.generic].info.location;
  }
  return location;
}

}  // namespace xo::core
