// Core: typed expression trees with no sugar and no patterns.
//
// Lowering makes generic Core. Monomorphisation removes the type parameters, and closure conversion removes Lambda
// and FunctionValue. A node's children are evaluated from left to right.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "base/source.hpp"
#include "base/symbols.hpp"
#include "core/hooks.hpp"
#include "core/primitives.hpp"
#include "core/types.hpp"
#include "project/target.hpp"

namespace xo::project {
struct Scripts;
}

namespace xo::wit {
struct ChosenWorld;
}

namespace xo::core {

using NodeId = Id<struct NodeTag>;
using VariableId = Id<struct VariableTag>;
using GlobalId = Id<struct GlobalTag>;
using Label = Id<struct LabelTag>;
using NodeList = SmallVector<NodeId>;

enum class Op : uint8_t {
  // An integer or the bits of a Float, in `value`. A sized number is held as it widens.
  Number,
  // A Buffer that holds the text of symbol `target`.
  Bytes,
  // The Word that stands for line `value` of file `target` in a failure.
  Site,

  // `target` is a variable. Let binds it for all that runs afterwards; only a mutable one is assigned.
  Variable,
  Let,
  Assign,
  // `target` is a global. A SetGlobal without a child lets go of the global's value for good.
  Global,
  SetGlobal,

  // `target` is a function. The types of the operands and the result say which instance of it is meant.
  Constant,
  Call,
  FunctionValue,
  // Children: a Handler, then a Variable for each that it captures. `value` is its Variant's `identity`.
  Lambda,
  // Children: the closure, then the arguments.
  Apply,
  // `target` is a Primitive. For Explain, `value` is its place among the program's explanations.
  Primitive,

  // `variant` says which; so it does for FunctionValue and Lambda, once they are monomorphic.
  // In a computed constant it can also make Slots, and then `variant` is their length.
  Construct,
  // Field `target` of a value that is known to be `variant`.
  Field,

  // Has the value of its last child.
  Sequence,
  // Children: an Int, a Word or a value with variants, a Case for each but the last outcome, then the last outcome.
  Switch,
  // The outcome, its child, for the number or variant `value`.
  Case,
  // Children: a body, then Handlers. The body and the handlers can jump to any of the handlers, so this makes both
  // shared continuations and loops. It has the value of whichever ends without a jump.
  Join,
  // Children: a Variable for each parameter, then the body. `target` is its label.
  Handler,

  // These never give a value, so they may have any type.
  Jump,
  Return,
  // Control cannot get here.
  Unreachable,
};

inline constexpr uint32_t no_offset = UINT32_MAX;

struct Node {
  Op op;
  TypeId type;
  uint32_t target = 0;
  uint32_t variant = 0;
  // Where in its function's file it was written.
  uint32_t offset = no_offset;
  int64_t value = 0;
  NodeList children;

