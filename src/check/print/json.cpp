// The JSON of a module's declarations.
#include <array>
#include <utility>

#include "check/print/json_nodes.hpp"
#include "check/print/print.hpp"
#include "syntax/attribute_names.hpp"

namespace xo::check {
namespace {

constexpr int format_version = 1;

class JsonPrinter : JsonNodes {
 public:
  JsonPrinter(const Context& context, const project::Project& project, const Program& program, ModuleId module,
              Detail detail)
      : JsonNodes(context, project, program, module),
        program_(program),
        module_(project.modules[module]),
        syntax_(module_.syntax),
        typed_(program.modules[module]),
        is_whole_(detail == Detail::Everything) {}

  Json run() {
    Json root{{"version", format_version}, {"module", of(module_.name)}, {"file", module_.relative_path}};
    if (is_whole_) root["imports"] = imports();
    root["types"] = declarations(syntax_.types, &JsonPrinter::describe_type);
    root["aliases"] = declarations(syntax_.aliases, &JsonPrinter::describe_alias);
    root["constants"] = declarations(syntax_.constants, &JsonPrinter::describe_constant);
    root["functions"] = declarations(syntax_.functions, &JsonPrinter::describe_function);
    root["traits"] = declarations(syntax_.traits, &JsonPrinter::describe_trait);
    root["effects"] = declarations(syntax_.effects, &JsonPrinter::describe_effect);
    if (is_whole_) root["statements"] = each(syntax_.statements);
    root["type_table"] = std::move(type_table);
    return root;
  }

 private:
  static Json message(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

  Json imports() {
    Json array = Json::array();
    for (const ast::Import& import : syntax_.imports) {
      Json names = Json::array();
      for (const ast::ImportedName& name : import.names)
        names.push_back({{"name", of(name.name)}, {"alias", of(name.alias)}, {"is_type", name.is_type}});
      array.push_back({{"module", of(import.path)},
                       {"name", of(import.local_name)},
                       {"names", std::move(names)},
                       {"span", of(import.span)}});
    }
    return array;
  }

  Json declarations(const auto& all, void (JsonPrinter::*describe)(size_t, Json&)) {
    Json array = Json::array();
    for (size_t index = 0; index < all.size(); ++index) {
      const ast::Declaration& declaration = all[index];
      if (!is_whole_ && !declaration.is_public) continue;
      array.push_back({{"name", of(declaration.name)},
                       {"span", of(declaration.span)},
                       {"public", declaration.is_public},
                       {"internal", declaration.attributes.internal},
                       {"deprecated", message(declaration.attributes.deprecated)},
                       {"documentation", declaration.documentation}});
      (this->*describe)(index, array.back());
    }
    return array;
  }

  void describe_type(size_t index, Json& object) {
    const ast::CustomType& type = syntax_.types[index];
    const TypeDefinition& definition = program_.definitions[typed_.types[index]];
    object["opaque"] = type.is_opaque;
    object["parameters"] = each(definition.parameters);
    Json& variants = object["variants"] = Json::array();
    for (size_t number = 0; number < type.variants.size() && (is_whole_ || !type.is_opaque); ++number) {
      const ast::Variant& variant = type.variants[number];
      Json fields = Json::array();
      for (const Field& field : definition.variants[number].fields)
        fields.push_back({{"label", of(field.label)}, {"type", of(field.type)}});
      variants.push_back({{"name", of(variant.name)},
                          {"span", of(variant.span)},
                          {"deprecated", message(variant.deprecated)},
                          {"documentation", variant.documentation},
                          {"fields", std::move(fields)}});
    }
  }

  void describe_alias(size_t index, Json& object) {
    object["parameters"] = each(syntax_.aliases[index].parameters);
    object["type"] = of(typed_.aliases[index]);
  }

  void describe_constant(size_t index, Json& object) {
    object["type"] = of(program_.constants[typed_.constants[index]].type);
    if (is_whole_) object["value"] = of(syntax_.constants[index].value);
  }

  void describe_function(size_t index, Json& object) {
    const ast::Function& function = syntax_.functions[index];
    object["type"] = of(program_.functions[typed_.functions[index]].type);
    object["parameters"] = each(function.parameters);
    Json& externals = object["externals"] = Json::array();
    for (const ast::External& external : function.attributes.externals)
      externals.push_back(
          {{"target", syntax::spelling(external.target)}, {"module", external.module}, {"name", external.name}});
    constexpr std::array<std::string_view, 4> owners{"module", "trait", "impl", "effect"};
    object["owner"] = owners[std::to_underlying(function.owner)];
    Json& constraints = object["constraints"] = Json::array();
    for (const Constraint& constraint : program_.functions[typed_.functions[index]].constraints)
      constraints.push_back({{"trait", of(program_.traits[constraint.trait].name)}, {"type", of(constraint.type)}});
    if (is_whole_) object["body"] = of(function.body);
  }

  void describe_trait(size_t index, Json& object) { object["functions"] = names_of(syntax_.traits[index].functions); }

  void describe_effect(size_t index, Json& object) { object["functions"] = names_of(syntax_.effects[index].functions); }

  Json names_of(const std::vector<uint32_t>& functions) {
    Json array = Json::array();
    for (const uint32_t index : functions) array.push_back(of(syntax_.functions[index].name));
    return array;
  }

  const Program& program_;
  const project::Module& module_;
  const ast::Module& syntax_;
  const TypedModule& typed_;
  bool is_whole_;
};

}  // namespace

std::string print_json(const Context& context, const project::Project& project, const Program& program, ModuleId module,
                       Detail detail) {
  return JsonPrinter(context, project, program, module, detail)
             .run()
             .dump(-1, ' ', false, Json::error_handler_t::replace) +
         '\n';
}

}  // namespace xo::check
