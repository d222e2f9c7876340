// Wraps a library's public declarations and a program's imports, and describes them for bindings.
#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "core/boundary/boundary.hpp"
#include "project/scripts.hpp"

namespace xo::core {
namespace {

constexpr auto endless_type = "Its fields have ever larger types, or it has more than 10,000 parts.";

bool is_generic(const Types& types, const Function& function) {
  auto has_parameter = [&](VariableId variable) { return types[function.variables[variable].type].is_generic; };
  return types[function.result].is_generic || std::ranges::any_of(function.parameters, has_parameter);
}

// Makes a relative path in a module's source relative to its package, for the name of an import.
std::string from_root(const std::string& function, const std::string& specifier) {
  if (!project::is_relative_specifier(specifier)) return specifier;
  std::string path = (std::filesystem::path(function).parent_path() / specifier).lexically_normal().generic_string();
  return path.starts_with("../") ? path : concat("./", path);
}

}  // namespace

// Gives the first type that cannot cross, if there is one.
HostTypeId Boundary::describe(HostFunction& described, const Function& function, Style style) {
  for (VariableId parameter : function.parameters) {
    const Variable& variable = function.variables[parameter];
    described.parameters.push_back(types_.describe(variable.type, style));
    described.parameter_names.push_back(variable.name ? std::string(context_.symbols[variable.name])
                                                      : concat("argument", described.parameters.size()));
  }
  described.result = types_.describe(function.result, style);
  for (HostTypeId parameter : described.parameters) {
    if (HostTypeId obstacle = types_.obstacle(parameter)) return obstacle;
  }
  return types_.obstacle(described.result);
}

void Boundary::wrap_exports() {
  study_scripts();
  const bool has_abi = !program_.target.is_component() && program_.target.host != Host::Source;
  if (!program_.exports.empty() && has_abi) wrap_offered(std::exchange(program_.exports, {}));
}

// The web build keeps this apart, for commands do without it.
[[gnu::noinline]] void Boundary::wrap_offered(std::vector<Export> offered) {
  study_waiting(offered);
  wrap_hooks(offered);
  for (const Export& exported : offered) wrap_export(exported);
  finish_routines();
}

void Boundary::refuse(const Export& exported, std::string reason) {
  context_.diagnostics
      .report(Code::NotExported, program_.functions[exported.function].info.location,
              concat('`', exported.name, "` is not exported"))
      .notes.push_back(std::move(reason));
}

void Boundary::add_export(std::string name, Function function) {
  program_.exports.push_back({std::move(name), program_.functions.add(std::move(function))});
}

void Boundary::wrap_export(const Export& exported, HostTypeId promised) {
  const Function& function = program_.functions[exported.function];
  if (exported.name == "memory" && program_.target.host != Host::C)
    return refuse(exported, "A module's memory is exported under that name.");
  if (is_generic(program_.types, function))
    return refuse(exported,
                  "It is generic. Annotate it with concrete types, or export a function that uses it at some.");
  HostExport described{{exported.name}, HostExport::Kind::Function, exported.documentation};
  if (HostTypeId obstacle = describe(described, function, Style::Natural))
    return refuse(exported, concat('`', types_[obstacle].text, "` cannot cross to or from the host. ", endless_type));

  if (!promised && exported.function.index < may_wait_.size() && may_wait_[exported.function] && !function.is_constant)
    return wrap_export({exported.name, answering_later(exported.function), exported.documentation}, described.result);
  described.promised = promised;

  auto is_number = [&](HostTypeId type) { return types_[type].passing == Passing::Number; };
  // A global cannot hold a large Int, which only bindings can take. A function must check that it gives none.
  const bool has_bindings = program_.target.has_bindings();
  const bool converts_result = grows(described.result) && (has_bindings || !function.is_constant);
  const bool has_scalar_result = (is_number(described.result) && !converts_result) || function.result == bool_type;
  const auto is_direct = [&](HostTypeId type) {
    return is_number(type) && !is_packed(type) && !(grows(type) && has_bindings);
  };
  if (function.is_constant) described.kind = has_scalar_result ? HostExport::Kind::Global : HostExport::Kind::Constant;
  if (std::ranges::all_of(described.parameters, is_direct) &&
      (has_scalar_result || (function.result == nil_type && !function.is_constant))) {
    program_.exports.push_back(exported);
  } else {
    Glue glue = start(concat(function.info.name, "/export"), function.info.location);
    Node call{function.is_constant ? Op::Constant : Op::Call, function.result, exported.function.index};
    add_export(exported.name, serve(glue, described.parameters, described.result, [&](NodeList arguments) {
                 call.children = std::move(arguments);
                 return glue.add(call);
               }));
  }
  interface_.exports.push_back(std::move(described));
}

// A C library knows nothing of messages or handles.
bool Boundary::suits_c(const HostImport& import) {
  constexpr std::array forms{Form::Nil,       Form::Int,         Form::Float,  Form::Sized,    Form::Bool,
                             Form::Codepoint, Form::Enumeration, Form::String, Form::BitArray, Form::Numbers};
  std::vector<HostTypeId> all = import.parameters;
  all.push_back(import.result);
  auto other =
      std::ranges::find_if(all, [&](HostTypeId type) { return !std::ranges::contains(forms, types_[type].form); });
  if (other == all.end()) return true;
  context_.diagnostics
      .report(Code::UnsupportedFeature, import.location,
              concat('`', types_[*other].text, "` cannot cross to or from C"))
      .hint =
      "use a number (Int for a pointer), an Array of numbers, Bool, Nil, String, BitArray, or a custom type without "
      "fields";
  return false;
}

Function Boundary::wrap_import(Function import) {
  FunctionInfo info = import.info;
  HostImport described{{info.import->name}, info.import->module, info.import->name};
  described.style = info.import->kind == Import::Kind::JavaScript ? Style::Official : Style::Natural;
  described.is_c = info.import->kind == Import::Kind::C;
  described.is_support = info.import->kind == Import::Kind::Support;
  described.location = info.location;
  described.specifier = described.module;
  if (described.style == Style::Official) {
    info.import->module = described.module = from_root(info.name, described.module);
    described.link = &program_.scripts->externals.at({info.location.file, info.location.span.begin});
    reach_scripts(*described.link);
    if (!info.import->replaced_type.empty()) refuse_replaced_type(info);
  }
  if (HostTypeId obstacle = describe(described, import, described.style)) {
    context_.diagnostics
        .report(Code::UnsupportedFeature, info.location,
                concat('`', types_[obstacle].text, "` cannot cross to or from the host"))
        .notes.emplace_back(endless_type);
    return import;
  }
  if (described.is_c && !suits_c(described)) return import;
  if (program_.target.host == Host::JavaScript) {
    std::string prefix = concat(described.module, '\n');
    info.import->name = described.link_name = unique_name(prefix + described.name).substr(prefix.size());
  }

  Glue glue = start(concat(info.name, "/import"), info.location);
  glue.function.info.is_hidden = info.is_hidden;
  for (HostTypeId parameter : described.parameters) glue.parameter(types_.source(parameter));
  std::vector<VariableId> arguments = glue.function.parameters;
  NodeId result = call_host(glue, std::move(info), {}, arguments, described.parameters, described.result);
  interface_.imports.push_back(std::move(described));
  finish_routines();
  return glue.finish(result);
}

void Boundary::describe_declared_types() {
  for (const Definition& definition : program_.types.definitions()) {
    DeclaredType& declared = interface_.declared_types[definition.module].emplace_back(definition.name);
    for (const Variant& variant : definition.variants) declared.variants.emplace_back(variant.name, variant.labels);
  }
}

bool Boundary::has_ffi() const {
  return std::ranges::contains(interface_.imports, Style::Official, &HostImport::style);
}

void Boundary::finish() {
  if (has_ffi()) describe_declared_types();
  for (const auto& [key, function] : routines_) {
    const HostType& type = types_[std::get<HostTypeId>(key)];
    if (std::get<Routine>(key) == Routine::Write && type.style == Style::Official &&
        type.is("gleam/dynamic", "Dynamic"))
      interface_.dynamic_modules = program_.viewed_modules;
  }

  // A host cannot read the module's memory, for an import or for a failure, until it has the instance.
  bool needs_instance =
      program_.target.host == Host::JavaScript || (program_.target.host == Host::Wasm && imports_use_memory_);
  const std::string_view initialize = interface_.script_exports.empty() ? initialize_export : late_initialize_export;
  if (program_.is_library && program_.start && needs_instance)
    program_.exports.push_back({std::string(initialize), std::exchange(program_.start, {})});
}

}  // namespace xo::core
