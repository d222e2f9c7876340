// A checked program, and one place in one of its modules.
#pragma once

#include <cstdint>
#include <memory>

#include "check/checker.hpp"
#include "query/query.hpp"

namespace xo::query {

using project::ModuleId;

// A position past the end of its line or of the file stands for that end.
uint32_t offset_of(const SourceFile& source, Position position);

// A cursor at either end of a span touches it.
inline bool touches(Span span, uint32_t offset) {
  return span.begin <= offset && offset <= span.end;
}

// The head of each `impl`, and each part of each `where`.
std::vector<ast::Constraint> constraints_in(const ast::Module& syntax);

struct Analysis {
  // Null if the file or its project cannot be read, or if imports form a cycle.
  static std::unique_ptr<Analysis> of(const Request& request);

  const ast::Module& syntax() const { return project.modules[module].syntax; }
  const check::TypedModule& typed() const { return program.modules[module]; }
  const check::Environment& environment() const { return checker.environment(); }
  const check::Namespace& names() const { return environment().namespaces[module]; }
  std::string_view text(Symbol symbol) const { return context.symbols[symbol]; }
  // The module that this one has imported under a name, or none.
  ModuleId imported_as(Symbol name) const;
  Range range(Location location) const;

  Context context;
  project::Project project;
  check::Checker checker{context, project};
  const check::Program& program = checker.program;
  ModuleId module;
  uint32_t offset = 0;
};

}  // namespace xo::query
