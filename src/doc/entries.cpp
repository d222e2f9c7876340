// A declaration is shown as it was written, aliases and all, unless it leaves a type to be inferred.
#include "doc/entries.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "check/print/declaration_printer.hpp"
#include "format/format.hpp"
#include "query/entity.hpp"
#include "syntax/lexer.hpp"

namespace xo::doc {
namespace {

using Section = Entry::Section;

constexpr size_t longest_documented_type = 2000;

std::string formatted(const std::string& source) {
  Context context;
  const std::string text =
      format::format(context, context.sources.add("", source), ast::Dialect::Xo, format::Release::Newest)
          .value_or(source);
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

class EntryFinder {
 public:
  explicit EntryFinder(const query::Analysis& analysis)
      : analysis_(analysis),
        syntax_(analysis.syntax()),
        printer_(analysis.context, analysis.project, analysis.program, analysis.module, longest_documented_type) {}

  std::vector<Entry> run() {
    for (const ast::CustomType& type : syntax_.types) add_type(type);
    for (const ast::TypeAlias& alias : syntax_.aliases) add_alias(alias);
    for (const ast::Trait& trait : syntax_.traits)
      add_group(Section::Traits, trait, concat("pub trait ", head(trait, {trait.parameter})), trait.functions);
    for (const ast::Effect& effect : syntax_.effects)
      add_group(Section::Effects, effect, concat("pub effect ", head(effect, {})), effect.functions);
    for (size_t index = 0; index < syntax_.constants.size(); ++index)
      add(Section::Constants, syntax_.constants[index], "pub " + printer_.constant(index));
    for (size_t index = 0; index < syntax_.functions.size(); ++index) {
      if (syntax_.functions[index].owner == ast::Owner::Module)
        add(Section::Functions, syntax_.functions[index], signature(index));
    }
    return std::move(entries_);
  }

 private:
  // Null if it is not shown.
  Entry* add(Section section, const ast::Declaration& declaration, const std::string& source) {
    if (!declaration.is_public || declaration.attributes.internal) return nullptr;
    return &entries_.emplace_back(section, std::string(analysis_.text(declaration.name.symbol)), formatted(source),
                                  query::comment_text(declaration.documentation), declaration.attributes.deprecated);
  }

  // Without comments.
  std::string code(Span span) const {
    const SourceFile part("", std::string(analysis_.source().slice(span)));
    std::string out;
    uint32_t end = 0;
    for (const syntax::Token& token : syntax::tokenize(part, syntax_.dialect))
      append(out, std::exchange(end, token.span.end) < token.span.begin ? " " : "", part.slice(token.span));
    return out;
  }

  std::string head(const ast::Declaration& declaration, const std::vector<ast::Name>& parameters) const {
    const auto name = [&](ast::Name each) { return analysis_.text(each.symbol); };
    return concat(name(declaration.name), parameters.empty() ? "" : concat('(', join(parameters, ", ", name), ')'));
  }

  std::string signature(size_t index) {
    const ast::Function& function = syntax_.functions[index];
    const auto is_annotated = [](const ast::Parameter& each) { return static_cast<bool>(each.annotation); };
    const bool is_whole = function.result && std::ranges::all_of(function.parameters, is_annotated) &&
                          analysis_.program.functions[analysis_.typed().functions[index]].constraints.empty();
    if (is_whole) return code(function.span);
    return (function.owner == ast::Owner::Module ? "pub " : "") + printer_.function(index);
  }

  void add_type(const ast::CustomType& type) {
    const bool shows_variants = !type.is_opaque && !type.variants.empty();
    const auto variant_code = [&](const ast::Variant& variant) { return code(variant.span); };
    Entry* entry = add(Section::Types, type,
                       concat(type.is_opaque ? "pub opaque type " : "pub type ", head(type, type.parameters),
                              shows_variants ? concat(" {", join(type.variants, "\n", variant_code), '}') : ""));
    if (entry == nullptr || !shows_variants) return;
    for (const ast::Variant& variant : type.variants) {
      entry->parts.emplace_back(Section::Types, std::string(analysis_.text(variant.name.symbol)), variant_code(variant),
                                query::comment_text(variant.documentation), variant.deprecated);
    }
  }

  // One for a type of an internal module is as good as opaque.
  void add_alias(const ast::TypeAlias& alias) {
    const check::Types& types = analysis_.program.types;
    const check::DefinitionId target =
        types.definition(types.resolve(analysis_.typed().aliases[&alias - syntax_.aliases.data()]));
    const project::ModuleId home = target ? analysis_.program.definitions[target].module : project::ModuleId();
    const bool is_hidden = home && analysis_.text(analysis_.project.modules[home].name).contains("/internal");
    add(Section::Types, alias,
        concat("pub type ", head(alias, alias.parameters),
               is_hidden ? "" : " = " + code(syntax_.annotations[alias.annotation].span)));
  }

  void add_group(Section section, const ast::Declaration& group, const std::string& start,
                 const std::vector<uint32_t>& functions) {
    Entry* entry =
        add(section, group,
            concat(start, " {", join(functions, "\n", [&](uint32_t index) { return signature(index); }), '}'));
    if (entry == nullptr) return;
    for (const uint32_t index : functions) {
      const ast::Function& function = syntax_.functions[index];
      entry->parts.emplace_back(section, std::string(analysis_.text(function.name.symbol)), signature(index),
                                query::comment_text(function.documentation));
    }
  }

  const query::Analysis& analysis_;
  const ast::Module& syntax_;
  check::DeclarationPrinter printer_;
  std::vector<Entry> entries_;
};

}  // namespace

std::vector<Entry> entries_of(const query::Analysis& analysis) {
  return EntryFinder(analysis).run();
}

}  // namespace xo::doc
