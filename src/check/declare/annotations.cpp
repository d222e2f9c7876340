#include "check/declare/annotations.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "check/declare/lookup.hpp"

namespace xo::check {

Annotations::Annotations(ModuleState& state, AnnotationSite site, std::span<const TypeId> variables)
    : state_(state), site_(site), variables_(variables.begin(), variables.end()) {}

bool Annotations::is_mentioned(Symbol variable) const {
  return std::ranges::contains(mentioned_, variable);
}

bool Annotations::release_after(size_t count) {
  const bool any = variables_.size() > count;
  for (; variables_.size() > count; variables_.pop_back()) state_.types.set_role(variables_.back(), Role::Released);
  return any;
}

TypeId Annotations::resolve(ast::AnnotationId annotation) {
  Types& types = state_.types;
  if (!annotation) return types.variable();
  const Span span = state_.syntax.annotations[annotation].span;
  return std::visit(Overloaded{
                        [](const ast::Invalid&) { return Types::error; },
                        [&](const ast::NamedType& named) { return resolve_named(named, span); },
                        [&](const ast::TypeVariable& variable) { return resolve_variable(variable.name, span); },
                        [&](const ast::TypeHole&) { return resolve_hole(span); },
                        [&](const ast::TupleType& tuple) { return types.tuple(resolve_all(tuple.elements)); },
                        [&](const ast::FunctionType& function) {
                          std::vector<TypeId> signature = resolve_all(function.parameters);
                          signature.push_back(resolve(function.result));
                          return types.function(signature);
                        },
                    },
                    state_.syntax.annotations[annotation].node);
}

std::vector<TypeId> Annotations::resolve_all(std::span<const ast::AnnotationId> annotations) {
  std::vector<TypeId> types;
  types.reserve(annotations.size());
  for (const ast::AnnotationId annotation : annotations) types.push_back(resolve(annotation));
  return types;
}

TypeId Annotations::resolve_named(const ast::NamedType& named, Span span) {
  const std::vector<TypeId> arguments = resolve_all(named.arguments);
  const DeclaredType* declared = find_type(state_, named.module, named.name);
  if (declared != nullptr && (declared->trait || declared->effect)) {
    const std::string_view name = state_.text(named.name.symbol);
    Diagnostic& error = state_.report(
        Code::NotAType, span, concat('`', name, "` is ", declared->trait ? "a trait" : "an effect", ", not a type"));
    if (declared->trait) error.hint = concat("use a type variable, and add `where ", name, "(a)` to the function");
  }
  if (declared == nullptr || state_.types.is_error(declared->type)) return Types::error;
  if (arguments.size() != declared->parameters.size()) {
    const std::string name = state_.quote(named.name.symbol);
    Diagnostic& error =
        state_.report(Code::WrongTypeArity, span,
                      declared->parameters.empty()
                          ? concat("the type ", name, " takes no type arguments")
                          : concat("the type ", name, " takes ", count_of(declared->parameters.size(), "type argument"),
                                   ", but is given ", arguments.size()));
    const auto parameter_name = [&](TypeId parameter) { return state_.text(state_.types.name(parameter)); };
    error.hint = declared->parameters.empty() ? "remove the brackets"
                                              : concat("it is declared as `", state_.text(named.name.symbol), '(',
                                                       join(declared->parameters, ", ", parameter_name), ")`");
    return Types::error;
  }
  return state_.types.substitute(state_.as_seen(declared->type), declared->parameters, arguments);
}

TypeId Annotations::resolve_variable(Symbol name, Span span) {
  Types& types = state_.types;
  const auto found = std::ranges::find(variables_, name, [&](TypeId variable) { return types.name(variable); });
  if (found != variables_.end()) {
    if (site_ == AnnotationSite::TypeDeclaration) mentioned_.push_back(name);
    return *found;
  }
  if (site_ == AnnotationSite::InnerSignature) return variables_.emplace_back(types.variable(Role::Flexible, name));
  if (site_ != AnnotationSite::TypeDeclaration) {
    return variables_.emplace_back(types.variable(site_ == AnnotationSite::Body ? Role::Rigid : Role::Generic, name));
  }
  Diagnostic& error =
      state_.report(Code::UnknownTypeVariable, span, concat(state_.quote(name), " is not a parameter of this type"));
  std::vector<Symbol> candidates(variables_.size());
  std::ranges::transform(variables_, candidates.begin(), [&](TypeId variable) { return types.name(variable); });
  for (const auto& [prelude_name, declared] : state_.outer.types) candidates.push_back(prelude_name);
  if (!state_.suggest(error, name, candidates)) error.hint = "list it in brackets after the name of the type";
  return Types::error;
}

TypeId Annotations::resolve_hole(Span span) {
  if (site_ >= AnnotationSite::Signature) return state_.types.variable();
  state_.report(Code::UnexpectedTypeHole, span, "nothing here can fill in a type hole").hint = "write the type in full";
  return Types::error;
}

bool require_annotated(ModuleState& state, TypeId annotated, TypeId found, Span span, ast::AnnotationId annotation) {
  Diagnostic* error = state.require(annotated, found, span);
  if (error != nullptr && annotation) {
    state.relate(*error, state.syntax.annotations[annotation].span, "expected because of this");
  }
  return error == nullptr;
}

}  // namespace xo::check
