// Copies each function that the exports reach, once for each type that it is used at.
//
//   fn first(pair: #(a, b)) -> a             fn first(pair: #(Int, String)) -> Int
//   first(#(1, "x")) == first(#(2, "y"))  => identical(first(#(1, "x")), first(#(2, "y")))
//
// An instance is named by its function and its concrete signature. A type parameter outside the signature can have
// no values, so it becomes Nil. Each closure becomes a variant of its function type.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "core/boundary/boundary.hpp"
#include "core/cycles.hpp"
#include "core/derive.hpp"
#include "core/growing_instances.hpp"
#include "core/missing.hpp"
#include "core/passes.hpp"
#include "core/restore.hpp"

namespace xo::core {
namespace {

// How often one function may call for a larger instance of itself before that is taken to have no end.
constexpr uint32_t growth_limit = 40;
// Of one function. Without recursion, each function of a chain can still double the instances of the next.
constexpr uint32_t instance_limit = 20'000;
constexpr size_t longest_shown_chain = 8;

struct Instance {
  // The generic function; none for a derived operation.
  FunctionId generic;
  Derivable operation = Derivable::Equal;
  // The signature, or the type that the operation is for. None for a function that is not an instance, or no longer.
  TypeId type;
  // The instance that first needed this one.
  FunctionId user;
  // For a derived operation, how many variants its body knows. Function types and external types gain more.
  size_t known_variants = 0;

  uint32_t origin() const {
    return generic ? generic.index + std::to_underlying(Derivable::Restore) + 1 : std::to_underlying(operation);
  }
};

}  // namespace

class Monomorphiser {
 public:
  Monomorphiser(Context& context, Program& program, Interface& interface)
      : context_(context), program_(program), types_(program.types), boundary_(context, program, interface) {}

  void run() {
    boundary_.wrap_exports();
    request_hooks();
    if (program_.start) program_.start = request_as_declared(program_.start);
    request_exports();
    request_globals();
    if (!work()) return;
    FunctionId collector = program_.hooks[Hook::CollectCycles];
    collector = collector && can_make_cycles(types_, functions_) ? request_as_declared(collector) : FunctionId();
    work();
    set_cycle_collector(functions_, collector);
    boundary_.finish(functions_);
    program_.functions = std::move(functions_);
    program_.hooks = hooks_;
    program_.instances.clear();
    program_.impls.clear();
  }

  bool extend(std::span<const FunctionId> roots, const std::function<bool(const Growth&)>& use) {
    Growth growth{.first = FunctionId(functions_.size())};
    current_ = {};
    request_hooks();
    request_globals();
    // These stay whatever becomes of the roots.
    work();
    first_of_roots_ = FunctionId(functions_.size());
    current_ = {};
    for (const FunctionId root : roots) growth.roots.push_back(request_as_declared(root));
    work();
    growth.changed = std::exchange(reopened_, {});

    const auto swap = [this] {
      std::swap(program_.functions, functions_);
      std::swap(program_.hooks, hooks_);
    };
    swap();
    const bool is_kept = use(growth);
    swap();
    instances_.resize(functions_.size());
    if (!is_kept) withdraw();
    return is_kept;
  }

  void withdraw() {
    std::erase_if(known_, [&](const auto& entry) { return entry.second >= first_of_roots_; });
    for (const FunctionId id : instances_.ids_from(first_of_roots_.index)) {
      if (instances_[id].type) instance_counts_.erase(instances_[id].origin());
      instances_[id] = {};
    }
    pending_.clear();
  }

 private:
  void request_hooks() {
    for (Hook hook : back_end_hooks) {
      if (hook == Hook::Overflow || !program_.is_interpreted) hooks_[hook] = request_as_declared(program_.hooks[hook]);
    }
  }

  void request_globals() {
    for (const GlobalId id : program_.globals.ids_from(std::exchange(globals_requested_, program_.globals.size()))) {
      Global& global = program_.globals[id];
      global.type = concrete(global.type);
      if (global.initial) global.initial = request_as_declared(global.initial);
    }
  }

