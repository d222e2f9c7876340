// Hover and go-to-definition: both find the narrowest thing under the cursor, and describe it.
#include <algorithm>

#include "base/overloaded.hpp"
#include "query/entity.hpp"

namespace xo::query {
namespace {

struct Subject {
  Span span;
  Entity entity;
  check::TypeId type;
};

// The syntax tree is flat, so its tables are scanned with no walk.
class SubjectFinder {
 public:
  explicit SubjectFinder(const Analysis& analysis)
      : analysis_(analysis), syntax_(analysis.syntax()), typed_(analysis.typed()) {}

  std::optional<Subject> run() {
    for (size_t index = 0; index < syntax_.imports.size(); ++index) visit_import(index);
    visit_declarations();
    for (const ast::Annotation& annotation : syntax_.annotations) {
      const auto* named = std::get_if<ast::NamedType>(&annotation.node);
      if (named != nullptr && is_touched(annotation.span)) visit_type(named->module, named->name);
    }
    for (const ast::Constraint& constraint : constraints_in(syntax_)) visit_type(constraint.module, constraint.trait);
    for (const ast::PatternId id : syntax_.patterns.ids()) {
      // The name of a handler's function has a reference, but no type.
      const bool is_checked = typed_.pattern_types[id] || typed_.pattern_references[id].index() != 0;
      if (is_touched(syntax_.patterns[id].span) && is_checked) visit_pattern(id);
    }
    for (const ast::ExprId id : syntax_.exprs.ids()) {
      if (is_touched(syntax_.exprs[id].span) && typed_.expr_types[id]) visit_expression(id);
    }
    return best_;
  }

 private:
  bool is_touched(Span span) const { return touches(span, analysis_.offset); }

  void consider(Span span, const Entity& entity, check::TypeId type = {}) {
    if (span.begin == span.end || !is_touched(span)) return;
    if (!best_ || span.end - span.begin < best_->span.end - best_->span.begin) best_ = {span, entity, type};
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
    for (size_t index = 0; index < syntax_.functions.size(); ++index)
      consider(syntax_.functions[index].name.span, typed_.functions[index]);
    for (const ast::Trait& trait : syntax_.traits) type(trait.name);
    for (const ast::Effect& effect : syntax_.effects) type(effect.name);
    for (const ast::Constant& constant : syntax_.constants) value(constant.name);
    for (const ast::TypeAlias& alias : syntax_.aliases) type(alias.name);
    for (const ast::CustomType& custom : syntax_.types) {
      type(custom.name);
      for (const ast::Variant& variant : custom.variants) {
        value(variant.name);
        visit_labels(value_in(analysis_.module, variant.name.symbol), variant.fields);
      }
    }
  }

  void visit_type(ast::Name qualifier, ast::Name name) {
    visit_qualifier(qualifier);
    if (!qualifier) {
      consider(name.span, type_named(analysis_, name.symbol));
    } else if (const ModuleId module = analysis_.imported_as(qualifier.symbol)) {
      consider(name.span, TypeEntity{module, name.symbol});
    }
  }

  // A constructor's label stands for its field, and a function's for the function.
  void visit_labels(const Entity& callee, const auto& arguments) {
    for (const auto& argument : arguments) {
      if (!argument.label) continue;
      const auto* constructor = std::get_if<check::Constructor>(&callee);
      if (constructor == nullptr) {
        consider(argument.label.span, callee);
        continue;
      }
      const std::vector<Symbol>& labels = analysis_.environment().details(*constructor).labels;
      const auto index = static_cast<uint32_t>(std::ranges::find(labels, argument.label.symbol) - labels.begin());
      if (index < labels.size()) consider(argument.label.span, FieldEntity{*constructor, index});
    }
  }

  void visit_pattern(ast::PatternId id) {
    const Entity entity = entity_of(analysis_, typed_.pattern_references[id]);
    if (const auto* constructor = std::get_if<ast::ConstructorPattern>(&syntax_.patterns[id].node)) {
      visit_qualifier(constructor->module);
      consider(constructor->name.span, entity);
      visit_labels(entity, constructor->arguments);
    } else {
      consider(syntax_.patterns[id].span, entity, typed_.pattern_types[id]);
    }
  }

  Entity named_by(ast::ExprId id) const { return entity_of(analysis_, typed_.references[id]); }

  void visit_access(ast::ExprId id, const ast::FieldAccess& access) {
    const check::Types& types = analysis_.program.types;
    if (const auto* field = std::get_if<check::RecordField>(&typed_.references[id])) {
      const check::DefinitionId definition = types.definition(types.resolve(typed_.expr_types[access.subject]));
      const uint32_t variant = field->variant == check::RecordField::any_variant ? 0 : field->variant;
      consider(access.field.span, FieldEntity{{definition, variant}, field->index}, typed_.expr_types[id]);
      return;
    }
    consider(access.field.span, named_by(id));
    const ast::Expr& subject = syntax_.exprs[access.subject];
    const auto* module = std::get_if<ast::Variable>(&subject.node);
    if (module != nullptr && !typed_.expr_types[access.subject]) visit_qualifier({module->name, subject.span});
  }

  void visit_expression(ast::ExprId id) {
    const ast::Expr& expr = syntax_.exprs[id];
    const auto itself = [&] { consider(expr.span, named_by(id), typed_.expr_types[id]); };
    std::visit(
        Overloaded{
            [&](const ast::FieldAccess& access) { visit_access(id, access); },
            [&](const ast::Call& call) { visit_labels(named_by(call.callee), call.arguments); },
            [&](const ast::RecordUpdate& update) { visit_labels(named_by(update.constructor), update.arguments); },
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
  std::optional<Subject> best_;
};

}  // namespace

std::optional<Hover> hover(const Request& request) {
  const std::unique_ptr<Analysis> analysis = Analysis::of(request);
  const std::optional<Subject> subject = analysis ? SubjectFinder(*analysis).run() : std::nullopt;
  if (!subject) return std::nullopt;
  Description description = describe(*analysis, subject->entity, subject->type);
  if (description.signature.empty()) {
    if (!subject->type || analysis->program.types.is_error(subject->type)) return std::nullopt;
    description.signature = show_type(*analysis, subject->type);
  }
  return Hover{analysis->range({analysis->syntax().file, subject->span}), description.signature,
               description.documentation};
}

std::optional<Definition> definition(const Request& request) {
  const std::unique_ptr<Analysis> analysis = Analysis::of(request);
  const std::optional<Subject> subject = analysis ? SubjectFinder(*analysis).run() : std::nullopt;
  if (!subject) return std::nullopt;
  const Description description = describe(*analysis, subject->entity);
  if (!description.module) return std::nullopt;
  const project::Module& home = analysis->project.modules[description.module];
  Definition found{analysis->range({home.syntax.file, description.span})};
  if (home.origin == project::Origin::Runtime)
    found.library_source = analysis->context.sources[home.syntax.file].text();
  return found;
}

}  // namespace xo::query
