#include "check/print/print.hpp"

#include <map>

#include "base/text.hpp"
#include "check/print/declaration_printer.hpp"
#include "check/print/type_printer.hpp"
#include "syntax/print.hpp"

namespace xo::check {
namespace {

constexpr size_t listed_type_limit = 10'000;

}  // namespace

std::string print_interface(const Context& context, const project::Project& project, const Program& program,
                            ModuleId module) {
  const ast::Module& syntax = project.modules[module].syntax;
  DeclarationPrinter printer(context, project, program, module, listed_type_limit);
  // By position in the source.
  std::map<uint32_t, std::string> entries;
  const auto add_public = [&](const auto& declarations, std::string (DeclarationPrinter::*print)(size_t)) {
    for (size_t index = 0; index < declarations.size(); ++index) {
      if (declarations[index].is_public) entries[declarations[index].span.begin] = "pub " + (printer.*print)(index);
    }
  };
  add_public(syntax.types, &DeclarationPrinter::custom_type);
  add_public(syntax.aliases, &DeclarationPrinter::alias);
  add_public(syntax.constants, &DeclarationPrinter::constant);
  add_public(syntax.functions, &DeclarationPrinter::function);
  for (const ast::Function& function : syntax.functions) {
    // It is shown with its trait or effect.
    if (function.owner != ast::Owner::Module) entries.erase(function.span.begin);
  }
  add_public(syntax.traits, &DeclarationPrinter::trait);
  add_public(syntax.effects, &DeclarationPrinter::effect);
  for (const Impl& impl : program.impls) {
    if (impl.module == module) entries[impl.span.begin] = printer.impl(impl);
  }
  return join(entries, "\n", [](const auto& entry) { return entry.second + '\n'; });
}

std::string print_typed(const Context& context, const project::Project& project, const Program& program,
                        ModuleId module) {
  const ast::Module& syntax = project.modules[module].syntax;
  const TypedModule& typed = program.modules[module];
  // Each function names its variables afresh.
  std::map<ast::ExprId, TypeId> signatures;
  for (size_t index = 0; index < syntax.functions.size(); ++index) {
    signatures[syntax.functions[index].body] = program.functions[typed.functions[index]].type;
  }
  TypePrinter names(context, project, program, module, listed_type_limit);
  return syntax::print_ast(context, syntax, [&](ast::ExprId expr) {
    if (const auto body = signatures.find(expr); body != signatures.end()) {
      names.forget_names();
      names.print(body->second);
    }
    return typed.expr_types[expr] ? names.print(typed.expr_types[expr]) : std::string();
  });
}

}  // namespace xo::check