  // Makes all that has been requested. Says whether that came to an end.
  bool work() {
    do {
      // Depth first, so that endless growth shows before it spreads.
      while (!pending_.empty()) {
        current_ = pending_.back();
        pending_.pop_back();
        if (grows_without_end()) {
          report_growth();
          return false;
        }
        if (instance_counts_[instances_[current_].origin()] > instance_limit) {
          report_excess();
          return false;
        }
        instantiate();
        request_exports();
      }
    } while (reopen_derived());
    report_missing(context_, program_, std::exchange(missing_, {}));
    return true;
  }

  TypeId concrete(TypeId type) {
    Substitution nothing;
    return types_.substitute(type, nothing);
  }

  // An import that takes a closure, for one, adds to them.
  void request_exports() {
    for (; exports_requested_ < program_.exports.size(); ++exports_requested_) {
      FunctionId& function = program_.exports[exports_requested_].function;
      function = request_as_declared(function);
    }
  }

  FunctionId request_as_declared(FunctionId generic) {
    return request({.generic = generic, .type = concrete(signature_of(types_, program_.functions[generic]))});
  }

  // For a trait's method, the function of the impl that the signature chooses.
  FunctionId implementation(FunctionId generic, TypeId signature) {
    const Function& function = program_.functions[generic];
    if (!function.chosen_by) return generic;
    Substitution substitution;
    types_.match(signature_of(types_, function), signature, substitution);
    return program_.impls.at({generic, types_[substitution.at(function.chosen_by)].constructor()});
  }

  FunctionId request(Instance instance) {
    if (instance.generic) instance.generic = implementation(instance.generic, instance.type);
    FunctionId& known = known_[pair_key(instance.origin(), instance.type.index)];
    if (known) return known;
    instance.user = current_;
    instances_.add(instance);
    pending_.push_back(functions_.add({}));
    return known = pending_.back();
  }

  void instantiate() {
    Instance instance = instances_[current_];
    Function function;
    if (instance.generic) {
      function = specialise(program_.functions[instance.generic], instance.type);
      if (uint32_t count = instance_counts_[instance.origin()]; count > 1) append(function.info.name, '\'', count);
      const bool is_foreign = function.info.import && function.info.import->kind != Import::Kind::Direct;
      if (is_foreign && !program_.is_interpreted) {
        function = boundary_.wrap_import(std::move(function));
      } else if (is_foreign || (!function.info.import && !function.body)) {
        note_missing(instance.generic);
        make_failing(context_, program_, function);
      }
    } else {
      function = derive(program_, context_.symbols, instance.operation, instance.type);
      instances_[current_].known_variants = variant_count(instance);
    }
    for (NodeId node : function.nodes.ids()) resolve(function, function.nodes[node]);
    functions_[current_] = std::move(function);
  }

  Function specialise(Function function, TypeId signature) {
    Substitution substitution;
    if (types_[signature_of(types_, function)].is_generic) function.info.home.clear();
    types_.match(signature_of(types_, function), signature, substitution);
    boundary_.fix_open_types(function, substitution);
    function.result = types_.substitute(function.result, substitution);
    for (Variable& variable : function.variables) variable.type = types_.substitute(variable.type, substitution);
    for (Node& node : function.nodes) node.type = types_.substitute(node.type, substitution);
    return function;
  }

  static TypeList types_of(const Function& function, std::span<const NodeId> nodes) {
    TypeList types;
    for (NodeId node : nodes) types.push_back(function.nodes[node].type);
    return types;
  }

