#include "check/environment.hpp"

#include <unordered_map>
#include <utility>

namespace xo::check {
namespace {

DefinitionId add_prelude_type(Environment& environment, std::string_view text, std::vector<TypeId> parameters = {}) {
  const Symbol name = environment.context.symbols.intern(text);
  DeclaredType& declared = environment.prelude.types[name];
  declared.is_public = true;
  declared.is_from_prelude = true;
  declared.parameters = parameters;
  const DefinitionId definition = environment.define_type(name, {}, std::move(parameters));
  declared.type = environment.simple_type(definition);
  return definition;
}

void add_prelude_constructor(Environment& environment, DefinitionId definition, std::string_view text,
                             std::vector<Field> fields = {}) {
  const Symbol name = environment.context.symbols.intern(text);
  DeclaredValue& declared = environment.prelude.values[name];
  declared.is_public = true;
  declared.reference = environment.define_variant(definition, {name, std::move(fields)});
}

// In the order of the ids in `prelude`.
void declare_prelude(Environment& environment) {
  Symbols& symbols = environment.context.symbols;
  const auto parameter = [&](std::string_view name) {
    return environment.program.types.variable(Role::Generic, symbols.intern(name));
  };
  environment.prelude.module_name = symbols.intern("gleam");
  for (const char* name : {"Int", "Float", "String", "BitArray", "UtfCodepoint", "Bool", "Nil"}) {
    add_prelude_type(environment, name);
  }
  add_prelude_constructor(environment, prelude::bool_type, "False");
  add_prelude_constructor(environment, prelude::bool_type, "True");
  add_prelude_constructor(environment, prelude::nil_type, "Nil");

  const TypeId element = parameter("a");
  const DefinitionId list = add_prelude_type(environment, "List", {element});
  environment.define_variant(list, {symbols.intern("[]"), {}});
  environment.define_variant(list, {symbols.intern("[..]"), {{{}, element}, {{}, environment.simple_type(list)}}});

  const TypeId value = parameter("value");
  const TypeId error = parameter("error");
  const DefinitionId result = add_prelude_type(environment, "Result", {value, error});
  add_prelude_constructor(environment, result, "Ok", {{{}, value}});
  add_prelude_constructor(environment, result, "Error", {{{}, error}});
}

void declare_numbers(Environment& environment) {
  for (uint32_t format = 0; format < number_formats.size(); ++format) {
    const Symbol name = environment.context.symbols.intern(number_formats[format].name);
    const DefinitionId type =
        format < first_sized_format ? DefinitionId(format) : environment.define_type(name, {}, {});
    for (Namespace* names : {&environment.numbers, &environment.runtime_numbers}) {
      if (format >= first_machine_format && names == &environment.numbers) continue;
      names->types[name].type = environment.simple_type(type);
      names->values[name].reference = Conversion{type};
    }
  }
}

bool is_represented(const Program& program, TypeId type) {
  const DefinitionId definition = program.types.definition(program.types.resolve(type));
  return definition && program.definitions[definition].representation;
}

TypeId reveal(Program& program, TypeId type, std::unordered_map<TypeId, TypeId>& known) {
  Types& types = program.types;
  type = types.resolve(type);
  if (const auto found = known.find(type); found != known.end()) return found->second;
  if (is_represented(program, type)) {
    const TypeDefinition& definition = program.definitions[types.definition(type)];
    const TypeId inside = types.substitute(definition.representation, definition.parameters, types.arguments(type));
    return known[type] = reveal(program, inside, known);
  }
  std::vector<TypeId> arguments;
  for (const TypeId argument : types.arguments(type)) arguments.push_back(reveal(program, argument, known));
  return known[type] = types.with_arguments(type, arguments);
}

// The declarations of a module follow those of the modules before it, and a polyfill comes with its module.
template <typename Key>
size_t count_declared_before(const auto& table, ModuleId first) {
  size_t count = table.size();
  while (count > 0 && table[Key(count - 1)].module && table[Key(count - 1)].module >= first) --count;
  return count;
}

}  // namespace

static_assert(prelude::number_format(prelude::u64_type).transform([](uint32_t format) {
  return number_formats[format].name;
}) == "U64");

Environment::Environment(Context& context, const project::Project& project, Program& program)
    : context(context), project(project), program(program) {
  declare_prelude(*this);
  declare_numbers(*this);
  session = prelude;
}

DefinitionId Environment::define_type(Symbol name, ModuleId module, std::vector<TypeId> parameters) {
  definitions.add({.type = program.types.named(DefinitionId(definitions.size()), parameters)});
  return program.definitions.add({.name = name, .module = module, .parameters = std::move(parameters)});
}

Constructor Environment::define_variant(DefinitionId definition, Variant variant) {
  std::vector<Variant>& variants = program.definitions[definition].variants;
  const auto index = static_cast<uint32_t>(variants.size());
  VariantDetails added;
  std::vector<TypeId> signature;
  for (const Field& field : variant.fields) {
    added.labels.push_back(field.label);
    signature.push_back(field.type);
  }
  signature.push_back(program.types.with_variant(simple_type(definition), index));
  added.constructor_type = variant.fields.empty() ? signature.back() : program.types.function(signature);
  definitions[definition].variants.push_back(std::move(added));
  variants.push_back(std::move(variant));
  return {definition, index};
}

void Environment::forget_modules_from(ModuleId first) {
  const auto truncate = [&]<typename Key>(Key, auto& table, auto&... parallel) {
    table.resize(count_declared_before<Key>(table, first));
    (parallel.resize(table.size()), ...);
  };
  truncate(DefinitionId(), program.definitions, definitions);
  truncate(FunctionId(), program.functions, functions);
  truncate(ConstantId(), program.constants, constants);
  truncate(GlobalId(), program.globals, globals);
  truncate(TraitId(), program.traits);
  truncate(ImplId(), program.impls);
  truncate(EffectId(), program.effects);
  std::erase_if(impls, [&](const auto& entry) { return entry.second.index >= program.impls.size(); });
  if (open_entry >= first) open_entry = {};
  program.modules.resize(first.index);
  namespaces.resize(first.index);
}

bool Environment::is(TypeId type, Known known) const {
  const DefinitionId definition = program.types.definition(program.types.resolve(type));
  return definition && definitions[definition].known == known;
}

ImplKey Environment::key_of(Constraint constraint) const {
  const Types& types = program.types;
  // Later stages choose an impl by the representation.
  const TypeId type =
      types.resolve(is_represented(program, constraint.type) ? revealed(constraint.type) : constraint.type);
  return {constraint.trait, types.kind(type), types.definition(type), types.arguments(type).size()};
}

const ast::Function& Environment::syntax_of(FunctionId function) const {
  const Function& declared = program.functions[function];
  return project.modules[declared.module].syntax.functions[declared.index];
}

TypeId Environment::field_type(TypeId record, const Field& field) const {
  Types& types = program.types;
  record = types.resolve(record);
  return types.substitute(field.type, program.definitions[types.definition(record)].parameters,
                          types.arguments(record));
}

TypeId Environment::revealed(TypeId type) const {
  std::unordered_map<TypeId, TypeId> known;
  return reveal(program, type, known);
}

}  // namespace xo::check
