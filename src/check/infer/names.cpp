#include "check/infer/names.hpp"

#include <array>
#include <utility>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "check/declare/lookup.hpp"
#include "check/infer/fields.hpp"

namespace xo::check {

TypeId Names::infer(ast::ExprId id, const ast::Variable& variable) {
  if (const Binding* binding = scope_.bindings.find(variable.name)) return use_binding(id, *binding);
  const ast::Name name{variable.name, state_.span(id)};
  if (const DeclaredValue* value = peek_value(state_, name.symbol)) {
    // In the REPL, `let x = x + 1` means the `x` of an earlier entry.
    const bool is_unbound = scope_.place() == FrameKind::TopLevel && std::holds_alternative<GlobalId>(value->reference);
    const DeclaredValue* earlier = is_unbound ? state_.outer.values.find(name.symbol) : nullptr;
    return use_declared(id, earlier != nullptr ? earlier : find_value(state_, {}, name));
  }
  report_unknown_value(state_, name, scope_.bindings.names());
  return Types::error;
}

std::optional<TypeId> Names::infer_member(ast::ExprId id, const ast::FieldAccess& access) {
  const auto* variable = state_.as<ast::Variable>(access.subject);
  if (variable == nullptr) return std::nullopt;
  const ast::Name name{variable->name, state_.span(access.subject)};
  if (is_module(name.symbol, access.field.symbol)) return use_declared(id, find_value(state_, name, access.field));
  if (scope_.bindings.find(name.symbol) != nullptr || peek_value(state_, name.symbol) != nullptr) return std::nullopt;
  report_unknown_module(state_, name, scope_.bindings.names());
  return Types::error;
}

TypeId Names::use_binding(ast::ExprId id, const Binding& binding) {
  state_.typed.references[id] = binding.reference;
  const auto* local = std::get_if<LocalId>(&binding.reference);
  if (local == nullptr) return binding.type;
  if (binding.depth < scope_.depth()) state_.typed.locals[*local].is_captured = true;
  if (!scope_.has_released_variables() || state_.typed.locals[*local].function) return binding.type;
  GenericUse use{.local = *local, .expr = id};
  const TypeId type = state_.types.instantiate_released(binding.type, use.instances);
  if (!use.instances.empty() && !guesses_.is_guessing()) generaliser_.note_generic_use(std::move(use));
  return type;
}

TypeId Names::use_declared(ast::ExprId id, const DeclaredValue* value) {
  if (value == nullptr) return Types::error;
  state_.typed.references[id] = value->reference;
  if (const auto* conversion = std::get_if<Conversion>(&value->reference))
    return state_.types.function(std::array{numbers_.fresh(Numeric::Any), state_.simple(conversion->target)});
  if (!guesses_.is_guessing()) solver_.note_use(id);
  const TypeId declared = state_.as_seen(declared_type(value->reference));
  if (const auto* global = std::get_if<GlobalId>(&value->reference)) {
    if (!check_global_use(id, *global)) return Types::error;
    // Only that of an earlier entry of the REPL can be generic.
    return state_.program.globals[*global].module == state_.id ? declared : state_.types.instantiate(declared);
  }
  const TypeId type = state_.types.instantiate(declared);
  const auto* function = std::get_if<FunctionId>(&value->reference);
  if (function != nullptr && type != declared && state_.environment.functions[*function].is_in_progress &&
      !guesses_.is_guessing()) {
    generaliser_.note_early_use(*function, id);
  }
  return type;
}

// For a module variable that is not in the lexical scope.
bool Names::check_global_use(ast::ExprId id, GlobalId global) {
  const GlobalDetails& details = state_.environment.globals[global];
  const FrameKind place = scope_.place();
  if (place == FrameKind::Function && !details.rebinding) return true;
  if (place != FrameKind::Constant && state_.program.globals[global].module != state_.id) return true;
  const std::string name = state_.quote(state_.program.globals[global].name);
  const auto report = [&](Code code, std::string message) -> Diagnostic& {
    Diagnostic& error = state_.report(code, state_.span(id), std::move(message));
    const ModuleId home = state_.program.globals[global].module;
    error.related.push_back({{state_.environment.project.modules[home].syntax.file, details.span}, "bound here"});
    return error;
  };
  if (place == FrameKind::TopLevel) {
    report(Code::UsedBeforeBound, concat(name, " is used before it is bound"));
  } else if (place == FrameKind::Constant) {
    report(Code::GlobalInConstant, concat("a constant cannot use the variable ", name));
  } else if (details.rebinding) {
    Diagnostic& error = report(Code::AmbiguousGlobal, concat("a function cannot use ", name, ", which is bound twice"));
    state_.relate(error, *details.rebinding, "and again here");
    error.hint = "rename one, or bind it once with `let mut` and assign to it";
  }
  return false;
}

TypeId Names::declared_type(const Reference& reference) const {
  const Program& program = state_.program;
  return std::visit(
      Overloaded{
          [&](FunctionId function) { return program.functions[function].type; },
          [&](ConstantId constant) { return program.constants[constant].type; },
          [&](GlobalId global) { return program.globals[global].type; },
          [&](Constructor constructor) { return state_.environment.details(constructor).constructor_type; },
          [](const auto&) { return Types::error; },
      },
      reference);
}

// `x.y` is a field if `x` is a value that has one. Failing that, it is a member of the module `x` if there is one.
bool Names::is_module(Symbol subject, Symbol member) const {
  if (scope_.place() == FrameKind::Constant && state_.syntax.dialect == ast::Dialect::Gleam) return true;
  const ImportedModule* module = state_.imports.find(subject);
  if (module == nullptr) return false;
  TypeId type;
  if (const Binding* binding = scope_.bindings.find(subject)) {
    type = binding->type;
  } else if (const DeclaredValue* value = peek_value(state_, subject)) {
    type = state_.as_seen(declared_type(value->reference));
  } else {
    return true;
  }
  if (find_field(state_, type, member)) return false;
  // A function has no fields, so the module is what was meant.
  if (state_.types.kind(state_.types.resolve(type)) == TypeKind::Function) return true;
  return module->names == nullptr || peek_export(*module->names, member) != nullptr;
}

}  // namespace xo::check
