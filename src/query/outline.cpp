// The declarations of a file, from its syntax alone.
#include <algorithm>

#include "project/paths.hpp"
#include "query/analysis.hpp"
#include "syntax/parser.hpp"

namespace xo::query {
namespace {

class Outliner {
 public:
  Outliner(const SourceFile& source, const ast::Module& module) : source_(source), module_(module) {}

  std::vector<Outline> run() {
    for (const ast::CustomType& type : module_.types) add_type(type);
    for (const ast::TypeAlias& alias : module_.aliases)
      all_.push_back(item(alias, Kind::Type, module_.annotations[alias.annotation].span.end));
    for (const ast::Constant& constant : module_.constants)
      all_.push_back(item(constant, Kind::Constant, module_.exprs[constant.value].span.end));
    for (const ast::Function& each : module_.functions) {
      if (each.owner == ast::Owner::Module) all_.push_back(function(each));
    }
    for (const ast::Trait& trait : module_.traits) add_group(item(trait, Kind::Type, 0), trait.functions);
    for (const ast::Effect& effect : module_.effects) add_group(item(effect, Kind::Type, 0), effect.functions);
    for (const ast::Impl& impl : module_.impls)
      add_group(item(impl.head.span, Kind::Type, impl.head.span), impl.functions);
    for (const ast::ExprId statement : module_.statements) {
      const auto* let = std::get_if<ast::Let>(&module_.exprs[statement].node);
      if (let != nullptr && std::holds_alternative<ast::VariablePattern>(module_.patterns[let->pattern].node))
        all_.push_back(item(module_.patterns[let->pattern].span, Kind::Variable, module_.exprs[statement].span));
    }
    std::ranges::sort(all_, {}, &Outline::whole);
    return std::move(all_);
  }

 private:
  Outline item(Span name, Kind kind, Span whole) const {
    return {std::string(source_.slice(name)), kind, range_in(source_, whole), range_in(source_, name)};
  }

  Outline item(const ast::Declaration& declaration, Kind kind, uint32_t end) const {
    return item(declaration.name.span, kind, {declaration.span.begin, std::max(end, declaration.span.end)});
  }

  Outline function(const ast::Function& function) const {
    return item(function, Kind::Function, function.body ? module_.exprs[function.body].span.end : 0);
  }

  // It reaches as far as its last part.
  void add(Outline outline) {
    if (!outline.parts.empty()) outline.whole.end = outline.parts.back().whole.end;
    all_.push_back(std::move(outline));
  }

  void add_type(const ast::CustomType& type) {
    Outline outline = item(type, Kind::Type, 0);
    for (const ast::Variant& variant : type.variants) {
      Outline& constructor = outline.parts.emplace_back(item(variant.name.span, Kind::Constructor, variant.span));
      for (const ast::Field& field : variant.fields) {
        if (field.label) constructor.parts.push_back(item(field.label.span, Kind::Field, field.span));
      }
    }
    add(std::move(outline));
  }

  void add_group(Outline outline, const std::vector<uint32_t>& functions) {
    for (const uint32_t index : functions) outline.parts.push_back(function(module_.functions[index]));
    add(std::move(outline));
  }

  const SourceFile& source_;
  const ast::Module& module_;
  std::vector<Outline> all_;
};

}  // namespace

std::vector<Outline> outline(const std::string& path, std::string text) {
  Context context;
  const FileId file = context.sources.add(path, std::move(text));
  const ast::Module module =
      syntax::parse(context, file, {project::dialect_of(path).value_or(ast::Dialect::Gleam), true});
  return Outliner(context.sources[file], module).run();
}

}  // namespace xo::query
