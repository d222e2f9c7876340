#include "check/misfits.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "base/text.hpp"

namespace xo::check {
namespace {

// Removes the parts for whose first offset `is_unwanted` holds.
void remove_parts(project::Module& module, const std::function<bool(uint32_t)>& is_unwanted) {
  ast::Module& syntax = module.syntax;
  for (size_t index = syntax.imports.size(); index-- > 0;) {
    ast::Import& import = syntax.imports[index];
    std::erase_if(import.names, [&](const ast::ImportedName& each) { return is_unwanted(each.name.span.begin); });
    if (!is_unwanted(import.span.begin)) continue;
    syntax.imports.erase(syntax.imports.begin() + static_cast<ptrdiff_t>(index));
    module.imports.erase(module.imports.begin() + static_cast<ptrdiff_t>(index));
  }
  const auto is_unwanted_declaration = [&](const ast::Declaration& each) { return is_unwanted(each.span.begin); };
  std::erase_if(syntax.types, is_unwanted_declaration);
  std::erase_if(syntax.aliases, is_unwanted_declaration);
  std::erase_if(syntax.constants, is_unwanted_declaration);
  std::erase_if(syntax.functions, is_unwanted_declaration);
  std::erase_if(syntax.statements, [&](ast::ExprId each) { return is_unwanted(syntax.exprs[each].span.begin); });
}

}  // namespace

bool remove_misfits(project::Project& project, std::span<const Diagnostic> errors) {
  const size_t known = project.misfits.size();
  for (project::Module& module : project.modules) {
    if (!module.subject || module.origin != project::Origin::Runtime) continue;
    std::set<uint32_t> starts;
    remove_parts(module, [&](uint32_t start) { return !starts.insert(start).second; });
    std::set<uint32_t> faulty;
    for (const Diagnostic& error : errors) {
      const auto next = starts.upper_bound(error.location.span.begin);
      if (error.location.file != module.syntax.file || next == starts.begin()) continue;
      if (!faulty.insert(*std::prev(next)).second) continue;
      Diagnostic& misfit = project.misfits.emplace_back(error);
      misfit.code = Code::UnusedPolyfill;
      misfit.message = concat("this part of a bundled polyfill does not fit the package: ", error.message);
    }
    remove_parts(module, [&](uint32_t start) { return faulty.contains(start); });
  }
  return project.misfits.size() > known;
}

}  // namespace xo::check
