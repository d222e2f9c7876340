// Copies each function that is asked for, and all that it reaches, once for each type that it is used at.
//
//   fn first(pair: #(a, b)) -> a             fn first(pair: #(Int, String)) -> Int
//   first(#(1, "x")) == first(#(2, "y"))  => identical(first(#(1, "x")), first(#(2, "y")))
//
// An instance is named by its function and its concrete signature. A type parameter outside the signature can have
// no values, so it becomes Nil. Each closure becomes a variant of its function type.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/context.hpp"
#include "core/ir.hpp"

namespace xo::core {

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
    return generic ? generic.index + std::to_underlying(Derivable::Call) + 1 : std::to_underlying(operation);
  }
};

// What has been made so far.
struct Instances {
  // These two are parallel.
  Table<FunctionId, Instance> sources;
  Functions functions;
  // By origin and type.
  std::unordered_map<uint64_t, FunctionId> known;
  // By origin.
  std::unordered_map<uint32_t, uint32_t> counts;
  // Requested, and not yet made.
  std::vector<FunctionId> pending;
  // Derived operations that have been made again, to know of new variants.
  std::vector<FunctionId> remade;
  std::set<Primitive> primitives;
  std::set<Hook> hooks;
  // The deferred primitives that wait for each hook.
  std::map<Hook, std::vector<std::pair<FunctionId, NodeId>>> deferred;
};

// The instances that lead to one, from a root.
using Chain = std::vector<Instance>;

// A line for each.
std::string describe(const Program& program, std::span<const Instance> chain);

class Monomorphiser {
 public:
  struct Helpers {
    // Given the instance of a function that has no body and is no direct import, gives what is to stand for it.
    std::function<Function(Function)> implement;
    // May fix the type parameters that a signature leaves open.
    std::function<void(const Function&, Substitution&)> fix_open_types = [](const Function&, Substitution&) {};
  };

  Monomorphiser(Context& context, Program& program, Instances& instances, Helpers helpers)
      : context_(context), program_(program), types_(program.types), made_(instances), helpers_(std::move(helpers)) {}

  // The instance of a function at its own signature.
  FunctionId request(FunctionId generic);
  // Makes all that has been requested, and the initial values of globals. Says whether that came to an end.
  bool work();
  // Of the instance that is being made.
  Chain chain() const;

 private:
  FunctionId request(Instance instance);
  void request_globals();
  TypeId concrete(TypeId type);
  FunctionId implementation(FunctionId generic, TypeId signature);
  void instantiate();
  Function specialise(Function function, TypeId signature);
  void resolve_from(Function& function, NodeId first);
  void resolve(const Function& function, Node& node);
  void resolve_primitive(const Function& function, Node& node);
  void resolve_derivable(const Function& function, Node& node, Derivable operation);
  void request_general_form(const Function& function, const Node& node);
  FunctionId own_version(Derivable operation, TypeId type);
  void resolve_box(Node& node, Op op, TypeId content);
  uint32_t add_closure(TypeId type, Variant closure);
  size_t variant_count(const Instance& derived);
  bool reopen_derived();
  bool expand_triggered();
  bool reopen(Hook hook);
  bool is_within_limits();
  Location place_of(std::span<const Instance> calls) const;

  Context& context_;
  Program& program_;
  Types& types_;
  Instances& made_;
  Helpers helpers_;
  size_t globals_requested_ = 0;
  // The variant that stands for each function that is used as a value.
  std::unordered_map<FunctionId, uint32_t> function_values_;
  FunctionId current_;
};

}  // namespace xo::core
