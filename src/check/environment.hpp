// What the modules checked so far declare, beyond what later stages need from the Program.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "check/program.hpp"
#include "check/symbol_map.hpp"

namespace xo::check {

// A declaration or an import of one module, for finding the unused ones.
using EntityId = Id<struct EntityTag>;

// What is common to the names at the top level of a module.
struct Declared {
  // Empty for a name that the prelude provides.
  Span span;
  EntityId entity;
  bool is_public = false;
  bool is_imported = false;
  // The message of `@deprecated`, in the syntax tree.
  const std::string* deprecation = nullptr;
};

struct DeclaredValue : Declared {
  // Empty if the name's import was reported.
  Reference reference;
};

// A custom type, an alias, a trait or an effect.
struct DeclaredType : Declared {
  std::vector<TypeId> parameters;
  // Error until the declaration is resolved, and if that fails.
  TypeId type = Types::error;
  // A declaration may take the name of such a type even if it is imported.
  bool is_from_prelude = false;
  TraitId trait;
  EffectId effect;
};

// The names at the top level of a module. Others can use those that are public and not imported.
struct Namespace {
  Symbol module_name;
  SymbolMap<DeclaredValue> values;
  SymbolMap<DeclaredType> types;
  // After a syntax error, a name that is missing here may still have been declared.
  bool is_incomplete = false;
};

// The declarations of the standard library that a form of the language or a warning is about.
enum class Known : uint8_t { No, Option, Array, Bytes, ListLength };

struct VariantDetails {
  // A function type if the variant has fields.
  TypeId constructor_type;
  std::vector<Symbol> labels;

  bool has_labels() const {
    return std::ranges::any_of(labels, [](Symbol label) { return static_cast<bool>(label); });
  }
};

struct DefinitionDetails {
  // The type applied to its own parameters.
  TypeId type;
  bool is_public = true;
  bool is_opaque = false;
  Known known = Known::No;
  std::vector<VariantDetails> variants;
  // The labelled fields that every variant has at one position and with one type.
  SymbolMap<uint32_t> shared_fields;
};

struct FunctionDetails {
  std::vector<Symbol> labels;
  // The variables that its annotations name.
  std::vector<TypeId> type_variables;
  // Set while its recursive group is being inferred.
  bool is_in_progress = false;
  // Set if a call is known to have no effect, beyond that of any function passed to it.
  bool is_pure = false;
  Known known = Known::No;
};

struct ConstantDetails {
  // Known only to record updates in other constants.
  std::optional<uint32_t> variant;
};

struct GlobalDetails {
  Span span;
  // A later top-level `let` of the same name, which makes it ambiguous for functions.
  std::optional<Span> rebinding;
};

// A trait, and a type without its arguments.
using ImplKey = std::tuple<TraitId, TypeKind, DefinitionId, size_t>;

struct Environment {
  // Starts with the prelude.
  Environment(Context& context, const project::Project& project, Program& program);

  // Adds a type without its variants.
  DefinitionId define_type(Symbol name, ModuleId module, std::vector<TypeId> parameters);
  Constructor define_variant(DefinitionId definition, Variant variant);
  // Drops all that these modules declare, from here and from the Program.
  void forget_modules_from(ModuleId first);

  TypeId simple_type(DefinitionId definition) const { return definitions[definition].type; }
  const VariantDetails& details(Constructor constructor) const {
    return definitions[constructor.definition].variants[constructor.variant];
  }
  bool is(TypeId type, Known known) const;
  ImplKey key_of(Constraint constraint) const;
  const ast::Function& syntax_of(FunctionId function) const;
  // The type of a field, in a value of the given type.
  TypeId field_type(TypeId record, const Field& field) const;
  // The type with its representation in place of each external type that a polyfill replaces.
  TypeId revealed(TypeId type) const;

  Context& context;
  const project::Project& project;
  Program& program;

  Namespace prelude;
  // What only `.xo` modules have besides: the sized types, and the conversions.
  Namespace numbers;
  // The same for the runtime, with the machine's own types.
  Namespace runtime_numbers;
  // What an entry of the REPL sees: the prelude, and what the accepted entries declared and imported.
  Namespace session;
  // None for the prelude.
  SymbolMap<ModuleId> session_imports;
  // The latest entry, until it is accepted.
  ModuleId open_entry;
  Table<ModuleId, Namespace> namespaces;
  // Parallel to the tables of the Program.
  Table<DefinitionId, DefinitionDetails> definitions;
  Table<FunctionId, FunctionDetails> functions;
  Table<ConstantId, ConstantDetails> constants;
  Table<GlobalId, GlobalDetails> globals;
  std::map<ImplKey, ImplId> impls;
};

}  // namespace xo::check
