// Lowers the declarations of a program: its types, its globals, and a function for each function, constant and list
// of top-level statements.
#include "core/lower/program_lowering.hpp"

#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/erlang/linker.hpp"
#include "core/lower/function_lowering.hpp"
#include "project/locate.hpp"
#include "project/paths.hpp"
#include "project/scripts.hpp"

namespace xo::core {

static_assert(string_definition.index == check::prelude::string_type.index &&
              bit_array_definition.index == check::prelude::bit_array_type.index &&
              codepoint_definition.index == check::prelude::codepoint_type.index &&
              bool_definition.index == check::prelude::bool_type.index &&
              nil_definition.index == check::prelude::nil_type.index &&
              list_definition.index == check::prelude::list_type.index);

namespace {

void define_prelude(std::vector<Definition>& definitions) {
  definitions[string_definition.index].variants = {{"String", {buffer_type, u32_type, u32_type}}};
  definitions[bit_array_definition.index].variants = {{"BitArray", {buffer_type, word_type, word_type}}};
  definitions[codepoint_definition.index].variants = {{"UtfCodepoint", {word_type}}};
  definitions[list_definition.index].variants[empty_variant].name = "Empty";
  definitions[list_definition.index].variants[cons_variant].name = "Cons";
}

void note_documentation(Program& program, const Definition& definition, const ast::CustomType& source) {
  const std::string name = concat(definition.module, '.', definition.name);
  program.documentation[name] = source.documentation;
  for (size_t index = 0; index < std::min(definition.variants.size(), source.variants.size()); ++index)
    program.documentation[concat(name, '.', definition.variants[index].name)] = source.variants[index].documentation;
}

}  // namespace

ProgramLowering::ProgramLowering(Context& context, const project::Project& project, const check::Program& checked,
                                 const LowerOptions& options, ModuleLoader load)
    : context(context),
      project(project),
      checked(checked),
      options(options),
      literals(project, checked),
      load_(std::move(load)) {
  program.runtime = this;
  program.is_library = project.is_library;
  program.target = options.target;
  program.ints_grow = options.overflow == Overflow::Grow;
  program.recurses_on_heap = options.recurses_on_heap;
  program.follows_javascript = project.follows_javascript;
  program.scripts = project.scripts;
  program.is_test = project.goal == project::Goal::Tests;
  if (project.entry) program.entry_name = context.symbols[project.modules[project.entry].name];
  if (project.directory) program.polyfill_directory = concat(*project.directory, project::polyfill_folder);
}

void ProgramLowering::run() {
  extend();
  add_entry_points(*this);
  add_offers(*this);
  lower_waiting();
}

void ProgramLowering::extend() {
  unhandled_.clear();
  declare_new_modules();
  lower_waiting();
}

void ProgramLowering::declare_new_modules() {
  converted_.resize(checked.types.size());
  program.paths.resize(context.sources.size());
  for (const project::ModuleId id : project.modules.ids_from(declared_modules_)) {
    const project::Module& module = project.modules[id];
    program.paths[module.syntax.file] = module.relative_path;
    if (module.origin == project::Origin::Runtime) runtime_modules_[context.symbols[module.name]] = id;
    if (options.target.is_split && module.origin != project::Origin::Runtime && !is_only_for_scripts(id))
      program.split_modules.emplace_back(context.symbols[module.name]);
  }
  if (program.types.definitions().size() < checked.definitions.size()) define_types();
  declare_functions();
  for (const check::GlobalId id : checked.globals.ids_from(globals_.size())) {
    const check::Global& global = checked.globals[id];
    std::string name = concat(context.symbols[project.modules[global.module].name], '.', context.symbols[global.name]);
    const project::Module& module = project.modules[global.module];
    globals_.add(program.globals.add({std::move(name),
                                      convert(global.type),
                                      {},
                                      home_of(global.module),
                                      module.origin != project::Origin::Runtime,
                                      global.is_mutable,
                                      module.syntax.attributes.scratch,
                                      module.syntax.attributes.per_thread}));
  }
  for (const check::Impl& impl : checked.impls) {
    const TypeConstructor type = program.types[convert(impl.head.type)].constructor();
    for (size_t index = 0; index < impl.methods.size(); ++index)
      program.impls[{id_of(checked.traits[impl.head.trait].methods[index]), type}] = id_of(impl.methods[index]);
  }
  declared_modules_ = project.modules.size();
}

project::ModuleId ProgramLowering::runtime_module(std::string_view name) {
  if (!runtime_modules_.contains(name)) {
    load_.runtime(name);
    declare_new_modules();
    lower_waiting();
  }
  return runtime_modules_.at(name);
}

project::ModuleId ProgramLowering::late_module(std::string_view name) {
  const project::ModuleId id = load_.late(name);
  declare_new_modules();
  lower_waiting();
  return id;
}

bool ProgramLowering::is_runtime_file(FileId file) const {
  const std::string_view name = project::without_extension(context.sources[file].path());
  return project::has_runtime_module(name) || project::last_part(name) == project::packages_module;
}

ErlangLinker& ProgramLowering::erlang() {
  if (!erlang_) erlang_ = std::make_shared<ErlangLinker>(*this, load_);
  return *erlang_;
}

void ProgramLowering::complete(FunctionId id) {
  program.functions[id].is_pending = false;
  const auto external = erlang_externals_.find(id);
  external == erlang_externals_.end() ? erlang().complete(id) : erlang().complete_external(id, *external->second);
  lower_waiting();
}

bool ProgramLowering::has_applications() const {
  return project.directory && !project.prefers_javascript && !load_.erlang->applications().empty();
}

bool ProgramLowering::rewrite(Hook hook, std::span<const FunctionId> reached) {
  const bool has_more = hook == Hook::NamedFunctions ? erlang().name_more(reached) : erlang().start_more(reached);
  lower_waiting();
  return has_more;
}

bool ProgramLowering::has_module_of(Hook hook) const {
  return runtime_modules_.contains(hook_table[std::to_underlying(hook)].module);
}

check::FunctionId ProgramLowering::source_of(Hook hook) {
  if (hook_sources_[hook]) return hook_sources_[hook];
  const auto [module, name] = hook_table[std::to_underlying(hook)];
  for (const check::FunctionId id : checked.modules[runtime_module(module)].functions) {
    if (context.symbols[syntax_of(id).name.symbol] == name) return hook_sources_[hook] = id;
  }
  bug(concat("the runtime has no function ", module, '.', name));
}

// Its result is known at once, and the rest once no other function is being lowered.
FunctionId ProgramLowering::function_of(Hook hook) {
  const check::FunctionId source = source_of(hook);
  const FunctionId id = id_of(source);
  if (!program.functions[id].result)
    program.functions[id].result = program.types[convert(checked.functions[source].type)].arguments.back();
  lower_waiting();
  return id;
}

FunctionId ProgramLowering::id_of(check::FunctionId function) {
  want(function);
  return functions_[function];
}

void ProgramLowering::want(check::FunctionId function) {
  if (!is_wanted_[function]) waiting_.push_back(function);
  is_wanted_[function] = true;
}

// Each of these may want more functions, or load more modules.
void ProgramLowering::lower_waiting() {
  if (std::exchange(is_lowering_, true)) return;
  for (;;) {
    if (!waiting_.empty()) {
      for (const check::FunctionId id : std::exchange(waiting_, {})) {
        program.functions[functions_[id]] = FunctionLowering(*this, checked.functions[id].module).lower_function(id);
        note_erlang_external(id);
      }
    } else if (lowered_constants_ < constants_.size()) {
      const check::ConstantId id(lowered_constants_++);
      if (checked.constants[id].is_misfit) continue;
      program.functions[id_of(id)] = FunctionLowering(*this, checked.constants[id].module).lower_constant(id);
    } else if (initialisers.size() < declared_modules_) {
      initialisers.add(FunctionLowering(*this, project::ModuleId(initialisers.size())).lower_top_level());
    } else {
      break;
    }
  }
  is_lowering_ = false;
  pass_over_dead_bodies();
}

bool ProgramLowering::is_only_for_scripts(project::ModuleId module) const {
  return project.scripts && module.index >= project.scripts->first_extra_module;
}

std::string ProgramLowering::home_of(project::ModuleId module) const {
  if (!options.target.is_split) return {};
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
  const Host host = options.target.host;
  const bool has_host = !options.stands_alone && host != Host::None &&
                        ((host != Host::C && !options.target.is_source) || program.is_library);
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
    return TypeId(*format) == address_type ? address_type_of(options.target) : TypeId(*format);
  const check::TypeDefinition& source = checked.definitions[definition];
  if (source.representation) {
    Substitution substitution;
    for (size_t index = 0; index < arguments.size(); ++index)
      substitution[convert(source.parameters[index])] = arguments[index];
    return program.types.substitute(convert(source.representation), substitution);
  }
  const std::optional<ast::BuiltIn> kind = built_in(definition);
  if (kind == ast::BuiltIn::Buffer) return buffer_type;
  if (kind == ast::BuiltIn::External)
    return options.target.counts_references() ? buffer_type : program.types.intern(TypeKind::External, {});
  if (kind == ast::BuiltIn::Cell) return program.types.intern(TypeKind::Slots, std::move(arguments), cell_identity);
  if (kind == ast::BuiltIn::Slots) return program.types.intern(TypeKind::Slots, std::move(arguments));
  return program.types.intern(TypeKind::Data, std::move(arguments), definition.index);
}

void ProgramLowering::define_types() {
  const size_t first = program.types.definitions().size();
  std::vector<Definition> definitions;
  for (const check::DefinitionId id : checked.definitions.ids_from(first)) {
    const check::TypeDefinition& source = checked.definitions[id];
    Definition definition{.name = std::string(context.symbols[source.name]), .module = "gleam"};
    for (check::TypeId parameter : source.parameters) definition.parameters.push_back(convert(parameter));
    for (const check::Variant& variant : source.variants) {
      Variant& made = definition.variants.emplace_back(std::string(context.symbols[variant.name]));
      for (const check::Field& field : variant.fields) {
        made.fields.push_back(convert(field.type));
        made.labels.emplace_back(field.label ? context.symbols[field.label] : "");
      }
    }
    definitions.push_back(std::move(definition));
  }
  for (project::ModuleId id : project.modules.ids_from(declared_modules_)) {
    const project::Module& module = project.modules[id];
    for (size_t index = 0; index < module.syntax.types.size(); ++index) {
      Definition& definition = definitions[checked.modules[id].types[index].index - first];
      definition.module = context.symbols[module.name];
      // What a polyfill makes of an external type stays its own business.
      definition.is_opaque |= module.syntax.types[index].is_opaque || module.subject;
      definition.is_built_in = module.origin == project::Origin::Runtime;
      definition.is_host_object = module.syntax.types[index].attributes.built_in == ast::BuiltIn::Object;
      definition.is_boxed = module.syntax.types[index].attributes.boxed;
      if (options.target.is_component() || (options.target.is_source && !definition.is_built_in))
        note_documentation(program, definition, module.syntax.types[index]);
    }
  }
  if (first == 0) define_prelude(definitions);
  program.types.define(std::move(definitions));
}

void ProgramLowering::declare_functions() {
  for (check::FunctionId id : checked.functions.ids_from(functions_.size())) {
    functions_.add(program.functions.add({}));
    is_wanted_.add(false);
    if (project.modules[checked.functions[id].module].origin != project::Origin::Runtime) {
      want(id);
    } else if (syntax_of(id).attributes.instance && !checked.functions[id].is_misfit) {
      note_instance(id);
    }
  }
  while (constants_.size() < checked.constants.size()) constants_.add(program.functions.add({}));
}

void ProgramLowering::note_instance(check::FunctionId function) {
  const Type& subject = program.types[program.types[convert(checked.functions[function].type)].arguments[0]];
  const auto operation = static_cast<Derivable>(syntax_of(function).attributes.instance.value_or(ast::Derivable()));
  program.instances[{operation, subject.kind, subject.identity}] = id_of(function);
}

}  // namespace xo::core
