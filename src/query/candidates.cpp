#include "query/candidates.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "query/entity.hpp"
#include "query/scope.hpp"

namespace xo::query {
namespace {

constexpr std::array gleam_keywords{"as",  "assert", "case",  "const", "echo", "fn",   "if", "import",
                                    "let", "opaque", "panic", "pub",   "todo", "type", "use"};
constexpr std::array xo_keywords{"break", "continue", "effect", "else",  "for",   "handle", "impl", "in",
                                 "loop",  "mut",      "return", "trait", "where", "while",  "with"};

// The kind of name that the grammar allows at the cursor.
enum class Wanted : uint8_t { Value, Constructor, Type, Trait, Effect, ImportedType };

class Collector {
 public:
  explicit Collector(const Analysis& analysis)
      : analysis_(analysis), environment_(analysis.environment()), syntax_(analysis.syntax()), wanted_(find_wanted()) {}

  std::vector<Completion> run(std::optional<std::string_view> qualifier, bool is_begun) {
    if (is_new_type() || (is_begun && is_new_variable())) return {};
    if (qualifier) {
      add_fields();
      if (const Symbol name = analysis_.context.symbols.find(*qualifier)) add_members(analysis_.imported_as(name));
    } else if (!add_importable()) {
      add_unqualified();
    }
    return std::move(items_);
  }

 private:
  bool holds_cursor(Span span) const { return span.begin <= analysis_.offset && analysis_.offset < span.end; }

  // The name of a type, a variant, a trait or an effect, where it is declared.
  bool is_new_type() const {
    const auto is_named_here = [&](const auto& declaration) { return holds_cursor(declaration.name.span); };
    return std::ranges::any_of(syntax_.aliases, is_named_here) || std::ranges::any_of(syntax_.traits, is_named_here) ||
           std::ranges::any_of(syntax_.effects, is_named_here) ||
           std::ranges::any_of(syntax_.types, [&](const ast::CustomType& type) {
             return is_named_here(type) || std::ranges::any_of(type.variants, is_named_here);
           });
  }

  bool is_new_variable() const {
    return std::ranges::any_of(syntax_.patterns, [&](const ast::Pattern& pattern) {
      return holds_cursor(pattern.span) && std::holds_alternative<ast::VariablePattern>(pattern.node);
    });
  }

  Wanted find_wanted() const {
    const auto is_here = [&](const auto& node) { return holds_cursor(node.span); };
    const auto handles_here = [&](const ast::Expr& expr) {
      const auto* handle = std::get_if<ast::Handle>(&expr.node);
      return handle != nullptr && std::ranges::any_of(handle->handlers, is_here, &ast::Handler::effect);
    };
    if (std::ranges::any_of(constraints_in(syntax_), is_here, &ast::Constraint::trait)) return Wanted::Trait;
    if (std::ranges::any_of(syntax_.exprs, handles_here)) return Wanted::Effect;
    if (std::ranges::any_of(syntax_.annotations, is_here)) return Wanted::Type;
    return std::ranges::any_of(syntax_.patterns, is_here) ? Wanted::Constructor : Wanted::Value;
  }

  bool wants_value() const { return wanted_ == Wanted::Value || wanted_ == Wanted::Constructor; }

  bool is_wanted(const check::DeclaredType& type) const {
    if (type.trait) return wanted_ == Wanted::Trait || wanted_ == Wanted::ImportedType;
    if (type.effect) return wanted_ == Wanted::Effect || wanted_ == Wanted::ImportedType;
    return wanted_ == Wanted::Type || wanted_ == Wanted::ImportedType;
  }

  // The first of a name hides the rest.
  void add(std::string name, Description description) {
    if (!names_.insert(name).second) return;
    items_.push_back(
        {std::move(name), description.kind, std::move(description.signature), std::move(description.documentation)});
  }

  void add(Symbol name, const Entity& entity) {
    Description description = describe(analysis_, entity);
    if (!description.signature.empty()) add(std::string(analysis_.text(name)), std::move(description));
  }

  void add_value(Symbol name, const check::DeclaredValue& value) {
    if (wanted_ == Wanted::Value || std::holds_alternative<check::Constructor>(value.reference)) {
      add(name, entity_of(analysis_, value.reference));
    }
  }

  void add_members(ModuleId module) {
    if (!module) return;
    const auto is_exported = [](const check::Declared& each) { return each.is_public && !each.is_imported; };
    if (!wants_value()) {
      for (const auto& [name, type] : environment_.namespaces[module].types) {
        if (is_exported(type) && is_wanted(type)) add(name, TypeEntity{module, name});
      }
      return;
    }
    for (const auto& [name, value] : environment_.namespaces[module].values) {
      if (is_exported(value)) add_value(name, value);
    }
  }