  VariableId variable() const { return VariableId(target); }
  GlobalId global() const { return GlobalId(target); }
  FunctionId function() const { return FunctionId(target); }
  Label label() const { return Label(target); }
  Primitive primitive() const { return static_cast<Primitive>(target); }
  bool is(Primitive wanted) const { return op == Op::Primitive && primitive() == wanted; }
};

struct Variable {
  // None for a temporary.
  Symbol name;
  TypeId type;
  bool is_mutable = false;
  // The offset from which its name means it no more.
  uint32_t scope_end = no_offset;
};

enum class Inlining : uint8_t { ByCost, Always, Never };

// Whether a process may have to give way in a function's loops and recursion. It is Never in the runtime's inner
// workings, nor in the library's functions when those call them. Generated code leaves it to its callees. What is
// OnlyForDepth ends soon enough, but may recurse deeply.
enum class Preemption : uint8_t { InCallees, Allowed, OnlyForDepth, Never };

struct Import {
  // A Direct one takes and gives only machine words. Monomorphisation wraps each of the others around such a one.
  enum class Kind : uint8_t { Direct, Wasm, C, JavaScript, Support };
  std::string module;
  std::string name;
  Kind kind = Kind::Direct;
  // For JavaScript: an external type in its signature that is the host's no more, because of a bundled polyfill.
  std::string replaced_type;
  // Whether the bindings could catch what it throws, and whether the program then looks for that, so that they must.
  bool may_throw = false;
  bool is_checked = false;
};

inline constexpr std::string_view runtime_home = "xo/runtime";
// The module of an import from runtime/native.
inline constexpr std::string_view runtime_library = "xo_runtime";

// What stays known about a function through every stage.
struct FunctionInfo {
  std::string name;
  Location location;
  Inlining inlining = Inlining::ByCost;
  // Whether it is called so rarely that the paths to it should be laid out of the way.
  bool is_cold = false;
  // Whether it was lifted out of another function.
  bool is_lambda = false;
  // Set for a function that the host provides.
  std::optional<Import> import;
  // In a split build: the source module whose wasm module has it, or `runtime_home`. Without one, as for an instance of
  // a generic function, each module that uses it has a copy.
  std::string home;
  // Whether stack traces leave it out.
  bool is_hidden = false;
  std::optional<Hook> hook;
  Preemption preemption = Preemption::InCallees;
  // Whether it is optimised for size at -O1 and -O2 too, as is the bulky and mostly idle code that Erlang gives.
  bool favours_size = false;
  // Whether its source is Gleam or `.xo` of the runtime.
  bool is_runtime = false;
  // See `@sealed` in docs/architecture.md.
  bool is_sealed = false;
  // Whether it only gives its argument another type, or fails.
  bool is_cast = false;
};

// A constant is a function without parameters. One with neither a body nor an import has no implementation.
struct Function {
  FunctionInfo info;
  bool is_constant = false;
  // Whether it is a constant whose code, if it has any, runs while compiling.
  bool may_compute = false;
  bool is_user_code = false;
  bool is_erlang = false;
  // Whether it is to get its body from Erlang that has not been read. See `Runtime::complete`.
  bool is_pending = false;
  // Whether it stands for a function that one of xo's modules of OTP does not have.
  bool lacks_otp = false;
  // For one without an implementation: its signature, as a polyfill would start.
  std::string declaration;
  std::vector<VariableId> parameters;
  TypeId result;
  NodeId body;
  // Set for a trait's method: the type parameter that chooses among `impls`.
  TypeId chosen_by;
  Table<NodeId, Node> nodes;
  Table<VariableId, Variable> variables;
};

inline TypeId signature_of(Types& types, const Function& function) {
  TypeList parameters;
  for (VariableId parameter : function.parameters) parameters.push_back(function.variables[parameter].type);
  return types.function(std::move(parameters), function.result);
}

struct Global {
  std::string name;
  TypeId type;
  // A constant; none if a statement of its module sets it.
  FunctionId initial;
  // As for a function, but each has one.
  std::string home{runtime_home};
  // Whether a game's snapshot covers it. The runtime's own variables are left out.
  bool is_program_state = false;
  bool is_mutable = true;
  // Whether a computed constant may use it.
  bool is_scratch = false;
  // Whether each thread may have its own.
  bool is_per_thread = false;
};

struct Export {
  std::string name;
  FunctionId function;
  std::string documentation;
};

// A function or a constant that an FFI file imports.
struct Offer {
  FunctionId function;
  // Without a function: why not, as a sentence.
  std::string refusal;
};

// What the official compiler's term for a failure tells of its source. An Explain has the site, the message if there is
// one, and a value for each operand.
struct Explanation {
  enum class Kind : uint8_t { Panic, Todo, LetAssert, Operator, Call, Expression };
  struct Operand {
    Span span;
    bool is_literal = false;
  };

