// Finds what a JavaScript or TypeScript file imports and exports.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "project/script_tokens.hpp"

namespace xo::project {

struct ScriptName {
  std::string text;
  Span span;
  // False for a member of a namespace that the code may only be testing for.
  bool is_required = true;
};

struct ScriptImport {
  enum class Kind : uint8_t {
    Static,
    // `import("...")`
    Dynamic,
    // A `require("...")` that is not inside any brackets.
    Required,
    // Any other, and `new URL("...", import.meta.url)`, which need not name a file that exists.
    Possible,
    // An `import()` of which only the start of the specifier is known, if that.
    Computed,
  };
  Kind kind = Kind::Static;
  std::string specifier;
  // With its quotes.
  Span span;
  std::vector<ScriptName> names;
  // Whether it may use any export, besides those names.
  bool takes_all = false;
  // `export * from "..."`
  bool passes_all = false;
};

struct ScriptOutline {
  std::vector<ScriptImport> imports;
  // There may be more names here than it exports, but never fewer.
  std::set<std::string, std::less<>> exports;
  // Whether it has syntax that only an ES module can have, or else uses what only CommonJS has.
  bool is_module = false;
  bool is_commonjs = false;
  std::optional<ScriptFault> fault;
};

ScriptOutline outline_script(std::string_view code);

}  // namespace xo::project
