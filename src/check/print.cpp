#include "check/print.hpp"

#include <map>

#include "base/text.hpp"
#include "check/type_printer.hpp"
#include "syntax/print.hpp"

namespace xo::check {
namespace {

constexpr size_t listed_type_limit = 10'000;

class InterfacePrinter {
 public:
  InterfacePrinter(const Context& context, const project::Project& project, const Program& program, ModuleId module)
      : context_(context),
        program_(program),
        module_(module),
        syntax_(project.modules[module].syntax),
        typed_(program.modules[module]),
        names_(context, project, program, module, listed_type_limit) {}

  std::string run() {
    add_public(syntax_.types, &InterfacePrinter::custom_type);
    add_public(syntax_.aliases, &InterfacePrinter::alias);
    add_public(syntax_.constants, &InterfacePrinter::constant);
    add_public(syntax_.functions, &InterfacePrinter::function);
    add_public(syntax_.traits, &InterfacePrinter::trait);
    add_public(syntax_.effects, &InterfacePrinter::effect);
    for (const Impl& impl : program_.impls) {
      if (impl.module != module_) continue;
      names_.forget_variables();
      entries_[impl.span.begin] = concat("impl ", constraint(impl.head), where(impl.constraints));
    }
    std::erase_if(entries_, [](const auto& entry) { return entry.second.empty(); });
    return join(entries_, "\n", [](const auto& entry) { return entry.second + "\n"; });
  }

 private:
  std::string_view text(Symbol symbol) const { return context_.symbols[symbol]; }

  void add_public(const auto& declarations, std::string (InterfacePrinter::*print)(size_t)) {
    for (size_t index = 0; index < declarations.size(); ++index) {
      if (!declarations[index].is_public) continue;
      names_.forget_variables();
      entries_[declarations[index].span.begin] = (this->*print)(index);
    }
  }

  std::string type_head(ast::Name name, const std::vector<ast::Name>& parameters) const {
    if (parameters.empty()) return std::string(text(name.symbol));
    return concat(text(name.symbol), '(', join(parameters, ", ", [&](ast::Name each) { return text(each.symbol); }),
                  ')');
  }

  std::string variant(const Variant& variant) {
    const auto field = [&](const Field& each) {
      return concat(each.label ? concat(text(each.label), ": ") : "", names_.print(each.type));
    };
    return concat("  ", text(variant.name),
                  variant.fields.empty() ? "" : concat('(', join(variant.fields, ", ", field), ')'));
  }

  std::string custom_type(size_t index) {
    const ast::CustomType& type = syntax_.types[index];
    std::string out = concat(type.is_opaque ? "pub opaque type " : "pub type ", type_head(type.name, type.parameters));
    if (type.is_opaque || type.variants.empty()) return out;
    const std::vector<Variant>& variants = program_.definitions[typed_.types[index]].variants;
    return concat(out, " {\n", join(variants, "\n", [&](const Variant& each) { return variant(each); }), "\n}");
  }

  std::string alias(size_t index) {
    const ast::TypeAlias& alias = syntax_.aliases[index];
    return concat("pub type ", type_head(alias.name, alias.parameters), " = ", names_.print(typed_.aliases[index]));
  }

  std::string constant(size_t index) {
    return concat("pub const ", text(syntax_.constants[index].name.symbol), ": ",
                  names_.print(program_.constants[typed_.constants[index]].type));
  }

  std::string constraint(Constraint each) {
    return concat(text(program_.traits[each.trait].name), '(', names_.print(each.type), ')');
  }

  std::string where(std::span<const Constraint> constraints) {
    return constraints.empty() ? ""
                               : " where " + join(constraints, ", ", [&](Constraint each) { return constraint(each); });
  }

  std::string members(const std::vector<uint32_t>& functions) {
    const auto member = [&](uint32_t index) {
      names_.forget_variables();
      return concat("  ", signature(index), '\n');
    };
    return concat(" {\n", join(functions, "", member), '}');
  }

  std::string trait(size_t index) {
    const ast::Trait& trait = syntax_.traits[index];
    return concat("pub trait ", type_head(trait.name, {trait.parameter}), members(trait.functions));
  }

  std::string effect(size_t index) {
    return concat("pub effect ", text(syntax_.effects[index].name.symbol), members(syntax_.effects[index].functions));
  }

  // Nothing for a function that is shown with its trait or effect.
  std::string function(size_t index) {
    return syntax_.functions[index].owner == ast::Owner::Module ? "pub " + signature(index) : "";
  }

  std::string signature(size_t index) {
    const ast::Function& function = syntax_.functions[index];
    const TypeId type = program_.types.resolve(program_.functions[typed_.functions[index]].type);
    const std::span<const TypeId> signature = program_.types.arguments(type);
    names_.reserve_names(type);
    std::string out = concat("fn ", text(function.name.symbol), '(');
    for (size_t position = 0; position < function.parameters.size(); ++position) {
      const ast::Parameter& parameter = function.parameters[position];
      append(out, position > 0 ? ", " : "", parameter.label ? concat(text(parameter.label.symbol), ' ') : "",
             context_.sources[syntax_.file].slice(syntax_.patterns[parameter.pattern].span), ": ",
             names_.print(signature[position]));
    }
    append(out, ") -> ", names_.print(signature.back()));
    const std::span<const Constraint> constraints = program_.functions[typed_.functions[index]].constraints;
    return out + where(constraints.subspan(function.owner == ast::Owner::Trait ? 1 : 0));
  }

  const Context& context_;
  const Program& program_;
  ModuleId module_;
  const ast::Module& syntax_;
  const TypedModule& typed_;
  TypePrinter names_;
  // By position in the source.
  std::map<uint32_t, std::string> entries_;
};

}  // namespace

std::string print_interface(const Context& context, const project::Project& project, const Program& program,
                            ModuleId module) {
  return InterfacePrinter(context, project, program, module).run();
}

std::string print_typed(const Context& context, const project::Project& project, const Program& program,
                        ModuleId module) {
  const ast::Module& syntax = project.modules[module].syntax;
  const TypedModule& typed = program.modules[module];
  // Each function names its variables afresh.
  std::map<ast::ExprId, TypeId> signatures;
  for (size_t index = 0; index < syntax.functions.size(); ++index) {
    signatures[syntax.functions[index].body] = program.functions[typed.functions[index]].type;
  }
  TypePrinter names(context, project, program, module, listed_type_limit);
  return syntax::print_ast(context, syntax, [&](ast::ExprId expr) {
    if (const auto body = signatures.find(expr); body != signatures.end()) {
      names.forget_variables();
      names.print(body->second);
    }
    return typed.expr_types[expr] ? names.print(typed.expr_types[expr]) : std::string();
  });
}

}  // namespace xo::check