  Kind kind = Kind::Panic;
  // With its module.
  std::string function;
  bool has_message = false;
  Span span;
  uint32_t callee_start = 0;
  std::string_view operator_text;
  // For `let assert`, the one has the span of the pattern.
  std::vector<Operand> operands;
};

constexpr TypeId address_type_of(const Target& target) {
  return target.address_size == 4 ? u32_type : address_type;
}

enum class Derivable : uint8_t {
  Equal,
  Hash,
  Order,
  View,
  Reflect,
  ViewBox,
  Restore,
  Recover,
  Held,
  Split,
  SameFunction,
  CodeOf,
  Call
};

using Functions = StableTable<FunctionId, Function>;

// Gives generated code the runtime's functions. Asking may load a module, and so add functions, globals and types.
class Runtime {
 public:
  virtual ~Runtime() = default;
  // A generic function.
  virtual FunctionId function_of(Hook hook) = 0;
  virtual void load_module_of(Hook hook) = 0;
  virtual bool has_module_of(Hook hook) const = 0;
  // Takes a generic function that `is_pending`.
  virtual void complete(FunctionId id) = 0;
  // Given the generic functions that have been reached, says whether NamedFunctions or StartApplications now has
  // another body.
  virtual bool rewrite(Hook hook, std::span<const FunctionId> reached) = 0;
};

struct Program {
  Types types;
  Functions functions;
  StableTable<GlobalId, Global> globals;
  // Null once it is monomorphic. From then on, `hooks` has the instances of those `late_hooks` that it may need.
  Runtime* runtime = nullptr;
  Hooks<FunctionId> hooks;
  // The runtime's own versions of derivable operations, by the kind and identity of the type.
  std::map<std::tuple<Derivable, TypeKind, uint32_t>, FunctionId> instances;
  // The functions that stand for a trait's method, by the method and the constructor of the type.
  std::map<std::pair<FunctionId, TypeConstructor>, FunctionId> impls;
  // Relative to the project.
  Table<FileId, std::string> paths;
  std::vector<Explanation> explanations;

  Target target = linear_wasm;
  // In a split build: the source modules outside the runtime, each after those that it imports.
  std::vector<std::string> split_modules;
  bool is_library = false;
  bool ints_grow = false;
  bool recurses_on_heap = false;
  // Whether it has reached the hooks Spawn and Cast.
  bool spawns = false;
  bool has_casts = false;
  // If it spawns: what holds a message.
  TypeId box_type;
  // The runtime's `Integer`, once the program has reached it.
  TypeId integer_type;
  // A function without an implementation then fails only the tests that call it.
  bool is_test = false;
  // Where the user's polyfills go.
  std::string polyfill_directory;
  // A command's whole run, or what a library does when it is instantiated, if anything.
  FunctionId start;
  std::vector<Export> exports;

  // Whether it has bindings, and its project's target is JavaScript.
  bool follows_javascript = false;
  // Null if no `javascript` external applies.
  std::shared_ptr<const project::Scripts> scripts;
  // By module, and by name in JavaScript.
  std::map<std::string, std::map<std::string, Offer>> offers;
  // The modules whose records a Dynamic can hold, if there are scripts.
  std::set<std::string> viewed_modules;
  // Set once a function crosses to or from a script: what a closure that stands for one of the host's captures.
  TypeId host_function;

  // For a component: the world that it was given, if any; the name of its entry; and the doc comments of its types, by
  // `module.Type` and `module.Type.Variant`. Emitted source has those too, and those of functions and constants.
  std::shared_ptr<const wit::ChosenWorld> world;
  std::string entry_name;
  std::map<std::string, std::string> documentation;

  // The id of each type that is reflected or cast to. See derive/boxes.hpp.
  std::map<TypeId, uint32_t> type_ids;
  std::set<TypeId> boxed_types;

  TypeId result_of(Hook hook) const { return functions[runtime->function_of(hook)].result; }
};

}  // namespace xo::core
