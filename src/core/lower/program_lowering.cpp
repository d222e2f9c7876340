// Lowers the declarations of a program: its types, its globals, and a function for each function, constant and list
// of top-level statements.
#include "core/lower/program_lowering.hpp"

#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/lower/function_lowering.hpp"
#include "project/paths.hpp"
#include "project/scripts.hpp"

namespace xo::core {

static_assert(string_definition.index == check::prelude::string_type.index &&
              bit_array_definition.index == check::prelude::bit_array_type.index &&
              codepoint_definition.index == check::prelude::codepoint_type.index &&
              bool_definition.index == check::prelude::bool_type.index &&
              nil_definition.index == check::prelude::nil_type.index &&
              list_definition.index == check::prelude::list_type.index);

ProgramLowering::ProgramLowering(Context& context, const project::Project& project, const check::Program& checked,
                                 const LowerOptions& options)
    : context(context), project(project), checked(checked), options(options), literals(project, checked) {
  program.is_library = project.is_library;
  program.is_interpreted = options.vm;
  program.follows_javascript = project.follows_javascript;
  program.scripts = project.scripts;
  program.is_test = project.goal == project::Goal::Tests;
  if (project.directory) program.polyfill_directory = concat(*project.directory, project::polyfill_folder);
  program.host = options.javascript ? Host::JavaScript : Host::Wasm;
  if (options.target == ast::Target::C) program.host = Host::C;
}

Program ProgramLowering::run() && {
  extend();
  add_entry_points(*this);
  add_offers(*this);
  lower_wanted_functions();
  return std::move(program);
}

void ProgramLowering::extend() {
  const auto new_modules = project.modules.ids_from(initialisers.size());
  const auto new_constants = checked.constants.ids_from(constants_.size());
  unhandled_.clear();
  converted_.resize(checked.types.size());
  program.paths.resize(context.sources.size());
  for (const project::ModuleId id : new_modules) {
    const project::Module& module = project.modules[id];
    program.paths[module.syntax.file] = module.relative_path;
    if (options.split && module.origin != project::Origin::Runtime && !is_only_for_scripts(id))
      program.split_modules.emplace_back(context.symbols[module.name]);
  }
  if (program.types.definitions().size() < checked.definitions.size()) define_types();
  declare_functions();
  for (const check::GlobalId id : checked.globals.ids_from(program.globals.size())) {
    const check::Global& global = checked.globals[id];
    std::string name = concat(context.symbols[project.modules[global.module].name], '.', context.symbols[global.name]);
    const project::Module& module = project.modules[global.module];
    program.globals.add({std::move(name),
                         convert(global.type),
                         {},
                         home_of(global.module),
                         module.origin != project::Origin::Runtime,
                         global.is_mutable,
                         module.syntax.attributes.scratch});
  }
  for (const check::Impl& impl : checked.impls) {
    const TypeConstructor type = program.types[convert(impl.head.type)].constructor();
    for (size_t index = 0; index < impl.methods.size(); ++index)
      program.impls[{id_of(checked.traits[impl.head.trait].methods[index]), type}] = id_of(impl.methods[index]);
  }

  lower_wanted_functions();
  for (check::ConstantId id : new_constants) {
    if (checked.constants[id].is_misfit) continue;
    Function function = FunctionLowering(*this, checked.constants[id].module).lower_constant(id);
    program.functions[id_of(id)] = std::move(function);
  }
  for (project::ModuleId module : new_modules) initialisers.add(FunctionLowering(*this, module).lower_top_level());
  lower_wanted_functions();
}

FunctionId ProgramLowering::id_of(check::FunctionId function) {
  want(function);
  return functions_[function];
}

void ProgramLowering::want(check::FunctionId function) {
  if (!is_wanted_[function]) waiting_.push_back(function);
  is_wanted_[function] = true;
}

void ProgramLowering::lower_wanted_functions() {
  while (!waiting_.empty()) {
    for (const check::FunctionId id : std::exchange(waiting_, {})) {
      Function function = FunctionLowering(*this, checked.functions[id].module).lower_function(id);
      program.functions[functions_[id]] = std::move(function);
    }
  }
}

bool ProgramLowering::is_only_for_scripts(project::ModuleId module) const {
  return project.scripts && module.index >= project.scripts->first_extra_module;
}

std::string ProgramLowering::home_of(project::ModuleId module) const {
  if (!options.split) return {};
  const project::Module& source = project.modules[module];
  // It may import the entry, which must be the last part.
  if (source.origin != project::Origin::Runtime && is_only_for_scripts(module)) return program.split_modules.back();
  return std::string(source.origin == project::Origin::Runtime ? runtime_home : context.symbols[source.name]);
}

const ast::Function& ProgramLowering::syntax_of(check::FunctionId function) const {
  const check::Function& declared = checked.functions[function];
  return project.modules[declared.module].syntax.functions[declared.index];
}

FunctionId ProgramLowering::entry_of(check::FunctionId function) {
  if (checked.functions[function].needs.empty()) return id_of(function);
  return program.functions.add(FunctionLowering(*this, checked.functions[function].module).lower_entry(function));
}

void ProgramLowering::leave_to_host(check::FunctionId operation, check::FunctionId user, Location location) {
  const bool has_host = !options.stands_alone && (program.host != Host::C || program.is_library);
  if (has_host || !unhandled_.insert(operation).second) return;
  Diagnostic& error = context.diagnostics.report(Code::UnhandledEffect, location, {});
  check::explain_need(error, context, project, checked, user, operation);
  error.hint = "put a `handle` around it, or build the program for a host that supplies the operation";
}

TypeId ProgramLowering::convert(check::TypeId type) {
  type = checked.types.resolve(type);
  if (converted_[type]) return converted_[type];
  check::TypeKind kind = checked.types.kind(type);
  if (kind == check::TypeKind::Error) bug("a type error was not reported");
  if (kind == check::TypeKind::Variable)
    return converted_[type] = program.types.intern(TypeKind::Parameter, {}, type.index);
  TypeList arguments;
  for (check::TypeId argument : checked.types.arguments(type)) arguments.push_back(convert(argument));
  if (kind == check::TypeKind::Named)
    return converted_[type] = convert_named(checked.types.definition(type), arguments);
  return converted_[type] =
             program.types.intern(kind == check::TypeKind::Tuple ? TypeKind::Tuple : TypeKind::Function, arguments);
}

std::optional<ast::BuiltIn> ProgramLowering::built_in(check::DefinitionId definition) const {
  const project::ModuleId module = checked.definitions[definition].module;
  if (!module || project.modules[module].origin != project::Origin::Runtime) return std::nullopt;
  const auto& declared = checked.modules[module].types;
  const auto found = std::ranges::find(declared, definition);
  if (found == declared.end()) return std::nullopt;
  return project.modules[module].syntax.types[found - declared.begin()].attributes.built_in;
}

TypeId ProgramLowering::convert_named(check::DefinitionId definition, TypeList arguments) {
  if (const std::optional<uint32_t> format = check::prelude::number_format(definition))
    return TypeId(*format) == address_type && options.target == ast::Target::Wasm ? u32_type : TypeId(*format);
  const check::TypeDefinition& source = checked.definitions[definition];
  if (source.representation) {
    Substitution substitution;
    for (size_t index = 0; index < arguments.size(); ++index)
      substitution[convert(source.parameters[index])] = arguments[index];
    return program.types.substitute(convert(source.representation), substitution);
  }
  const std::optional<ast::BuiltIn> kind = built_in(definition);
  if (kind == ast::BuiltIn::Buffer) return buffer_type;
  if (kind == ast::BuiltIn::External) return options.gc ? program.types.intern(TypeKind::External, {}) : buffer_type;
  if (kind == ast::BuiltIn::Cell) return program.types.intern(TypeKind::Slots, std::move(arguments), cell_identity);
  if (kind == ast::BuiltIn::Slots) return program.types.intern(TypeKind::Slots, std::move(arguments));
  return program.types.intern(TypeKind::Data, std::move(arguments), definition.index);
}

void ProgramLowering::define_types() {
  Table<DefinitionId, Definition> definitions;
  for (const check::TypeDefinition& source : checked.definitions) {
    Definition definition{.name = std::string(context.symbols[source.name]), .module = "gleam"};
    for (check::TypeId parameter : source.parameters) definition.parameters.push_back(convert(parameter));
    for (const check::Variant& variant : source.variants) {
      Variant& made = definition.variants.emplace_back(std::string(context.symbols[variant.name]));
      for (const check::Field& field : variant.fields) {
        made.fields.push_back(convert(field.type));
        made.labels.emplace_back(field.label ? context.symbols[field.label] : "");
      }
    }
    definitions.add(std::move(definition));
  }
  for (project::ModuleId id : project.modules.ids()) {
    const project::Module& module = project.modules[id];
    for (size_t index = 0; index < module.syntax.types.size(); ++index) {
      Definition& definition = definitions[DefinitionId(checked.modules[id].types[index].index)];
      definition.module = context.symbols[module.name];
      // What a polyfill makes of an external type stays its own business.
      definition.is_opaque |= module.syntax.types[index].is_opaque || module.subject;
      definition.is_built_in = module.origin == project::Origin::Runtime;
      definition.is_host_object = module.syntax.types[index].attributes.built_in == ast::BuiltIn::Object;
    }
  }
  definitions[string_definition].variants = {{"String", {buffer_type, u32_type, u32_type}}};
  definitions[bit_array_definition].variants = {{"BitArray", {buffer_type, int_type, int_type}}};
  definitions[codepoint_definition].variants = {{"UtfCodepoint", {int_type}}};
  definitions[list_definition].variants[empty_variant].name = "Empty";
  definitions[list_definition].variants[cons_variant].name = "Cons";
  program.types.define(std::move(definitions));
}

// Bodies call hooks, whose result types must be known by then.
void ProgramLowering::declare_functions() {
  for (check::FunctionId id : checked.functions.ids_from(functions_.size())) {
    functions_.add(program.functions.add({}));
    is_wanted_.add(false);
    if (project.modules[checked.functions[id].module].origin != project::Origin::Runtime) {
      want(id);
    } else if (syntax_of(id).owner == ast::Owner::Module && !checked.functions[id].is_misfit) {
      find_runtime_functions(id);
    }
  }
  while (constants_.size() < checked.constants.size()) constants_.add(program.functions.add({}));
}

void ProgramLowering::find_runtime_functions(check::FunctionId function) {
  const ast::Function& syntax = syntax_of(function);
  const TypeList& signature = program.types[convert(checked.functions[function].type)].arguments;
  std::string_view module = context.symbols[project.modules[checked.functions[function].module].name];
  std::string_view name = context.symbols[syntax.name.symbol];
  for (size_t index = 0; index < hook_table.size(); ++index) {
    if (hook_table[index].function != name || hook_table[index].module != module) continue;
    hook_sources[static_cast<Hook>(index)] = function;
    program.hooks[static_cast<Hook>(index)] = id_of(function);
    program.functions[id_of(function)].result = signature.back();
  }
  if (syntax.attributes.instance) {
    const Type& subject = program.types[signature[0]];
    auto operation = static_cast<Derivable>(*syntax.attributes.instance);
    program.instances[{operation, subject.kind, subject.identity}] = id_of(function);
  }
}

Program lower(Context& context, const project::Project& project, const check::Program& checked,
              const LowerOptions& options) {
  return ProgramLowering(context, project, checked, options).run();
}

}  // namespace xo::core
