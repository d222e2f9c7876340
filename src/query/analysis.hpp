// A checked program, and one place in one of its modules.
#pragma once

#include <cstdint>
#include <optional>

#include "check/environment.hpp"
#include "query/query.hpp"

namespace xo::query {

using project::ModuleId;

// A position past the end of its line or of the file stands for that end.
uint32_t offset_of(const SourceFile& source, Position position);
Range range_in(const SourceFile& source, Span span);

// A cursor at either end of a span touches it.
inline bool touches(Span span, uint32_t offset) {
  return span.begin <= offset && offset <= span.end;
}

// The name, or the part of one, that the offset touches. It may be empty.
Span word_at(std::string_view text, uint32_t offset);

// The head of each `impl`, and each part of each `where`.
std::vector<ast::Constraint> constraints_in(const ast::Module& syntax);

struct Analysis {
  Analysis(const check::Environment& environment, ModuleId module)
      : context(environment.context),
        project(environment.project),
        program(environment.program),
        module(module),
        environment_(environment) {}

  // None if the file cannot be read, or is no module. It lasts until the project is next asked.
  static std::optional<Analysis> of(const Request& request);

  const ast::Module& syntax() const { return project.modules[module].syntax; }
  const SourceFile& source() const { return source_of(module); }
  const SourceFile& source_of(ModuleId other) const { return context.sources[project.modules[other].syntax.file]; }
  const check::TypedModule& typed() const { return program.modules[module]; }
  const check::Environment& environment() const { return environment_; }
  const check::Namespace& names() const { return environment_.namespaces[module]; }
  std::string_view text(Symbol symbol) const { return context.symbols[symbol]; }
  // The module that this one has imported under a name, or none.
  ModuleId imported_as(Symbol name) const;

  const Context& context;
  const project::Project& project;
  const check::Program& program;
  ModuleId module;
  uint32_t offset = 0;

 private:
  const check::Environment& environment_;
};

}  // namespace xo::query