  // Points a node at the instance that it needs.
  void resolve(const Function& function, Node& node) {
    if (node.op == Op::Primitive) {
      if (node.primitive() == Primitive::Equal)
        resolve_derivable(function, node, Derivable::Equal);
      else if (node.primitive() == Primitive::Hash)
        resolve_derivable(function, node, Derivable::Hash);
      else if (node.primitive() == Primitive::Order)
        resolve_derivable(function, node, Derivable::Order);
      else if (node.primitive() == Primitive::IsInt)
        node = {.op = Op::Construct,
                .type = bool_type,
                .variant = function.nodes[node.children[0]].type == int_type ? true_variant : false_variant};
      else if (node.primitive() == Primitive::View)
        resolve_derivable(function, node, Derivable::View);
      else if (node.primitive() == Primitive::Restore)
        resolve_restore(node);
    } else if (node.op == Op::Call || node.op == Op::Constant) {
      resolve_call(function, node, node.function());
    } else if (node.op == Op::FunctionValue) {
      FunctionId code = request({.generic = node.function(), .type = node.type});
      auto [entry, is_new] = function_values_.try_emplace(code);
      if (is_new) entry->second = add_closure(node.type, {.code = code});
      node.target = code.index;
      node.variant = entry->second;
    } else if (node.op == Op::Lambda) {
      node.variant =
          add_closure(node.type, {.fields = types_of(function, node.children.from(1)), .identity = node.value});
    }
  }

  void resolve_call(const Function& function, Node& node, FunctionId generic) {
    node.target =
        request({.generic = generic, .type = types_.function(types_of(function, node.children), node.type)}).index;
  }

  void resolve_derivable(const Function& function, Node& node, Derivable operation) {
    TypeId type = function.nodes[node.children[0]].type;
    if (auto own = program_.instances.find({operation, types_[type].kind, types_[type].identity});
        own != program_.instances.end()) {
      node.op = Op::Call;
      return resolve_call(function, node, own->second);
    }
    bool is_one_word = !is_floating(type) && (!types_.has_variants(type) ||
                                              (types_.is_enumeration(type) && types_.variants(type).size() > 1));
    if (operation == Derivable::Equal && is_one_word) {
      node.target = std::to_underlying(Primitive::Identical);
      return;
    }
    node.op = Op::Call;
    node.target = request({.operation = operation, .type = type}).index;
  }

  void resolve_restore(Node& node) {
    node.op = Op::Call;
    node.target = request({.operation = Derivable::Restore, .type = node.type}).index;
  }

  uint32_t add_closure(TypeId type, Variant closure) {
    std::vector<Variant>& variants = types_.variants(type);
    variants.push_back(std::move(closure));
    return static_cast<uint32_t>(variants.size() - 1);
  }

  size_t variant_count(const Instance& derived) {
    if (derived.operation != Derivable::Restore) return types_.variants(derived.type).size();
    return types_.variants(reflection_closure(program_)).size() + opened_types_;
  }

  // Closures are equal if they have the same code and equal captures, so `==` must know every closure of its type.
  // So must a cast. By now the host has claimed the external types that it has values of.
  bool reopen_derived() {
    for (const Instance& instance : instances_) {
      if (!instance.generic && instance.operation == Derivable::Restore && open_to_casts(program_, instance.type))
        ++opened_types_;
    }
    for (FunctionId id : instances_.ids()) {
      const Instance& instance = instances_[id];
      if (!instance.generic && instance.type && instance.known_variants < variant_count(instance))
        pending_.push_back(id);
    }
    reopened_.append_range(pending_);
    return !pending_.empty();
  }

  bool grows_without_end() {
    const Instance& latest = instances_[current_];
    if (++instance_counts_[latest.origin()] < growth_limit) return false;
    uint32_t depth = types_[latest.type].depth;
    if (depth < growth_limit) return false;
    uint32_t growths = 0;
    for (FunctionId id = latest.user; id; id = instances_[id].user) {
      if (instances_[id].origin() != latest.origin() || types_[instances_[id].type].depth >= depth) continue;
      depth = types_[instances_[id].type].depth;
      ++growths;
    }
    return growths >= growth_limit;
  }

