// The syntax tree of one module, `.gleam` or `.xo`, as flat arrays. It keeps all sugar and every span.
//
// Length is not nesting: statements, list elements, pipeline steps and a run of operators of one precedence are
// vectors, so a pass may recurse over the tree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/id.hpp"
#include "base/source.hpp"
#include "base/symbols.hpp"
#include "syntax/target.hpp"

namespace xo::ast {

using ExprId = Id<struct ExprTag>;
using PatternId = Id<struct PatternTag>;
using AnnotationId = Id<struct AnnotationTag>;
using SegmentId = Id<struct SegmentTag>;

// An optional name that is absent has no symbol.
struct Name {
  Symbol symbol;
  Span span;
  explicit operator bool() const { return static_cast<bool>(symbol); }
};

// Stands in for something whose syntax error has been reported.
struct Invalid {};

// Literals, shared by expressions and patterns. A leading minus is part of a number.

struct IntLiteral {
  // The low 64 bits, in two's complement.
  int64_t value = 0;
  // Set when the number does not fit in 64 signed bits.
  bool too_large = false;
  // Set when it is too large, but would fit in a U64.
  bool fits_unsigned = false;
  // Of one that is too large: its sign, and the bytes of its magnitude, in whole words, least significant first.
  bool is_negative = false;
  Symbol magnitude;
};
struct FloatLiteral {
  double value = 0;
};
struct StringLiteral {
  // UTF-8, with the escapes resolved.
  std::string value;
};

// Type annotations

struct NamedType {
  Name module;
  Name name;
  std::vector<AnnotationId> arguments;
};
struct TypeVariable {
  Symbol name;
};
struct TypeHole {};
struct TupleType {
  std::vector<AnnotationId> elements;
};
struct FunctionType {
  std::vector<AnnotationId> parameters;
  AnnotationId result;
};

struct Annotation {
  Span span;
  std::variant<Invalid, NamedType, TypeVariable, TypeHole, TupleType, FunctionType> node;
};

// Bit arrays

enum class SegmentOptionKind : uint8_t {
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
  Signed,
  Unsigned,
  Big,
  Little,
  Native,
  Size,
  Unit,
};

struct SegmentOption {
  SegmentOptionKind kind;
  Span span;
  // The argument of `size` (a bare `16` too) or of `unit`. In a pattern, a size is arithmetic on literals and names.
  ExprId argument;
};

// `value:option-option`. It has `value` in an expression and `pattern` in a pattern.
struct Segment {
  Span span;
  ExprId value;
  PatternId pattern;
  std::vector<SegmentOption> options;
};

struct BitArray {
  std::vector<SegmentId> segments;
};

// Patterns. Every name that code binds, a parameter's too, is a VariablePattern.

struct VariablePattern {
  Symbol name;
};
struct DiscardPattern {
  // `_` or `_name`.
  Symbol name;
};
// `pattern as name`
struct AliasPattern {
  PatternId pattern;
  PatternId name;
};
struct ListPattern {
  std::vector<PatternId> elements;
  // None for a closed list. A bare `..` is a DiscardPattern.
  PatternId tail;
};
struct TuplePattern {
  std::vector<PatternId> elements;
};
struct PatternArgument {
  Name label;
  // For the shorthand `label:`, a VariablePattern of that name.
  PatternId pattern;
};
struct ConstructorPattern {
  Name module;
  Name name;
  std::vector<PatternArgument> arguments;
  std::optional<Span> spread;
};
// `"prefix" as alias <> rest`
struct StringPrefixPattern {
  std::string prefix;
  PatternId alias;
  PatternId rest;
};

struct Pattern {
  Span span;
  std::variant<Invalid, IntLiteral, FloatLiteral, StringLiteral, VariablePattern, DiscardPattern, AliasPattern,
               ListPattern, TuplePattern, ConstructorPattern, StringPrefixPattern, BitArray>
      node;
};

// Expressions. Statements, guards and the values of constants are expressions too: the parser limits their forms.

enum class BinaryOperator : uint8_t {
  Or,
  And,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  LessFloat,
  LessEqualFloat,
  GreaterFloat,
  GreaterEqualFloat,
  Concatenate,
  Add,
  Subtract,
  AddFloat,
  SubtractFloat,
  Multiply,
  Divide,
  Remainder,
  MultiplyFloat,
  DivideFloat,
};
enum class UnaryOperator : uint8_t { Negate, Not };

// A lower-case or upper-case name.
struct Variable {
  Symbol name;
};
// `record.field` or `module.name`
struct FieldAccess {
  ExprId subject;
  Name field;
};
struct TupleIndex {
  ExprId tuple;
  uint32_t index = 0;
};
struct Tuple {
  std::vector<ExprId> elements;
};
struct List {
  std::vector<ExprId> elements;
  ExprId tail;
};
struct Unary {
  UnaryOperator op;
  ExprId operand;
};
struct Operation {
  BinaryOperator op;
  Span span;
  ExprId operand;
};
// A left-associative run of operators of one precedence: `first op operand op operand`.
struct Operators {
  ExprId first;
  std::vector<Operation> rest;
};
struct Pipeline {
  ExprId first;
  std::vector<ExprId> steps;
};
struct Argument {
  Name label;
  // For the shorthand `label:`, a Variable of that name.
  ExprId value;
};
struct Call {
  ExprId callee;
  std::vector<Argument> arguments;
};
// The `_` among the arguments of a Capture's call.
struct Hole {};
// `f(a, _)`
struct Capture {
  ExprId call;
  ExprId hole;
};
// `Constructor(..record, label: value)`
struct RecordUpdate {
  ExprId constructor;
  ExprId record;
  std::vector<Argument> arguments;
};
struct Parameter {
  Name label;
  PatternId pattern;
  AnnotationId annotation;
};
struct Lambda {
  std::vector<Parameter> parameters;
  AnnotationId result;
  // A Block.
  ExprId body;
};
struct Block {
  std::vector<ExprId> statements;
};
struct Clause {
  Span span;
  // Each alternative has one pattern for each subject.
  std::vector<std::vector<PatternId>> alternatives;
  ExprId guard;
  ExprId body;
};
struct Case {
  std::vector<ExprId> subjects;
  std::vector<Clause> clauses;
};
struct Panic {
  ExprId message;
};
struct Todo {
  ExprId message;
};
struct Echo {
  // None as a step of a pipeline.
  ExprId value;
  ExprId message;
};

enum class LetKind : uint8_t { Plain, Assert, Mutable };
struct Let {
  LetKind kind;
  PatternId pattern;
  AnnotationId annotation;
  ExprId value;
  ExprId message;
};
// `use patterns <- call`. The statements after it in its block are the callback's body.
struct Use {
  std::vector<Parameter> parameters;
  ExprId call;
};
struct Assert {
  ExprId condition;
  ExprId message;
};

// The forms that only `.xo` has.

// The target is a Variable or an Index, or a field or a tuple's element at any depth inside one.
struct Assign {
  ExprId target;
  ExprId value;
  // That of `+=` and its kin.
  std::optional<BinaryOperator> op;
  Span op_span;
};
struct IfBranch {
  ExprId condition;
  ExprId body;
};
// `if` and each `else if` is a branch.
struct If {
  std::vector<IfBranch> branches;
  ExprId otherwise;
};
// `while condition { }`, or `loop { }` when there is no condition.
struct Loop {
  ExprId condition;
  ExprId body;
};
// `for pattern in subject { }`, or `for pattern in subject..last { }`.
struct For {
  PatternId pattern;
  ExprId subject;
  ExprId last;
  ExprId body;
};
struct Break {};
struct Continue {};
struct Return {
  ExprId value;
};
struct Index {
  ExprId subject;
  ExprId index;
};
// `subject?`
struct Try {
  ExprId subject;
};
// `fn name(...) { }`, as a statement or in a Handler.
struct LocalFunction {
  PatternId name;
  ExprId lambda;
};
// `with module.Effect { functions }`
struct Handler {
  Span span;
  Name module;
  Name effect;
  std::vector<ExprId> functions;
};
struct Handle {
  ExprId body;
  std::vector<Handler> handlers;
};

struct Expr {
  Span span;
  std::variant<Invalid, IntLiteral, FloatLiteral, StringLiteral, Variable, FieldAccess, TupleIndex, Tuple, List,
               BitArray, Unary, Operators, Pipeline, Call, Hole, Capture, RecordUpdate, Lambda, Block, Case, Panic,
               Todo, Echo, Let, Use, Assert, Assign, If, Loop, For, Break, Continue, Return, Index, Try, LocalFunction,
               Handle>
      node;
};

// Declarations

struct External {
  Span span;
  Target target;
  std::string module;
  std::string name;
};

// The operations that the compiler generates for each type, unless the runtime supplies an `@instance`.
enum class Derivable : uint8_t { Equal, Hash, Order, View };

// The types that the runtime declares, and whose values the compiler makes or passes in a way of its own.
enum class BuiltIn : uint8_t { Buffer, Slots, Cell, External, Object };

struct Attributes {
  std::vector<External> externals;
  std::optional<Target> target;
  std::optional<std::string> deprecated;
  bool internal = false;
  // Set by the loader: the function has no body, and its foreign code gives back its argument.
  bool is_identity = false;

