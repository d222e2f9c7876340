// Checks programs that are held in memory.
#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "check/print/print.hpp"
#include "check/program.hpp"

namespace xo::test {

struct MemoryFiles : FileSystem {
  std::expected<std::string, ReadError> read(const std::string& path) const override {
    const auto found = texts.find(path);
    if (found == texts.end()) return std::unexpected(ReadError{.missing = true, .reason = "No such file"});
    return found->second;
  }

  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override {
    std::set<std::string> names;
    for (const auto& [path, text] : texts) {
      if (!path.starts_with(directory)) continue;
      const size_t slash = path.find('/', directory.size());
      names.insert(path.substr(0, slash == std::string::npos ? slash : slash + 1).substr(directory.size()));
    }
    return std::vector(names.begin(), names.end());
  }

  std::map<std::string, std::string> texts;
};

class Checked {
 public:
  // The entry is the first file. Each is a path and a text.
  explicit Checked(const std::vector<std::pair<std::string, std::string>>& files) {
    MemoryFiles memory;
    for (const auto& [path, text] : files) memory.texts["src/" + path] = text;
    project = project::load(context, memory, {.entry_path = "src/" + files.front().first}).value();
    program = check::check(context, project);
  }
  explicit Checked(const std::string& text, const std::string& path = "main.gleam")
      : Checked({std::pair(path, text)}) {}

  // `code@line` for each, with spaces between them.
  std::string findings(Severity severity) const {
    std::string out;
    for (const Diagnostic& each : context.diagnostics.all()) {
      if (severity_of(each.code) != severity) continue;
      append(out, out.empty() ? "" : " ", name_of(each.code), '@',
             context.sources[each.location.file].line_of(each.location.span.begin));
    }
    return out;
  }
  std::string errors() const { return findings(Severity::Error); }
  std::string warnings() const { return findings(Severity::Warning); }

  Diagnostic first_error() const {
    for (const Diagnostic& each : context.diagnostics.all()) {
      if (severity_of(each.code) == Severity::Error) return each;
    }
    throw std::logic_error("the program has no error");
  }

  // The errors instead, if there are any.
  std::string interface() const {
    return context.diagnostics.has_errors() ? errors()
                                            : check::print_interface(context, project, program, project.entry);
  }

  const ast::Module& syntax() const { return project.modules[project.entry].syntax; }
  const check::TypedModule& typed() const { return program.modules[project.entry]; }

  Context context;
  project::Project project;
  check::Program program;
};

// The texts that `line` gives for the numbers below `count`.
std::string repeat(int count, const auto& line) {
  std::string out;
  for (int number = 0; number < count; ++number) out += line(number);
  return out;
}

}  // namespace xo::test
