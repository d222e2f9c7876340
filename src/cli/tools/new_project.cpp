// `new`: a project from one of templates/.
#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "cli/tools/bundled_files.hpp"
#include "cli/tools/tools.hpp"
#include "format/format.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "syntax/lexer.hpp"

namespace xo::cli {
namespace {

namespace fs = std::filesystem;

std::string with_name(std::string text, const std::string& name) {
  constexpr std::string_view placeholder = "project_name";
  for (size_t at = text.find(placeholder); at != std::string::npos; at = text.find(placeholder, at + name.size()))
    text.replace(at, placeholder.size(), name);
  return text;
}

// Empty if there is none.
std::string fault_of_name(const std::string& name) {
  if (!project::is_module_part(name)) return "it must start with a letter, and have only `a` to `z`, digits and `_`";
  if (syntax::tokenize(SourceFile("", name), ast::Dialect::Gleam).front().kind != syntax::TokenKind::Name)
    return "it is a reserved word";
  const bool is_taken =
      name == "gleam" || name.starts_with("gleam_") || name == "xo" || project::has_runtime_module(name);
  return is_taken ? "it belongs to Gleam or to xo" : "";
}

// The name may change the order of imports, and where lines break.
std::string filled_in(const std::string& path, const std::string& text, const std::string& name,
                      format::Release release) {
  const std::string named = with_name(text, name);
  const std::optional<ast::Dialect> dialect = project::dialect_of(path);
  Context context;
  return dialect ? format::format(context, context.sources.add(path, named), *dialect, release).value_or(named) : named;
}

}  // namespace

void make_project(Session& session) {
  const Arguments& arguments = session.arguments();
  const fs::path directory = arguments.paths.front();
  std::error_code ignored;
  const std::string name =
      arguments.project_name.empty()
          ? (fs::absolute(directory, ignored) / "").lexically_normal().parent_path().filename().string()
          : arguments.project_name;
  if (const std::string fault = fault_of_name(name); !fault.empty()) {
    session.report(Code::Usage, concat('`', name, "` cannot be the name of a project: ", fault)).hint =
        "choose another with `--name`";
    return;
  }
  auto files = bundled_files_in(concat("templates/", arguments.template_name, '/'));
  files.emplace_back(".gitignore", concat("/build\n/", name, "\n/", name, ".wasm\n"));
  for (auto& [path, text] : files) {
    text = filled_in(path, text, name, release_to_follow(arguments));
    path = directory / with_name(path, name);
    if (!fs::exists(fs::symlink_status(path, ignored))) continue;
    session.report(Code::UnwritableOutput, concat('`', path, "` exists already")).hint =
        "choose another directory; nothing was written";
    return;
  }
  for (const auto& [path, text] : files) {
    if (!session.write_file(path, text)) return;
  }
  session.write_output(concat("Made the ", arguments.template_name, " `", name, "`. ",
                              (directory / "README.md").string(), " says how to test and build it.\n"));
}

}  // namespace xo::cli