  // The rest are for the runtime only: two for a type, and the others for a function.
  std::optional<BuiltIn> built_in;
  // `@boxed`: its values are cells, however small.
  bool boxed = false;
  // `@primitive`: the function has no body, and is the primitive of its name.
  bool primitive = false;
  // `@blame_caller`: a failure in the function is reported at the place that called it.
  bool blame_caller = false;
  // `@inline` and `@never_inline` overrule the optimiser's estimate.
  bool always_inline = false;
  bool never_inline = false;
  // `@cold`: it is rarely called.
  bool cold = false;
  // `@sealed`: nothing unwinds or is suspended through it.
  bool sealed = false;
  // `@instance(equal)`, or `hash`, `order` or `view`, for the type of the first parameter.
  std::optional<Derivable> instance;
};

struct Declaration {
  // From `pub` or the keyword to the end of the head: a function's signature, or the name of a type or constant.
  Span span;
  Name name;
  bool is_public = false;
  Attributes attributes;
  std::string documentation;
};

struct ImportedName {
  bool is_type = false;
  Name name;
  Name alias;
};
struct Import {
  Span span;
  // The whole path, such as `gleam/list`.
  Name path;
  // The name under which the module is used: its alias, or else the path's last part. None for `as _name`.
  Name local_name;
  bool has_alias = false;
  std::vector<ImportedName> names;
  std::optional<Target> target;
};

// `module.Trait(type)`
struct Constraint {
  Span span;
  Name module;
  Name trait;
  AnnotationId type;
};

// The declaration that a function is part of.
enum class Owner : uint8_t { Module, Trait, Impl, Effect };

struct Function : Declaration {
  std::vector<Parameter> parameters;
  AnnotationId result;
  // A Block; Invalid after a syntax error in it; none for a function without a body.
  ExprId body;
  std::vector<Constraint> constraints;
  Owner owner = Owner::Module;
};
// These three list their functions by their places among the module's. Those come first, so `@target` cannot move them.
struct Trait : Declaration {
  Name parameter;
  std::vector<uint32_t> functions;
};
struct Impl {
  Constraint head;
  std::vector<Constraint> constraints;
  std::vector<uint32_t> functions;
};
struct Effect : Declaration {
  std::vector<uint32_t> functions;
};
struct Constant : Declaration {
  AnnotationId annotation;
  ExprId value;
};
struct Field {
  Span span;
  Name label;
  AnnotationId annotation;
};
struct Variant {
  Span span;
  Name name;
  std::vector<Field> fields;
  std::optional<std::string> deprecated;
  std::string documentation;
};
// An external type has no variants.
struct CustomType : Declaration {
  bool is_opaque = false;
  std::vector<Name> parameters;
  std::vector<Variant> variants;
};
struct TypeAlias : Declaration {
  std::vector<Name> parameters;
  AnnotationId annotation;
};

enum class Dialect : uint8_t { Gleam, Xo };

// For the runtime only. Each stands by itself at the top of a module.
struct ModuleAttributes {
  // `@pure`: a call has no effect, unless an argument has.
  bool pure = false;
  // `@traced`: stack traces show its functions. Those of other modules would be noise.
  bool traced = false;
  // `@scratch`: a computed constant may use its variables, which the program then finds as if it had not.
  bool scratch = false;
  // `@per_thread`: each scheduler has its own copy of its variables.
  bool per_thread = false;
  // `@preemptible`: a process may give way in its loops, though it is internal.
  bool preemptible = false;
  // `@direct_imports`: its externals take and give machine words, which are not converted.
  bool direct_imports = false;
  // `@support_imports`: its externals are functions of the JavaScript bindings.
  bool support_imports = false;
};

struct Module {
  FileId file;
  Dialect dialect = Dialect::Gleam;
  // Declarations may be missing, so what seems unknown or unused may not be.
  bool has_syntax_errors = false;
  ModuleAttributes attributes;

  std::vector<Import> imports;
  std::vector<CustomType> types;
  std::vector<TypeAlias> aliases;
  std::vector<Constant> constants;
  std::vector<Function> functions;
  std::vector<Trait> traits;
  std::vector<Impl> impls;
  std::vector<Effect> effects;
  // The top-level statements of an `.xo` module.
  std::vector<ExprId> statements;

  Table<ExprId, Expr> exprs;
  Table<PatternId, Pattern> patterns;
  Table<AnnotationId, Annotation> annotations;
  Table<SegmentId, Segment> segments;
};

}  // namespace xo::ast
