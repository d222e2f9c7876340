// The part of generic Core that a program reaches, by module, with what JavaScript must know of each function.
//
// A value carries its own type, but for a trait's, and a whole Float's. So a function that needs a trait, or shows a
// value, takes a description of each such type after its own parameters. See runtime/emit/js/traits.js.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/lower/program_lowering.hpp"
#include "ffi/faults.hpp"
#include "source-backend/names.hpp"
#include "source-backend/statements/statements.hpp"
#include "source-backend/statements/tail_calls.hpp"
#include "source-backend/writer.hpp"

namespace xo::source::js {

using project::ModuleId;

// The directory of the files of runtime/emit/js. No package has a hyphen in its name.
inline constexpr std::string_view runtime_folder = "xo-runtime/";

// A row of runtime/emit/js/replacements.txt.
struct Replacement {
  std::string file;
  std::string name;
  std::string given_module;
  bool takes_type = false;
};

// What a function must be told of a type.
enum class Need : uint8_t { Floats, Everything };

struct Item {
  // None for what the compiler made, which goes in the entry's file.
  ModuleId module;
  const Replacement* replacement = nullptr;
  // The name in its file, and whether another file uses it.
  std::string name;
  bool is_exported = false;
  bool is_public = false;
  std::map<TypeId, Need> needs;
  // Each with the type that it is used at, and the offset of the use.
  struct Use {
    FunctionId function;
    TypeId signature;
    uint32_t offset = core::no_offset;
  };
  std::vector<Use> uses;
  std::set<core::GlobalId> globals;
  // Whether JavaScript cannot do what the function itself does; or what it leads to.
  bool is_refused = false;
  bool is_impossible = false;
};

struct Implementation {
  FunctionId method;
  FunctionId function;
  std::string type_name;
};

class ScriptProgram {
 public:
  // It reports what JavaScript cannot do.
  explicit ScriptProgram(core::ProgramLowering& lowering);

  // The implementation of a trait's method, if the type says which. Otherwise the function itself.
  FunctionId resolve(FunctionId function, TypeId signature);
  TypeId signature_at(const core::Function& function, const Node& use);
  // What the parameters of the function's types stand for.
  core::Substitution arguments_of(FunctionId function, TypeId signature);
  // As statements, with what the replacements settle left out.
  Routine shaped(FunctionId id, Shaping shaping);
  const Replacement* replacement_of(const std::string& name) const;
  const project::ScriptLink& link_of(const core::Function& external) const;

  ModuleId module_of(const core::Definition& definition) { return module_named(definition.module); }
  ModuleId module_named(std::string_view name);
  std::string_view name_of(ModuleId module) const { return lowering.context.symbols[project.modules[module].name]; }
  std::string type_name(TypeId type) const;
  // Whether a value of the type is the value of its one field.
  bool is_transparent(TypeId type) const;

  core::ProgramLowering& lowering;
  const project::Project& project;
  core::Program& core;
  std::map<FunctionId, Item> items;
  std::vector<Implementation> implementations;
  std::set<project::ScriptId> scripts;
  // Those that FFI files import, and those of the user's.
  std::set<ModuleId> wanted_modules;
  ffi::Linking linking;
  TailCycles cycles;
  bool shows_values = false;
  // Whether it is a command with no JavaScript of its own. It then keeps the other engines' rules for a `Dynamic`.
  bool is_sealed = false;
  // The numbers of parameters of the functions that may be compared. Such a closure says what it is made of.
  std::set<size_t> compared_arities;

 private:
  class Reacher;

  std::map<std::string, Replacement> replacements_;
  bool explains_failures_ = false;
};

void find_needs(ScriptProgram& program);
std::set<size_t> find_compared_arities(ScriptProgram& program);

// One file of the output, and what it imports.
class ModuleFile {
 public:
  struct Shared;

  ModuleFile(Shared& shared, ModuleId module, std::string place);

  // Each of these gives an expression, and notes the import that it needs.
  std::string helper(std::string_view file, std::string_view name, std::string_view alias = "");
  std::string from_prelude(std::string_view name);
  std::string function(FunctionId id);
  std::string namespace_of(ModuleId other);
  std::string constructor(TypeId type, uint32_t variant);
  std::string only_value(TypeId type, uint32_t variant);
  // `known` has the names of the descriptions that are in scope. It is `undefined` if there is nothing to tell.
  std::string describe(TypeId type, Need need, const std::map<TypeId, std::string>& known) const;

  std::string imports() const;
  std::string url_of(const std::string& other) const;

  ScriptProgram& program;
  Shared& shared;
  const ModuleId module;
  const std::string place;
  Names names;
  std::map<core::GlobalId, std::string> globals;

 private:
  std::string import_whole(const std::string& from, std::string_view wanted);

  std::map<std::string, std::string> namespaces_;
  std::map<std::string, std::map<std::string, std::string>> named_imports_;
};

struct ModuleFile::Shared {
  ScriptProgram& program;
  std::function<std::string(ModuleId)> place_of;
  std::function<std::string(project::ScriptId)> place_of_script;
  // The modules that some file imports, and the files of the runtime.
  std::set<ModuleId> modules;
  std::set<std::string> runtime_files;
};

// What follows a record to give one of its fields. A sealed program has `.$0` for `[0]`, because engines keep a
// numbered property in a second object. Its public classes have a getter for the number.
std::string field_access(const ScriptProgram& program, const core::Variant& variant, size_t field);

// Empty if JavaScript does not have the primitive.
std::string_view pattern_of(const core::Program& core, const Routine& routine, const Node& primitive);

// The arguments of the runtime's `explain`: what the official target's error would have.
std::string official_details(const core::Explanation& explanation, const std::vector<std::string>& values);

void write_function(ModuleFile& file, FunctionId id, Writer& out);

void name_items(ModuleFile& file);
// What follows the imports.
std::string write_module(ModuleFile& file);

// The text of a module's `.d.mts`. It adds the modules whose own it imports.
std::string write_declarations(ModuleFile::Shared& shared, ModuleId module, std::set<ModuleId>& imported);
std::string declare_exports(ModuleFile::Shared& shared, const std::string& place, std::span<const core::Export> exports,
                            std::set<ModuleId>& imported);

}  // namespace xo::source::js
