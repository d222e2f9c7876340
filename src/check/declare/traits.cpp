#include "check/declare/traits.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "check/declare/declaring.hpp"
#include "check/declare/lookup.hpp"

namespace xo::check {
namespace {

// The functions of a trait or an effect are values of the module, and are used when it is.
void publish(ModuleState& state, FunctionId id, const Declared& owner) {
  const ast::Function& function = state.environment.syntax_of(id);
  Declared declared = owner;
  declared.span = function.span;
  add_value(state, function.name.symbol, {declared, id});
}

FunctionId declare_method(ModuleState& state, TraitId trait, ast::Name parameter, uint32_t index) {
  const ast::Function& method = state.syntax.functions[index];
  const size_t errors_before = state.error_count;
  require_annotations(state, method, "a trait says in full what its methods take and give");
  const TypeId variable = state.types.variable(Role::Generic, parameter.symbol);
  Annotations annotations(state, AnnotationSite::ExternalSignature, {&variable, 1});
  const FunctionId id = declare_signature(state, index, annotations);
  Function& declared = state.program.functions[id];
  if (state.error_count == errors_before && !std::ranges::contains(state.types.variables_in(declared.type), variable)) {
    Diagnostic& error = state.report(Code::InvalidTrait, method.span,
                                     concat("this method never mentions ", state.quote(parameter.symbol)));
    error.notes.emplace_back("The types of a call are what chooses its `impl`.");
    error.hint = "make it an ordinary function, or give it a parameter of that type";
  }
  if (state.error_count > errors_before) declared.type = Types::error;
  declared.constraints = {{trait, variable}};
  for (const Constraint& constraint : resolve_constraints(state, method.constraints, annotations)) {
    if (constraint.type != variable) {
      declared.constraints.push_back(constraint);
    } else {
      state.report(Code::InvalidTrait, method.span, "a method cannot constrain its trait's own parameter").hint =
          "put the `where` on the functions that need both traits";
    }
  }
  return id;
}

FunctionId declare_operation(ModuleState& state, uint32_t index) {
  const ast::Function& operation = state.syntax.functions[index];
  const size_t errors_before = state.error_count;
  require_annotations(state, operation, "an effect says in full what its operations take and give");
  Annotations annotations(state, AnnotationSite::ExternalSignature);
  const FunctionId id = declare_signature(state, index, annotations);
  if (!annotations.variables().empty() || !operation.constraints.empty()) {
    state.report(Code::GenericOperation, operation.span, "an operation cannot be generic").hint =
        "use concrete types: a handler's function is compiled only once";
  }
  if (state.error_count > errors_before) state.program.functions[id].type = Types::error;
  return id;
}

// The entries of a REPL count as one module.
bool is_own(const ModuleState& state, ModuleId module) {
  return module == state.id || (module && state.module.is_entry && state.environment.project.modules[module].is_entry);
}

void register_impl(ModuleState& state, ImplId id) {
  const Impl& impl = state.program.impls[id];
  const TypeId type = state.types.resolve(impl.head.type);
  if (state.types.kind(state.environment.revealed(type)) == TypeKind::Variable) {
    state.report(Code::InvalidImpl, impl.span, "an `impl` cannot be for every type").hint =
        "name a type, such as `Int` or `List(a)`";
    return;
  }
  const DefinitionId definition = state.types.definition(type);
  const Trait& trait = state.program.traits[impl.head.trait];
  if (!is_own(state, trait.module) && (!definition || !is_own(state, state.program.definitions[definition].module))) {
    state
        .report(Code::OrphanImpl, impl.span,
                concat("this module declares neither ", state.quote(trait.name), " nor ", state.quote(type)))
        .hint = "move the `impl` to the module of one of them, or wrap the type in one of your own";
  }
  const auto [entry, is_new] = state.environment.impls.try_emplace(state.environment.key_of(impl.head), id);
  if (is_new) return;
  const Impl& earlier = state.program.impls[entry->second];
  Diagnostic& error = state.report(Code::DuplicateImpl, impl.span,
                                   concat("there is already an `impl ", show_constraint(state, earlier.head), '`'));
  error.related.push_back(
      {{state.environment.project.modules[earlier.module].syntax.file, earlier.span}, "the first is here"});
  if (state.types.definition(state.types.resolve(earlier.head.type)) != definition)
    error.notes.emplace_back("A polyfill gives the two types one representation, so they cannot have an `impl` each.");
}

// The method's type is the trait's, with the impl's type put in. Its own annotations can only agree with that.
void fit_method(ModuleState& state, const Impl& impl, FunctionId declared, FunctionId given) {
  Types& types = state.types;
  const Function& wanted = state.program.functions[declared];
  const std::vector<TypeId>& variables = state.environment.functions[declared].type_variables;
  std::vector<TypeId> replacements{impl.head.type};
  for (const TypeId variable : std::span(variables).subspan(1)) {
    replacements.push_back(types.variable(Role::Generic, types.name(variable)));
    state.environment.functions[given].type_variables.push_back(replacements.back());
  }
  Function& method = state.program.functions[given];
  for (const auto [trait, type] : std::span(wanted.constraints).subspan(1))
    method.constraints.push_back({trait, types.substitute(type, variables, replacements)});
  const TypeId expected = types.substitute(state.as_seen(wanted.type), variables, replacements);
  if (Diagnostic* error = state.require(expected, method.type, state.syntax.functions[method.index].span)) {
    error->message = "this method has another type than its trait gives it";
    types.unify(method.type, Types::error);
  }
}

void declare_impl(ModuleState& state, const ast::Impl& written) {
  state.usage.enter(Usage::root);
  Annotations head(state, AnnotationSite::ExternalSignature);
  Impl impl{state.id,
            written.head.span,
            {find_trait(state, written.head.module, written.head.trait), head.resolve(written.head.type)}};
  impl.constraints = resolve_constraints(state, written.constraints, head);

  std::optional<Members> members;
  if (impl.head.trait) {
    const Trait& trait = state.program.traits[impl.head.trait];
    members.emplace(state, trait.name, trait.methods);
    impl.methods.resize(trait.methods.size());
  }
  for (const uint32_t index : written.functions) {
    const ast::Function& function = state.syntax.functions[index];
    Annotations annotations(state, AnnotationSite::InnerSignature, head.variables());
    const FunctionId id = declare_signature(state, index, annotations);
    state.program.functions[id].constraints = impl.constraints;
    if (!function.constraints.empty()) {
      state
          .report(Code::InvalidImpl, function.constraints.front().span,
                  "a method of an `impl` has no `where` of its own")
          .hint = "put it on the `impl`, or on the method in the trait";
    }
    if (const std::optional<size_t> place = members ? members->give(function.name) : std::nullopt) {
      impl.methods[*place] = id;
      fit_method(state, impl, state.program.traits[impl.head.trait].methods[*place], id);
    } else {
      state.types.unify(state.program.functions[id].type, Types::error);
    }
  }
  if (!members) return;
  members->report_missing(impl.span, "`impl`");
  if (!state.types.is_error(impl.head.type)) register_impl(state, state.program.impls.add(std::move(impl)));
}

}  // namespace

void declare_traits_and_effects(ModuleState& state) {
  Program& program = state.program;
  std::vector<std::pair<TraitId, Declared>> traits;
  for (const ast::Trait& trait : state.syntax.traits) {
    const auto& [id, declared] = traits.emplace_back(program.traits.add({state.id, trait.name.symbol}),
                                                     describe(state, EntityKind::Trait, trait));
    DeclaredType name{declared};
    name.trait = id;
    add_type(state, trait.name.symbol, std::move(name));
  }
  for (const ast::Effect& effect : state.syntax.effects) {
    DeclaredType name{describe(state, EntityKind::Effect, effect)};
    name.effect = program.effects.add({state.id, effect.name.symbol});
    add_type(state, effect.name.symbol, name);
    state.usage.enter(name.entity);
    for (const uint32_t index : effect.functions)
      publish(state, program.effects[name.effect].operations.emplace_back(declare_operation(state, index)), name);
  }
  for (size_t place = 0; place < traits.size(); ++place) {
    const ast::Trait& trait = state.syntax.traits[place];
    const auto& [id, declared] = traits[place];
    state.usage.enter(declared.entity);
    for (const uint32_t index : trait.functions)
      publish(state, program.traits[id].methods.emplace_back(declare_method(state, id, trait.parameter, index)),
              declared);
  }
}

void declare_impls(ModuleState& state) {
  for (const ast::Impl& impl : state.syntax.impls) declare_impl(state, impl);
}

std::vector<Constraint> resolve_constraints(ModuleState& state, std::span<const ast::Constraint> written,
                                            const Annotations& annotations) {
  std::vector<Constraint> constraints;
  for (const ast::Constraint& constraint : written) {
    const TraitId trait = find_trait(state, constraint.module, constraint.trait);
    const TypeId type = Annotations(annotations).resolve(constraint.type);
    if (!trait || state.types.is_error(type)) continue;
    if (std::ranges::contains(annotations.variables(), type)) {
      constraints.push_back({trait, type});
    } else {
      state.report(Code::InvalidTrait, constraint.span, "a `where` constrains a type variable of its declaration")
          .hint = "name one that the types before it use";
    }
  }
  return constraints;
}

std::string show_constraint(const ModuleState& state, Constraint constraint, TypePrinter& names) {
  return concat(state.text(state.program.traits[constraint.trait].name), '(', names.print(constraint.type), ')');
}

std::string show_constraint(const ModuleState& state, Constraint constraint) {
  TypePrinter names = state.printer();
  return show_constraint(state, constraint, names);
}

std::optional<size_t> Members::give(ast::Name name) {
  std::vector<Symbol> names;
  names.reserve(declared_.size());
  for (const FunctionId function : declared_) names.push_back(state_.environment.syntax_of(function).name.symbol);
  const auto place = static_cast<size_t>(std::ranges::find(names, name.symbol) - names.begin());
  if (place == names.size()) {
    Diagnostic& error =
        state_.report(Code::UnknownMethod, name.span,
                      concat(state_.quote(owner_), " declares no function ", state_.quote(name.symbol)));
    state_.suggest(error, name.symbol, names);
    return std::nullopt;
  }
  if (const std::optional<Span> earlier = std::exchange(given_[place], name.span)) {
    state_.report_duplicate(Code::DuplicateName, name.symbol, "defined", *earlier, name.span);
    return std::nullopt;
  }
  return place;
}

void Members::report_missing(Span span, std::string_view giver) {
  std::vector<Symbol> missing;
  for (size_t place = 0; place < declared_.size(); ++place) {
    if (!given_[place]) missing.push_back(state_.environment.syntax_of(declared_[place]).name.symbol);
  }
  if (missing.empty()) return;
  state_
      .report(Code::MissingMethod, span,
              concat("this ", giver, " lacks ", join(missing, ", ", [&](Symbol name) { return state_.quote(name); })))
      .hint = concat("define every function that ", state_.quote(owner_), " declares");
}

}  // namespace xo::check
