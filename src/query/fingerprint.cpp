#include "query/fingerprint.hpp"

#include "base/text.hpp"
#include "check/print/print.hpp"
#include "query/entity.hpp"

namespace xo::query {
namespace {

void add_notes(std::string& out, const ast::Declaration& declaration) {
  if (!declaration.is_public) return;
  append(out, declaration.documentation, '\0', declaration.attributes.deprecated.value_or("-"), '\0');
}

// What a signature does not show.
void add_function(std::string& out, const Analysis& analysis, check::FunctionId id) {
  const check::Function& function = analysis.program.functions[id];
  const check::Types& types = analysis.program.types;
  const std::span<const check::TypeId> signature = types.arguments(types.resolve(function.type));
  if (!signature.empty()) append(out, types.variant(signature.back()).value_or(UINT32_MAX), ' ');
  append(out, analysis.environment().functions[id].is_pure ? "pure" : "",
         analysis.environment().syntax_of(id).body ? "{}" : "");
  for (const check::Need& need : function.needs) append(out, ' ', describe(analysis, need.operation).signature);
}

}  // namespace

std::string fingerprint_of(const Analysis& analysis) {
  const ast::Module& syntax = analysis.syntax();
  std::string out = check::print_interface(analysis.context, analysis.project, analysis.program, analysis.module);
  append(out, describe(analysis, analysis.module).documentation, syntax.has_syntax_errors ? "!" : "");
  // They decide what the names of types mean, and whether there is a cycle.
  for (const ast::Import& import : syntax.imports) append(out, analysis.source().slice(import.span), '\n');
  for (size_t index = 0; index < syntax.functions.size(); ++index) {
    add_notes(out, syntax.functions[index]);
    if (syntax.functions[index].is_public) add_function(out, analysis, analysis.typed().functions[index]);
  }
  for (const ast::CustomType& type : syntax.types) {
    add_notes(out, type);
    for (const ast::Variant& variant : type.variants)
      append(out, variant.documentation, '\0', variant.deprecated.value_or("-"), '\0');
  }
  for (const ast::TypeAlias& alias : syntax.aliases) add_notes(out, alias);
  for (const ast::Trait& trait : syntax.traits) add_notes(out, trait);
  for (const ast::Effect& effect : syntax.effects) add_notes(out, effect);
  for (size_t index = 0; index < syntax.constants.size(); ++index) {
    add_notes(out, syntax.constants[index]);
    if (syntax.constants[index].is_public)
      append(out, analysis.environment().constants[analysis.typed().constants[index]].variant.value_or(UINT32_MAX));
  }
  return out;
}

}  // namespace xo::query
