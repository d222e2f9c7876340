#include "check/print/declaration_printer.hpp"

#include "base/text.hpp"

namespace xo::check {

DeclarationPrinter::DeclarationPrinter(const Context& context, const project::Project& project, const Program& program,
                                       ModuleId module, size_t limit)
    : context_(context),
      program_(program),
      syntax_(project.modules[module].syntax),
      typed_(program.modules[module]),
      names_(context, project, program, module, limit) {}

std::string DeclarationPrinter::type_head(ast::Name name, const std::vector<ast::Name>& parameters) const {
  if (parameters.empty()) return std::string(text(name.symbol));
  return concat(text(name.symbol), '(', join(parameters, ", ", [&](ast::Name each) { return text(each.symbol); }), ')');
}

std::string DeclarationPrinter::variant(const Variant& variant) {
  const auto field = [&](const Field& each) {
    return concat(each.label ? concat(text(each.label), ": ") : "", names_.print(each.type));
  };
  return concat(text(variant.name), variant.fields.empty() ? "" : concat('(', join(variant.fields, ", ", field), ')'));
}

std::string DeclarationPrinter::custom_type(size_t index) {
  names_.forget_names();
  const ast::CustomType& type = syntax_.types[index];
  std::string out = concat(type.is_opaque ? "opaque type " : "type ", type_head(type.name, type.parameters));
  if (type.is_opaque || type.variants.empty()) return out;
  const std::vector<Variant>& variants = program_.definitions[typed_.types[index]].variants;
  return concat(out, " {\n  ", join(variants, "\n  ", [&](const Variant& each) { return variant(each); }), "\n}");
}

std::string DeclarationPrinter::alias(size_t index) {
  names_.forget_names();
  const ast::TypeAlias& alias = syntax_.aliases[index];
  return concat("type ", type_head(alias.name, alias.parameters), " = ", names_.print(typed_.aliases[index]));
}

std::string DeclarationPrinter::constant(size_t index) {
  names_.forget_names();
  return concat("const ", text(syntax_.constants[index].name.symbol), ": ",
                names_.print(program_.constants[typed_.constants[index]].type));
}

std::string DeclarationPrinter::function(size_t index) {
  names_.forget_names();
  const ast::Function& function = syntax_.functions[index];
  const TypeId type = program_.types.resolve(program_.functions[typed_.functions[index]].type);
  const std::span<const TypeId> signature = program_.types.arguments(type);
  // After an error, the function may have no function type.
  const auto part = [&](size_t position) { return names_.print(signature.empty() ? type : signature[position]); };
  names_.reserve_names(type);
  std::string out = concat("fn ", text(function.name.symbol), '(');
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    const ast::Parameter& parameter = function.parameters[position];
    append(out, position > 0 ? ", " : "", parameter.label ? concat(text(parameter.label.symbol), ' ') : "",
           context_.sources[syntax_.file].slice(syntax_.patterns[parameter.pattern].span), ": ", part(position));
  }
  append(out, ") -> ", part(function.parameters.size()));
  const std::span<const Constraint> constraints = program_.functions[typed_.functions[index]].constraints;
  return out + where(constraints.subspan(function.owner == ast::Owner::Trait && !constraints.empty() ? 1 : 0));
}

std::string DeclarationPrinter::constraint(Constraint each) {
  return concat(text(program_.traits[each.trait].name), '(', names_.print(each.type), ')');
}

std::string DeclarationPrinter::where(std::span<const Constraint> constraints) {
  if (constraints.empty()) return {};
  return " where " + join(constraints, ", ", [&](Constraint each) { return constraint(each); });
}

std::string DeclarationPrinter::members(const std::vector<uint32_t>& functions) {
  return concat(" {\n", join(functions, "", [&](uint32_t index) { return concat("  ", function(index), '\n'); }), '}');
}

std::string DeclarationPrinter::trait(size_t index) {
  const ast::Trait& trait = syntax_.traits[index];
  return concat("trait ", type_head(trait.name, {trait.parameter}), members(trait.functions));
}

std::string DeclarationPrinter::effect(size_t index) {
  return concat("effect ", text(syntax_.effects[index].name.symbol), members(syntax_.effects[index].functions));
}

std::string DeclarationPrinter::impl(const Impl& impl) {
  names_.forget_names();
  const std::string head = constraint(impl.head);
  return concat("impl ", head, where(impl.constraints));
}

}  // namespace xo::check
