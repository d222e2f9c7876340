// What a name refers to, and its type at one use.
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "check/declare/lookup.hpp"
#include "check/infer/inference.hpp"

namespace xo::check {

Inference::ScopeMark Inference::open_scope() const {
  return {scope_.size(), annotations_.variables().size()};
}

void Inference::close_scope(ScopeMark mark) {
  scope_.truncate(mark.bindings);
  if (annotations_.release_after(mark.type_variables)) has_released_variables_ = true;
}

TypeId Inference::infer_node(ExprId id, const ast::Variable& variable) {
  if (const Binding* binding = scope_.find(variable.name)) return use_binding(id, *binding);
  const ast::Name name{variable.name, state_.span(id)};
  if (const DeclaredValue* value = peek_value(state_, name.symbol)) {
    // In the REPL, `let x = x + 1` means the `x` of an earlier entry.
    const bool is_unbound =
        frames_.front().kind == FrameKind::TopLevel && std::holds_alternative<GlobalId>(value->reference);
    const DeclaredValue* earlier = is_unbound ? state_.outer.values.find(name.symbol) : nullptr;
    return use_declared(id, earlier != nullptr ? earlier : find_value(state_, {}, name));
  }
  report_unknown_value(state_, name, scope_.names());
  return Types::error;
}

TypeId Inference::use_binding(ExprId id, const Binding& binding) {
  typed_.references[id] = binding.reference;
  const auto* local = std::get_if<LocalId>(&binding.reference);
  if (local == nullptr) return binding.type;
  if (binding.depth < frames_.size()) typed_.locals[*local].is_captured = true;
  if (!has_released_variables_ || typed_.locals[*local].function) return binding.type;
  GenericUse use{.local = *local, .expr = id};
  const TypeId type = types_.instantiate_released(binding.type, use.instances);
  if (!use.instances.empty() && !is_guessing_) generic_uses_.push_back(std::move(use));
  return type;
}

TypeId Inference::use_declared(ExprId id, const DeclaredValue* value) {
  if (value == nullptr) return Types::error;
  typed_.references[id] = value->reference;
  if (const auto* conversion = std::get_if<Conversion>(&value->reference)) return infer_conversion(*conversion);
  if (!is_guessing_) solver_.note_use(id, item_, *group_);
  const TypeId declared = state_.as_seen(declared_type(value->reference));
  if (const auto* global = std::get_if<GlobalId>(&value->reference)) {
    if (!check_global_use(id, *global)) return Types::error;
    // Only that of an earlier entry of the REPL can be generic.
    return state_.program.globals[*global].module == state_.id ? declared : types_.instantiate(declared);
  }
  const TypeId type = types_.instantiate(declared);
  const auto* function = std::get_if<FunctionId>(&value->reference);
  if (function != nullptr && type != declared && state_.environment.functions[*function].is_in_progress &&
      !is_guessing_) {
    early_uses_.push_back({*function, id});
  }
  return type;
}

// For a module variable that is not in the lexical scope.
bool Inference::check_global_use(ExprId id, GlobalId global) {
  const GlobalDetails& details = state_.environment.globals[global];
  const FrameKind place = frames_.front().kind;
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

TypeId Inference::declared_type(const Reference& reference) const {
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

bool Inference::is_mutable(const Reference& reference) const {
  if (const auto* local = std::get_if<LocalId>(&reference)) return typed_.locals[*local].is_mutable;
  const auto* global = std::get_if<GlobalId>(&reference);
  return global != nullptr && state_.program.globals[*global].is_mutable;
}

// `x.y` is a field if `x` is a value that has one. Failing that, it is a member of the module `x` if there is one.
bool Inference::is_module_access(const ast::FieldAccess& access) {
  const auto* subject = state_.as<ast::Variable>(access.subject);
  if (subject == nullptr) return false;
  if (frames_.front().kind == FrameKind::Constant && state_.syntax.dialect == ast::Dialect::Gleam) return true;
  const ImportedModule* module = state_.imports.find(subject->name);
  if (module == nullptr) return false;
  TypeId type;
  if (const Binding* binding = scope_.find(subject->name)) {
    type = binding->type;
  } else if (const DeclaredValue* value = peek_value(state_, subject->name)) {
    type = state_.as_seen(declared_type(value->reference));
  } else {
    return true;
  }
  if (find_field(type, access.field.symbol)) return false;
  // A function has no fields, so the module is what was meant.
  if (types_.kind(types_.resolve(type)) == TypeKind::Function) return true;
  return module->names == nullptr || peek_export(*module->names, access.field.symbol) != nullptr;
}

}  // namespace xo::check