  // The instances from a root down to the current one.
  std::vector<Instance> chain() const {
    std::vector<Instance> chain;
    for (FunctionId id = current_; id; id = instances_[id].user) {
      if (instances_[id].user || program_.is_library || id != program_.start) chain.push_back(instances_[id]);
    }
    std::ranges::reverse(chain);
    return chain;
  }

  std::string describe(const Instance& instance) const {
    if (instance.generic)
      return concat(program_.functions[instance.generic].info.name, ": ", types_.show(instance.type));
    constexpr std::array<std::string_view, 5> names{"comparing ", "hashing ", "ordering ", "inspecting ",
                                                    "casting to "};
    return concat(names[std::to_underlying(instance.operation)], types_.show(instance.type));
  }

  std::string describe(std::span<const Instance> instances) const {
    return join(instances, "\n", [&](const Instance& instance) { return concat("  ", describe(instance)); });
  }

  // Of the last function that is the user's.
  Location place_of(std::span<const Instance> calls) const {
    Location location;
    for (const Instance& instance : calls) {
      const Function* function = instance.generic ? &program_.functions[instance.generic] : nullptr;
      if (function && function->is_user_code) location = function->info.location;
    }
    return location;
  }

  void report_excess() {
    Diagnostic& error =
        context_.diagnostics.report(Code::UnsupportedFeature, place_of(chain()),
                                    concat("a function is used at more than ", instance_limit, " types"));
    error.notes.push_back(concat("Each function is compiled once for each type that it is used at. The last is:\n  ",
                                 describe(instances_[current_])));
  }

  void report_growth() {
    std::vector<Instance> calls = chain();
    Diagnostic& error =
        context_.diagnostics.report(Code::PolymorphicRecursion, place_of(calls), "this recurses at ever larger types");
    error.notes.push_back(
        concat("Each function is compiled once for each type that it is used at, and these never end:\n",
               describe(std::span(calls).first(longest_shown_chain)), "\n  ..."));
    error.hint = "make the recursion keep one type, for example with a custom type that holds the nesting";
  }

  void note_missing(FunctionId generic) {
    if (instance_counts_[instances_[current_].origin()] > 1) return;
    const std::vector<Instance> calls = chain();
    Missing& missing = missing_.emplace_back(generic, describe(calls));
    for (const Instance& call : calls) {
      if (call.generic && program_.functions[call.generic].is_user_code) missing.caller = call.generic;
    }
  }

  Context& context_;
  Program& program_;
  Types& types_;
  Boundary boundary_;
  size_t exports_requested_ = 0;
  size_t globals_requested_ = 0;
  Hooks<FunctionId> hooks_;
  Table<FunctionId, Instance> instances_;
  Table<FunctionId, Function> functions_;
  std::unordered_map<uint64_t, FunctionId> known_;
  std::unordered_map<uint32_t, uint32_t> instance_counts_;
  // The variant that stands for each function that is used as a value.
  std::unordered_map<FunctionId, uint32_t> function_values_;
  std::vector<FunctionId> pending_;
  std::vector<FunctionId> reopened_;
  FunctionId current_;
  // The first instance that was made for the roots of the last `extend`.
  FunctionId first_of_roots_;
  std::vector<Missing> missing_;
  // How many external types have come to hold what is cast to them.
  size_t opened_types_ = 0;
};

Interface monomorphise(Context& context, Program& program) {
  Interface interface;
  Monomorphiser(context, program, interface).run();
  return interface;
}

GrowingInstances::GrowingInstances(Context& context, Program& program)
    : monomorphiser_(std::make_unique<Monomorphiser>(context, program, interface_)) {}

GrowingInstances::~GrowingInstances() = default;

bool GrowingInstances::extend(std::span<const FunctionId> roots, const std::function<bool(const Growth&)>& use) {
  return monomorphiser_->extend(roots, use);
}

void GrowingInstances::withdraw() {
  monomorphiser_->withdraw();
}

}  // namespace xo::core