  // Says whether the cursor is among the names of an import.
  bool add_importable() {
    for (size_t index = 0; index < syntax_.imports.size(); ++index) {
      for (const ast::ImportedName& imported : syntax_.imports[index].names) {
        if (!holds_cursor(imported.name.span)) continue;
        if (imported.is_type) wanted_ = Wanted::ImportedType;
        add_members(analysis_.project.modules[analysis_.module].imports[index]);
        return true;
      }
    }
    return false;
  }

  void add_fields() {
    for (const ast::Expr& expr : syntax_.exprs) {
      const auto* access = std::get_if<ast::FieldAccess>(&expr.node);
      if (access == nullptr || !holds_cursor(access->field.span)) continue;
      if (const check::TypeId record = analysis_.typed().expr_types[access->subject]) add_fields_of(record);
    }
  }

  void add_fields_of(check::TypeId record) {
    const check::Types& types = analysis_.program.types;
    const check::DefinitionId id = types.definition(types.resolve(record));
    if (!id) return;
    const check::TypeDefinition& definition = analysis_.program.definitions[id];
    const check::DefinitionDetails& details = environment_.definitions[id];
    if (definition.variants.empty() || (details.is_opaque && definition.module != analysis_.module)) return;
    const std::optional<uint32_t> known = types.variant(record);
    const check::Constructor constructor{id, known.value_or(0)};
    const std::vector<check::Field>& fields = definition.variants[constructor.variant].fields;
    for (uint32_t index = 0; index < fields.size(); ++index) {
      const Symbol label = fields[index].label;
      if (!label || (!known && details.shared_fields.find(label) == nullptr)) continue;
      add(std::string(analysis_.text(label)),
          describe(analysis_, FieldEntity{constructor, index}, environment_.field_type(record, fields[index])));
    }
  }

  // The labels that a call has not used yet, where a whole argument is being typed.
  void add_labels(const ast::Call& call) {
    const auto is_typed = [&](const ast::Argument& argument) {
      const ast::Expr& value = syntax_.exprs[argument.value];
      return !argument.label && holds_cursor(value.span) && std::holds_alternative<ast::Variable>(value.node);
    };
    if (std::ranges::none_of(call.arguments, is_typed)) return;
    const check::Reference& callee = analysis_.typed().references[call.callee];
    std::span<const Symbol> labels;
    if (const auto* function = std::get_if<check::FunctionId>(&callee))
      labels = environment_.functions[*function].labels;
    if (const auto* constructor = std::get_if<check::Constructor>(&callee))
      labels = environment_.details(*constructor).labels;
    for (const Symbol label : labels) {
      const auto has_label = [&](const ast::Argument& argument) { return argument.label.symbol == label; };
      if (!label || std::ranges::any_of(call.arguments, has_label)) continue;
      add(concat(analysis_.text(label), ':'),
          {Kind::Label, describe(analysis_, entity_of(analysis_, callee)).signature});
    }
  }

  void add_locals() {
    for (const ast::PatternId pattern : std::views::reverse(variables_in_scope(analysis_))) {
      add(std::get<ast::VariablePattern>(syntax_.patterns[pattern].node).name,
          VariableEntity{analysis_.module, pattern});
    }
    for (const ast::Expr& expr : syntax_.exprs) {
      if (const auto* call = std::get_if<ast::Call>(&expr.node)) add_labels(*call);
    }
  }

  void add_keywords() {
    for (const char* word : gleam_keywords) add(word, {Kind::Keyword});
    if (syntax_.dialect != ast::Dialect::Xo) return;
    for (const char* word : xo_keywords) add(word, {Kind::Keyword});
  }

  void add_unqualified() {
    if (wanted_ == Wanted::Value) add_locals();
    for (const check::Namespace* names : visible_namespaces(analysis_)) {
      if (!wants_value()) {
        for (const auto& [name, type] : names->types) {
          if (is_wanted(type)) add(name, type_named(analysis_, name));
        }
      } else {
        for (const auto& [name, value] : names->values) add_value(name, value);
      }
    }
    for (const ast::Import& import : syntax_.imports) {
      if (import.local_name) add(import.local_name.symbol, analysis_.imported_as(import.local_name.symbol));
    }
    if (wanted_ == Wanted::Value) add_keywords();
  }

  const Analysis& analysis_;
  const check::Environment& environment_;
  const ast::Module& syntax_;
  Wanted wanted_;
  std::vector<Completion> items_;
  std::unordered_set<std::string> names_;
};

}  // namespace

std::vector<Completion> candidates(const Analysis& analysis, std::optional<std::string_view> qualifier, bool is_begun) {
  return Collector(analysis).run(qualifier, is_begun);
}

}  // namespace xo::query
