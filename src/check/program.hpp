// What checking learns: the declarations of the whole program, and side tables that turn each module's syntax tree
// into the typed AST.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <variant>
#include <vector>

#include "check/types.hpp"
#include "project/project.hpp"

namespace xo::check {

using project::ModuleId;
using FunctionId = Id<struct FunctionTag>;
using ConstantId = Id<struct ConstantTag>;
using GlobalId = Id<struct GlobalTag>;
using TraitId = Id<struct TraitTag>;
using ImplId = Id<struct ImplTag>;
using EffectId = Id<struct EffectTag>;
// Numbered within a module.
using LocalId = Id<struct LocalTag>;

struct Field {
  Symbol label;
  TypeId type;
};
struct Variant {
  Symbol name;
  std::vector<Field> fields;
};
struct TypeDefinition {
  Symbol name;
  // None for a type of the prelude.
  ModuleId module;
  // The variables that the fields' types are written in.
  std::vector<TypeId> parameters;
  // Empty for an external type, and for Int, Float, String, BitArray and UtfCodepoint.
  std::vector<Variant> variants;
  // What a polyfill makes of an external type, written in its parameters. Only polyfills and later stages see it.
  TypeId representation;
  // None for a type of the prelude.
  Location declaration;
};

// The type must have an `impl` of the trait.
struct Constraint {
  TraitId trait;
  TypeId type;
};
// An operation that a function leaves to its caller's handlers.
struct Need {
  FunctionId operation;
  // A mention of the operation, or of a function that needs it, in the function's body.
  ast::ExprId cause;
};

struct Function {
  ModuleId module;
  // In the module's `syntax.functions`.
  uint32_t index = 0;
  // Its variables are the very ones in the types of the body's expressions.
  TypeId type;
  // The function of a polyfill that implements it, if any.
  FunctionId replacement;
  // On variables of its type. The first of a trait's method is that of its own trait.
  std::vector<Constraint> constraints;
  // It takes a handler for each, after its parameters.
  std::vector<Need> needs;
  // See `Program::misfits`.
  bool is_misfit = false;
};
struct Constant {
  ModuleId module;
  // In the module's `syntax.constants`.
  uint32_t index = 0;
  TypeId type;
  std::vector<Constraint> constraints;
  bool is_misfit = false;
};
struct Trait {
  ModuleId module;
  Symbol name;
  std::vector<FunctionId> methods;
};
struct Impl {
  ModuleId module;
  Span span;
  Constraint head;
  std::vector<Constraint> constraints;
  // Parallel to the trait's.
  std::vector<FunctionId> methods;
};
struct Effect {
  ModuleId module;
  Symbol name;
  std::vector<FunctionId> operations;
};
// A variable bound at the top level of an `.xo` module. It is never generic.
struct Global {
  ModuleId module;
  Symbol name;
  TypeId type;
  bool is_mutable = false;
};
struct Local {
  Symbol name;
  TypeId type;
  bool is_mutable = false;
  // Set if a closure (a Lambda, a Capture, a nested function, or the rest of a block after `use`) uses it from outside.
  bool is_captured = false;
  // Set for `let name = fn(x: a) { .. }` if its uses put different types for the variables that the Lambda's own
  // annotations name. Each use then needs its own copy of the Lambda, at the type of that use.
  bool is_generic = false;
  // The Lambda of a nested function.
  ast::ExprId function;
};

struct Constructor {
  DefinitionId definition;
  uint32_t variant = 0;
};
// `record.field`. The variant is the one inferred for the record; if there is none, every variant has the field here.
struct RecordField {
  static constexpr uint32_t any_variant = UINT32_MAX;
  uint32_t variant = any_variant;
  uint32_t index = 0;
};

// The name of a number type, as a function.
struct Conversion {
  DefinitionId target;
};

// What a Variable, a FieldAccess, a VariablePattern or a ConstructorPattern names. The name of a handler's function
// refers to its operation.
using Reference =
    std::variant<std::monostate, LocalId, GlobalId, FunctionId, ConstantId, Constructor, RecordField, Conversion>;

// For each parameter or field in the order of its declaration, the index of the written argument that fills it.
using ArgumentOrder = std::vector<uint32_t>;
// The value of a pipeline.
inline constexpr uint32_t piped_argument = UINT32_MAX;
// The callback of `use`.
inline constexpr uint32_t callback_argument = UINT32_MAX - 1;
// A field that a record update keeps, or that a pattern's `..` skips.
inline constexpr uint32_t omitted_argument = UINT32_MAX - 2;

enum class SegmentKind : uint8_t {
  Int,
  Float,
  Bits,
  Bytes,
  Utf8,
  Utf16,
  Utf32,
  Utf8Codepoint,
  Utf16Codepoint,
  Utf32Codepoint,
};
// A segment's options, with the kind inferred where none is written. Every target is little-endian for `native`.
struct SegmentLayout {
  SegmentKind kind = SegmentKind::Int;
  bool is_signed = false;
  bool little_endian = false;
  // The segment has `size * unit` bits. Without a size, it has the default of its kind.
  ast::ExprId size;
  uint32_t unit = 1;
};

// A step of a pipeline, or the right side of `use`, is given its implicit argument in one of two ways. If it is a
// Call whose ArgumentOrder has that argument, it goes there. Otherwise the expression is a function of that one
// argument. (An Echo without a value is such a function, which passes it through.)
struct TypedModule {
  // The type of a name is as instantiated at that use. The type of a Use is that of its call's result.
  Table<ast::ExprId, TypeId> expr_types;
  Table<ast::PatternId, TypeId> pattern_types;
  Table<ast::ExprId, Reference> references;
  // The alternatives of a clause bind the same locals. A top-level `let` binds globals, unless it follows a `use`.
  Table<ast::PatternId, Reference> pattern_references;
  // For each Call and RecordUpdate; empty for other expressions.
  Table<ast::ExprId, ArgumentOrder> argument_orders;
  // For each ConstructorPattern.
  Table<ast::PatternId, ArgumentOrder> pattern_orders;
  Table<ast::SegmentId, SegmentLayout> segments;
  Table<LocalId, Local> locals;

  // Parallel to the declarations of the syntax tree.
  std::vector<DefinitionId> types;
  std::vector<TypeId> aliases;
  std::vector<FunctionId> functions;
  std::vector<ConstantId> constants;
  // Those of the syntax tree that are not misfits.
  std::vector<ast::ExprId> statements;
  // For an entry of the REPL: the variable that keeps the value which it shows, if any can.
  GlobalId last_value;
};

struct Program {
  Types types;
  Table<DefinitionId, TypeDefinition> definitions;
  StableTable<FunctionId, Function> functions;
  StableTable<ConstantId, Constant> constants;
  Table<GlobalId, Global> globals;
  Table<TraitId, Trait> traits;
  Table<ImplId, Impl> impls;
  Table<EffectId, Effect> effects;
  StableTable<ModuleId, TypedModule> modules;
  // Warnings about the parts of bundled polyfills that do not fit the packages at hand. Such a part has no types, and
  // nothing else refers to it.
  std::vector<Diagnostic> misfits;
};

// Fills in an error at a mention of `function`, with the calls by which it needs the operation.
void explain_need(Diagnostic& error, const Context& context, const project::Project& project, const Program& program,
                  FunctionId function, FunctionId operation);

// The result is complete only if no error was reported.
Program check(Context& context, const project::Project& project);

}  // namespace xo::check
