#include "query/mentions.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace xo::query {
namespace {

// The syntax tree is flat, so its tables are scanned with no walk.
class MentionFinder {
 public:
  MentionFinder(const Analysis& analysis, const std::function<bool(Span)>& is_wanted)
      : analysis_(analysis), syntax_(analysis.syntax()), typed_(analysis.typed()), is_wanted_(is_wanted) {}

  std::vector<Mention> run() {
    for (size_t index = 0; index < syntax_.imports.size(); ++index) visit_import(index);
    visit_declarations();
    for (const ast::Annotation& annotation : syntax_.annotations) {
      if (const auto* named = std::get_if<ast::NamedType>(&annotation.node)) visit_type(named->module, named->name);
    }
    for (const ast::Constraint& constraint : constraints_in(syntax_)) visit_type(constraint.module, constraint.trait);
    for (const ast::PatternId id : syntax_.patterns.ids()) {
      // The name of a handler's function has a reference, but no type.
      if (typed_.pattern_types[id] || typed_.pattern_references[id].index() != 0) visit_pattern(id);
    }
    for (const ast::ExprId id : syntax_.exprs.ids()) {
      if (typed_.expr_types[id]) visit_expression(id);
    }
    return std::move(found_);
  }

 private:
  bool is_wanted(Span span) const { return span.begin < span.end && is_wanted_(span); }

  void consider(Span span, const Entity& entity, check::TypeId type = {}) {
    if (is_wanted(span)) found_.push_back({span, entity, type});
  }

  // Finding a variable's binding takes a search, so it is done only for those that are wanted.
  void consider(Span span, const check::Reference& reference, check::TypeId type) {
    if (is_wanted(span)) found_.push_back({span, entity_of(analysis_, reference), type});
  }

  Entity value_in(ModuleId module, Symbol name) const {
    const check::DeclaredValue* value = analysis_.environment().namespaces[module].values.find(name);
    return value == nullptr ? Entity() : entity_of(analysis_, value->reference);
  }

  void visit_qualifier(ast::Name module) {
    if (module) consider(module.span, analysis_.imported_as(module.symbol));
  }

  void visit_import(size_t index) {
    const ast::Import& import = syntax_.imports[index];
    const ModuleId module = analysis_.project.modules[analysis_.module].imports[index];
    if (!module) return;
    consider(import.path.span, module);
    if (import.has_alias) consider(import.local_name.span, module);
    for (const auto& [is_type, name, alias] : import.names) {
      const Entity entity = is_type ? TypeEntity{module, name.symbol} : value_in(module, name.symbol);
      consider(name.span, entity);
      consider(alias.span, entity);
    }
  }

  void visit_declarations() {
    const auto value = [&](ast::Name name) { consider(name.span, value_in(analysis_.module, name.symbol)); };
    const auto type = [&](ast::Name name) { consider(name.span, TypeEntity{analysis_.module, name.symbol}); };
    for (size_t index = 0; index < syntax_.functions.size(); ++index) {
      consider(syntax_.functions[index].name.span, Entity(typed_.functions[index]));
      visit_labels(typed_.functions[index], syntax_.functions[index].parameters);
    }
    for (const ast::Trait& trait : syntax_.traits) type(trait.name);
    for (const ast::Effect& effect : syntax_.effects) type(effect.name);
    for (const ast::Constant& constant : syntax_.constants) value(constant.name);
    for (const ast::TypeAlias& alias : syntax_.aliases) type(alias.name);
    for (const ast::CustomType& custom : syntax_.types) {
      type(custom.name);
      for (const ast::Variant& variant : custom.variants) {
        value(variant.name);
        if (const check::DeclaredValue* declared = analysis_.names().values.find(variant.name.symbol))
          visit_labels(declared->reference, variant.fields);
      }
    }
  }

  void visit_type(ast::Name qualifier, ast::Name name) {
    visit_qualifier(qualifier);
    if (!is_wanted(name.span)) return;
    if (!qualifier) {
      consider(name.span, type_named(analysis_, name.symbol));
    } else if (const ModuleId module = analysis_.imported_as(qualifier.symbol)) {
      consider(name.span, TypeEntity{module, name.symbol});
    }
  }

