// Parses a text, for the tests of the syntax stage.
#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"
#include "syntax/parser.hpp"
#include "syntax/print.hpp"

namespace xo::testing {

inline constexpr syntax::ParseOptions as_gleam{ast::Dialect::Gleam};
inline constexpr syntax::ParseOptions as_xo{ast::Dialect::Xo};
inline constexpr syntax::ParseOptions as_runtime{ast::Dialect::Xo, true};

struct Parsed {
  explicit Parsed(std::string text, syntax::ParseOptions options = as_gleam)
      : file(context.sources.add("test", std::move(text))), module(syntax::parse(context, file, options)) {}

  // Each diagnostic's code and the text that it marks, such as "name-case myName; syntax-error }".
  std::string findings() const {
    return join(context.diagnostics.all(), "; ", [this](const Diagnostic& diagnostic) {
      return concat(name_of(diagnostic.code), ' ', context.sources[file].slice(diagnostic.location.span));
    });
  }
  const Diagnostic& first() const { return context.diagnostics.all().at(0); }
  std::string outline() const { return syntax::print_ast(context, module); }

  Context context;
  FileId file;
  ast::Module module;
};

inline std::string in_function(std::string_view body) {
  return concat("fn f() {\n  ", body, "\n}\n");
}

inline std::string repeat(std::string_view text, size_t count) {
  std::string out;
  for (size_t index = 0; index < count; ++index) out += text;
  return out;
}

}  // namespace xo::testing
