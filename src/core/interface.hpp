// What a program offers its host and asks of it. Bindings and headers are written from this; docs/abi.md gives
// the ABI that it describes.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.hpp"
#include "base/number_formats.hpp"
#include "base/source.hpp"

namespace xo::project {
struct ScriptLink;
struct Scripts;
struct ScriptTag;
}  // namespace xo::project

namespace xo::core {

// How much of a value is shown.
enum class Style : uint8_t {
  // To exports and to `wasm` and `c` imports: an opaque type stays inside the module.
  Natural,
  // To `javascript` imports, which see the constructors of any type that Gleam source defines.
  Official,
  // To a snapshot, which can hold nothing that stays behind.
  Snapshot,
};

enum class Form : uint8_t {
  Nil,
  Int,
  Float,
  Sized,
  Bool,
  Codepoint,
  // A custom type without fields.
  Enumeration,
  String,
  BitArray,
  // An Array of numbers, or Bytes. Its part is the element.
  Numbers,
  // Its part is the element.
  List,
  // A tuple, or a custom type with fields.
  Record,
  // A type of the standard library that crosses as its part does, such as a Dict as a list of pairs.
  Converted,
  // The host gets a handle on a value of the module's.
  Opaque,
  // The module gets a handle on a value of the host's.
  External,
  // Either of those. Its parts are the parameters and then the result.
  Function,
  Unsupported,
};

// How a parameter or a result is passed.
enum class Passing : uint8_t {
  Nothing,
  // As itself.
  Number,
  // As 32 bits.
  Word,
  // By address and size.
  Bytes,
  // Written out as bytes, which are passed by address and size.
  Message,
};

using HostTypeId = Id<struct HostTypeTag>;

struct HostVariant {
  std::string name;
  // Empty for a field that has none.
  std::vector<std::string> labels;
  std::vector<HostTypeId> fields;
};

struct HostType {
  Form form = Form::Unsupported;
  Passing passing = Passing::Nothing;
  Style style = Style::Natural;
  // In Gleam's syntax.
  std::string text;
  // Where a named type is defined. The prelude's module is `gleam`.
  std::string module;
  std::string name;
  // Of a number, or of the elements of Numbers.
  const NumberFormat* format = nullptr;
  std::vector<HostTypeId> parts;
  std::vector<HostVariant> variants;
  // Whether its values can nest to any depth.
  bool is_deep = false;
  // For a function: the export that calls one of the module's, and the import from `support_module` that calls one of
  // the host's. Each is empty if no function crosses that way.
  std::string caller_export;
  std::string caller_import;
  // In the official style, the import that gives the JavaScript function for one of the module's.
  std::string wrapper_import;

  bool is(std::string_view in_module, std::string_view called) const { return module == in_module && name == called; }
  // Whether it is shared by reference. Only a snapshot preserves that.
  bool is_mutable() const { return is("xo/array", "Array") || is("xo/bytes", "Bytes"); }
};

struct HostFunction {
  std::string name;
  std::vector<std::string> parameter_names;
  std::vector<HostTypeId> parameters;
  HostTypeId result;
};

struct HostExport : HostFunction {
  enum class Kind : uint8_t { Function, Global, Constant };
  // A constant that cannot be a global is a function without parameters.
  Kind kind = Kind::Function;
  std::string documentation;
  // For one that gives a promise: the type of its value. Its last two parameters are then the functions that settle it.
  HostTypeId promised;
};

// What a module exports to FFI files.
struct ScriptExport : HostExport {
  // Why it does not after all, as a sentence.
  std::string refusal;
  // Whether it uses a variable that a top-level statement sets.
  bool needs_start = false;
};

struct HostImport : HostFunction {
  std::string module;
  // The name in the compiled module. For bindings, it tells apart the types that one name is imported at.
  std::string link_name;
  Style style = Style::Natural;
  // Whether it is an `@external(c, ...)`, whose module is a library.
  bool is_c = false;
  // Whether the runtime imports it from the bindings.
  bool is_support = false;
  Location location;
  // The module as it is written there.
  std::string specifier;
  // For a `javascript` external.
  const project::ScriptLink* link = nullptr;
};

// The state that a game keeps between calls of its hooks.
struct GameState {
  std::string text;
  // Of the type's structure. Empty if there are no snapshots.
  std::string fingerprint;
  // The part of the type that a snapshot cannot hold, if there is one.
  std::string obstacle;
};

// A custom type of any module. Its variants have labels, but no fields.
struct DeclaredType {
  std::string name;
  std::vector<HostVariant> variants;
};

struct ComponentPlan;

struct Interface {
  Table<HostTypeId, HostType> types;
  std::vector<HostExport> exports;
  // Optimisation may remove some of these.
  std::vector<HostImport> imports;
  std::optional<GameState> game;
  // For a component, in place of the exports and imports.
  std::shared_ptr<const ComponentPlan> component;

  // The rest are for a program with `javascript` imports. The maps are by module.
  std::shared_ptr<const project::Scripts> scripts;
  std::set<Id<project::ScriptTag>> reached_scripts;
  std::map<std::string, std::map<std::string, ScriptExport>> script_exports;
  std::map<std::string, std::vector<DeclaredType>> declared_types;
  // Those whose records can be passed to a script inside a Dynamic.
  std::set<std::string> dynamic_modules;
};

// The names of the ABI's own functions, which no Gleam function can have.
inline constexpr std::string_view support_module = "xo";
inline constexpr std::string_view reserve_export = "xoReserve", release_export = "xoRelease",
                                  snapshot_export = "xoSnapshot", restore_export = "xoRestore", run_export = "xoRun",
                                  initialize_export = "_initialize";
// Takes the place of `_initialize` where FFI files import from the module, and so must be loaded first.
inline constexpr std::string_view late_initialize_export = "xoInitialize";

}  // namespace xo::core