  // A constructor's label stands for its field, and a function's for the function.
  void visit_labels(const check::Reference& callee, const auto& arguments) {
    for (const auto& argument : arguments) {
      if (!argument.label || !is_wanted(argument.label.span)) continue;
      const auto* constructor = std::get_if<check::Constructor>(&callee);
      if (constructor == nullptr) {
        found_.push_back({argument.label.span, entity_of(analysis_, callee), {}, argument.label.symbol});
        continue;
      }
      const std::vector<Symbol>& labels = analysis_.environment().details(*constructor).labels;
      const auto index = static_cast<uint32_t>(std::ranges::find(labels, argument.label.symbol) - labels.begin());
      if (index < labels.size()) consider(argument.label.span, FieldEntity{*constructor, index});
    }
  }

  void visit_pattern(ast::PatternId id) {
    const check::Reference& reference = typed_.pattern_references[id];
    if (const auto* constructor = std::get_if<ast::ConstructorPattern>(&syntax_.patterns[id].node)) {
      visit_qualifier(constructor->module);
      consider(constructor->name.span, reference, {});
      visit_labels(reference, constructor->arguments);
    } else {
      consider(syntax_.patterns[id].span, reference, typed_.pattern_types[id]);
    }
  }

  void visit_access(ast::ExprId id, const ast::FieldAccess& access) {
    const check::Types& types = analysis_.program.types;
    if (const auto* field = std::get_if<check::RecordField>(&typed_.references[id])) {
      const check::DefinitionId definition = types.definition(types.resolve(typed_.expr_types[access.subject]));
      const uint32_t variant = field->variant == check::RecordField::any_variant ? 0 : field->variant;
      consider(access.field.span, FieldEntity{{definition, variant}, field->index}, typed_.expr_types[id]);
      return;
    }
    consider(access.field.span, typed_.references[id], {});
    const ast::Expr& subject = syntax_.exprs[access.subject];
    const auto* module = std::get_if<ast::Variable>(&subject.node);
    if (module != nullptr && !typed_.expr_types[access.subject]) visit_qualifier({module->name, subject.span});
  }

  void visit_expression(ast::ExprId id) {
    const ast::Expr& expr = syntax_.exprs[id];
    const auto itself = [&] { consider(expr.span, typed_.references[id], typed_.expr_types[id]); };
    std::visit(Overloaded{
                   [&](const ast::FieldAccess& access) { visit_access(id, access); },
                   [&](const ast::Call& call) { visit_labels(typed_.references[call.callee], call.arguments); },
                   [&](const ast::RecordUpdate& update) {
                     visit_labels(typed_.references[update.constructor], update.arguments);
                   },
                   [&](const ast::LocalFunction& function) {
                     const auto& lambda = std::get<ast::Lambda>(syntax_.exprs[function.lambda].node);
                     visit_labels(typed_.pattern_references[function.name], lambda.parameters);
                   },
                   [&](const ast::Handle& handle) {
                     for (const ast::Handler& handler : handle.handlers) visit_type(handler.module, handler.effect);
                   },
                   [&](const ast::Variable&) { itself(); },
                   [&](const ast::IntLiteral&) { itself(); },
                   [&](const ast::FloatLiteral&) { itself(); },
                   [&](const ast::StringLiteral&) { itself(); },
                   [&](const ast::TupleIndex&) { itself(); },
                   [&](const ast::Hole&) { itself(); },
                   [&](const ast::Todo&) { itself(); },
                   [](const auto&) {},
               },
               expr.node);
  }

  const Analysis& analysis_;
  const ast::Module& syntax_;
  const check::TypedModule& typed_;
  const std::function<bool(Span)>& is_wanted_;
  std::vector<Mention> found_;
};

}  // namespace

std::vector<Mention> find_mentions(const Analysis& analysis, const std::function<bool(Span)>& is_wanted) {
  return MentionFinder(analysis, is_wanted).run();
}

std::optional<Mention> mention_at_cursor(const Analysis& analysis) {
  const std::vector<Mention> all = find_mentions(analysis, [&](Span span) { return touches(span, analysis.offset); });
  if (all.empty()) return std::nullopt;
  return *std::ranges::min_element(all, {}, [](const Mention& each) { return each.span.end - each.span.begin; });
}

}  // namespace xo::query
