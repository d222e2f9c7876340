#include "core/component/component.hpp"

#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "core/component/derived_world.hpp"
#include "core/component/names.hpp"
#include "core/component/server.hpp"
#include "core/component/values.hpp"
#include "project/locate.hpp"
#include "wit/read.hpp"

namespace xo::core {
namespace {

wit::ChosenWorld read_wasi(Context& context) {
  std::optional<project::ModuleFile> file = project::find_runtime_module("xo/internal/component/wasi");
  if (!file) bug("the runtime has no WIT");
  const FileId id = context.sources.add(std::move(file->path), std::move(file->text));
  std::optional<wit::Model> model = wit::read(context, std::span(&id, 1));
  if (!model) bug("the runtime's WIT has an error");
  const wit::WorldId world = (*model)[model->root].worlds.front();
  return {*std::move(model), world};
}

// Whether they are one interface, in two releases of WASI 0.2.
bool is_same_interface(std::string_view given, std::string_view own) {
  return given.starts_with(own.substr(0, own.rfind('.') + 1));
}

// What a function of a world may be called in Gleam, the most particular first.
std::vector<std::string> gleam_names(const wit::Model& model, const wit::WorldItem& item,
                                     const wit::Function& function) {
  std::string name = function.role == wit::Role::Constructor ? "new" : function.name;
  if (function.resource) name = concat(model[function.resource].name, '-', name);
  std::vector names{name};
  if (item.interface)
    names.insert(names.begin(), concat(item.name.empty() ? model[item.interface].name : item.name, '-', name));
  for (std::string& each : names) std::ranges::replace(each, '-', '_');
  return names;
}

class ComponentGlue final : public ComponentBoundary {
 public:
  ComponentGlue(Context& context, Program& program, Interface& interface, Boundary& boundary)
      : context_(context),
        program_(program),
        derived_(context, program, CanonicalValues::types_of(boundary)),
        plan_(std::make_shared<ComponentPlan>(wit::Selection(program.world ? *program.world : derived_.world()),
                                              read_wasi(context))),
        shapes_(program, CanonicalValues::types_of(boundary), selected()),
        values_(boundary, shapes_, *plan_) {
    interface.component = plan_;
  }

  void wrap_exports() override {
    const std::vector<Export> offered = std::exchange(program_.exports, {});
    const std::optional<Server> server = find_server(context_, program_, offered);
    if (context_.diagnostics.has_errors()) return;
    std::string_view standard;
    if (server || !program_.is_library) standard = server ? server_interface : command_interface;
    for (const wit::WorldItem& item : plan_->wasi.world().exports) {
      if (plan_->wasi.model.extern_name(item) == standard) plan_->selection.add_export(plan_->wasi, item);
    }
    if (server) serve(*server);
    if (program_.world) {
      implement_given(offered, standard);
    } else if (standard.empty()) {
      implement_derived(offered);
    }
    values_.finish();
  }

  Function wrap_import(Function import) override {
    const bool drops = import.info.import->name.starts_with(drop_prefix);
    std::optional<Function> glue = drops ? call_drop(import) : call_host(import);
    values_.finish();
    return glue ? *std::move(glue) : std::move(import);
  }

 private:
  const wit::ChosenWorld& selected() const { return plan_->selection.selected(); }
  Glue start(std::string name, Location location = {}) {
    return {program_, context_.symbols, std::move(name), location};
  }

  void add_export(std::string name, Function function) {
    program_.exports.push_back({std::move(name), program_.functions.add(std::move(function))});
  }

  void offer(std::string_view name, Hook hook) {
    if (!std::ranges::contains(program_.exports, name, &Export::name))
      program_.exports.push_back({std::string(name), program_.runtime->function_of(hook)});
  }

  // Reports why not.
  bool has_fitted(const Function& function, std::string_view name, Location declared = {}) {
    std::string misfit = shapes_.take_misfit();
    if (misfit.empty()) return true;
    Diagnostic& error = context_.diagnostics.report(Code::WorldMismatch, function.info.location,
                                                    concat("this does not fit the WIT of `", name, '`'));
    error.notes.push_back(std::move(misfit));
    if (declared.file) error.related.push_back({declared, "it is declared here"});
    return false;
  }

  // The parameters, and then the result. Empty if they do not fit.
  std::vector<ShapeId> pair(const wit::Function& declared, const Function& function) {
    const size_t count = declared.parameters.size();
    std::vector<ShapeId> shapes;
    if (declared.is_async) {
      shapes_.refuse("xo does not support `async` functions yet.");
    } else if (program_.types[signature_of(program_.types, function)].is_generic) {
      shapes_.refuse("It is generic. Annotate it with concrete types.");
    } else if (count != function.parameters.size()) {
      shapes_.refuse(concat("That has ", count, count == 1 ? " parameter" : " parameters",
                            declared.role == wit::Role::Method ? ", with `self`" : "", ", and this has ",
                            function.parameters.size(), '.'));
    } else {
      for (size_t index = 0; index < count; ++index) {
        const TypeId type = function.variables[function.parameters[index]].type;
        shapes.push_back(shapes_.pair(declared.parameters[index].type, type, function.info.is_runtime));
      }
      shapes.push_back(shapes_.pair(declared.result, function.result, function.info.is_runtime));
    }
    if (!has_fitted(function, selected().model.extern_name(declared), declared.location)) shapes.clear();
    return shapes;
  }

  // Exports

  bool is_generic(const Export& exported) {
    return program_.types[signature_of(program_.types, program_.functions[exported.function])].is_generic;
  }

  void serve(const Server& server) {
    Glue glue = start("handle/export", program_.functions[server.handler].info.location);
    const Function& runtime = program_.functions[program_.runtime->function_of(server.serve)];
    const TypeId handler = runtime.variables[runtime.parameters.back()].type;
    const VariableId request = glue.parameter(u32_type);
    const VariableId outlet = glue.parameter(u32_type);
    const NodeId closure = glue.add({Op::FunctionValue, handler, server.handler.index});
    add_export(export_name(server_interface, "handle"),
               glue.finish(glue.call(server.serve, {glue.get(request), glue.get(outlet), closure})));
  }

  void implement_derived(std::vector<Export> offered) {
    std::erase_if(offered, [&](const Export& exported) {
      if (!is_generic(exported)) return false;
      context_.diagnostics
          .report(Code::NotExported, program_.functions[exported.function].info.location,
                  concat('`', exported.name, "` is not exported"))
          .notes.emplace_back(
              "It is generic. Annotate it with concrete types, or export a function that uses it at some.");
      return true;
    });
    if (offered.empty() || !derived_.add_exports(offered)) return;
    plan_->selection.add_export(derived_.world(), derived_.world().world().exports.front());
    const wit::InterfaceId interface = selected().world().exports.front().interface;
    for (size_t index = 0; index < offered.size(); ++index)
      implement(interface, selected().model[interface].functions[index], offered[index]);
    offer_destructor();
  }

  void implement_given(std::span<const Export> offered, std::string_view standard) {
    for (const wit::WorldItem& item : program_.world->world().exports) {
      if (standard.empty() || !is_same_interface(program_.world->model.extern_name(item), standard))
        plan_->selection.add_export(*program_.world, item);
    }
    for (const wit::WorldItem& item : selected().world().exports) {
      if (selected().model.extern_name(item) == standard) continue;
      for (const wit::Function& function :
           item.function ? std::vector{*item.function} : selected().model[item.interface].functions) {
        if (const Export* found = find_export(offered, item, function)) implement(item.interface, function, *found);
      }
    }
    offer_destructor();
  }

  const Export* find_export(std::span<const Export> offered, const wit::WorldItem& item,
                            const wit::Function& function) {
    const std::vector<std::string> names = gleam_names(selected().model, item, function);
    for (const std::string& name : names) {
      auto found = std::ranges::find(offered, name, &Export::name);
      if (found == offered.end())
        found = std::ranges::find(offered, bare_name(name), [](const Export& each) { return bare_name(each.name); });
      if (found != offered.end()) return &*found;
    }
    context_.diagnostics
        .report(Code::WorldMismatch, function.location,
                concat("the world exports `", selected().model.extern_name(function), "`, and `", program_.entry_name,
                       "` does not"))
        .hint = program_.is_library ? concat("add `pub fn ", names.back(), '`') : "build it as a library, with `--lib`";
    return nullptr;
  }

  void offer_destructor() {
    const wit::Model& model = selected().model;
    for (const wit::TypeId type : model.types.ids()) {
      if (model[type].kind == wit::Kind::Resource && wit::is_exported(selected(), type))
        offer(destructor_export, Hook::DropHeld);
    }
  }

  void implement(wit::InterfaceId interface, const wit::Function& declared, const Export& exported) {
    const std::vector<ShapeId> shapes = pair(declared, program_.functions[exported.function]);
    if (shapes.empty()) return;
    add_export(export_name(wit::name_in(selected(), interface), selected().model.extern_name(declared)),
               call_from_host(exported.function, shapes, shapes_.passing(declared)));
  }

  Function call_from_host(FunctionId callee, std::span<const ShapeId> shapes, const wit::Passing& passing) {
    const Function& function = program_.functions[callee];
    const std::span parameters = shapes.first(shapes.size() - 1);
    Glue glue = start(concat(function.info.name, "/export"), function.info.location);
    Node call{function.is_constant ? Op::Constant : Op::Call, function.result, callee.index};
    if (passing.are_parameters_in_memory()) {
      call.children = values_.load(glue, parameters, glue.keep(glue.widen(glue.get(glue.parameter(u32_type)))));
    } else {
      CanonicalValues::Words words;
      for (const wit::Flat flat : passing.parameters.flats) {
        const VariableId parameter = glue.parameter(CanonicalValues::core_type(flat));
        words.push_back(glue.keep(CanonicalValues::to_word(glue, glue.get(parameter))));
      }
      call.children = values_.lift(glue, parameters, words);
    }
    if (passing.export_allocates()) {
      offer(allocator_export, Hook::Reallocate);
      glue.run(glue.call(Hook::EndLoans, {}));
    }
    const NodeList value{glue.get(glue.keep(glue.add(call)))};
    NodeId result = glue.nil();
    if (passing.is_result_in_memory()) {
      const VariableId area = result_area(glue, passing);
      values_.store(glue, shapes.last(1), value, area);
      result = glue.narrow(glue.get(area), u32_type);
    } else if (const auto words = values_.lower(glue, shapes.last(1), value); !words.empty()) {
      result =
          CanonicalValues::from_word(glue, glue.get(words[0]), CanonicalValues::core_type(passing.result.flats[0]));
    }
    if (lends_result(passing)) offer(post_return_export, Hook::PostReturn);
    if (borrows(parameters)) glue.run(glue.call(Hook::EndBorrows, {}));
    return glue.finish(result);
  }

  bool borrows(std::span<const ShapeId> shapes) const {
    return std::ranges::any_of(shapes, [&](ShapeId shape) { return shapes_[shape].borrows; });
  }

  static VariableId result_area(Glue& glue, const wit::Passing& passing) {
    const uint32_t size = passing.result.size;
    return glue.keep(size <= largest_result_in_place ? glue.word(call_area)
                                                     : glue.call(Hook::LendRoom, {glue.word(size)}));
  }

  // Imports

  // The given world comes first, so that the program and the runtime agree on an interface that both have.
  std::vector<const wit::ChosenWorld*> sources() const {
    if (program_.world) return {program_.world.get(), &plan_->wasi};
    return {&plan_->wasi};
  }

  bool is_declared(const std::string& interface) const {
    return program_.world || wit::Imports(plan_->wasi).has_interface(interface);
  }

  void refuse_import(const Function& import) {
    const Import& named = *import.info.import;
    context_.diagnostics
        .report(Code::WorldMismatch, import.info.location,
                concat(program_.world ? "the world does not import `" : "xo does not have the WIT of `", named.name,
                       "` from `", named.module, '`'))
        .hint = program_.world ? "`xo-wasm bindings` writes the imports of a world" : "give it with `--wit`";
  }

  Glue start_import(const Function& import, NodeList& arguments) {
    Glue glue = start(concat(import.info.name, "/import"), import.info.location);
    glue.function.info.is_hidden = import.info.is_hidden;
    for (const VariableId parameter : import.parameters)
      arguments.push_back(glue.get(glue.parameter(import.variables[parameter].type)));
    return glue;
  }

  std::optional<Function> call_drop(const Function& import) {
    const Import& named = *import.info.import;
    for (const wit::ChosenWorld* source : sources()) {
      const wit::TypeId found = wit::Imports(*source).resource(named.module, named.name.substr(drop_prefix.size()));
      if (!found) continue;
      const wit::TypeId resource = plan_->selection.import(*source, found);
      ShapeId shape;
      if (import.parameters.size() == 1 && import.result == nil_type) {
        shape =
            shapes_.pair_handle(resource, false, import.variables[import.parameters[0]].type, import.info.is_runtime);
      } else {
        shapes_.refuse("That takes the resource, and gives `Nil`.");
      }
      if (!has_fitted(import, named.name)) return std::nullopt;
      NodeList arguments;
      Glue glue = start_import(import, arguments);
      const NodeId handle = glue.narrow(glue.get(values_.lower(glue, {&shape, 1}, arguments)[0]), u32_type);
      const wit::Type& type = selected().model[resource];
      return glue.finish(values_.call_import(glue, wit::name_in(selected(), type.interface),
                                             concat(drop_prefix, type.name), {handle}, nil_type));
    }
    refuse_import(import);
    return std::nullopt;
  }

  std::optional<Function> call_host(const Function& import) {
    const Import& named = *import.info.import;
    for (const wit::ChosenWorld* source : sources()) {
      if (const auto declared = wit::Imports(*source).function(named.module, named.name))
        return call_host(import, *source, *declared);
    }
    if (is_declared(named.module)) {
      refuse_import(import);
    } else if (const auto declared = derived_.add_import(import)) {
      return call_host(import, derived_.world(), *declared);
    }
    return std::nullopt;
  }

  std::optional<Function> call_host(const Function& import, const wit::ChosenWorld& source,
                                    const wit::Declared& found) {
    const wit::Function declared = plan_->selection.import(source, found);
    const std::vector<ShapeId> all = pair(declared, import);
    if (all.empty()) return std::nullopt;
    const std::span parameters = std::span(all).first(all.size() - 1);
    const std::span result = std::span(all).last(1);
    const wit::Passing passing = shapes_.passing(declared);
    NodeList arguments;
    Glue glue = start_import(import, arguments);

    NodeList flats;
    if (passing.are_parameters_in_memory()) {
      const VariableId area = glue.keep(glue.call(Hook::LendRoom, {glue.word(passing.parameters.size)}));
      values_.store(glue, parameters, arguments, area);
      flats.push_back(glue.narrow(glue.get(area), u32_type));
    } else {
      for (const VariableId word : values_.lower(glue, parameters, arguments)) {
        const TypeId type = CanonicalValues::core_type(passing.parameters.flats[flats.size()]);
        flats.push_back(CanonicalValues::from_word(glue, glue.get(word), type));
      }
    }
    const VariableId area = passing.is_result_in_memory() ? result_area(glue, passing) : VariableId();
    if (area) flats.push_back(glue.narrow(glue.get(area), u32_type));
    const bool gives_flat = passing.result.flats.size() == 1;
    const VariableId answer = glue.keep(values_.call_import(
        glue, wit::name_in(source, found.interface), selected().model.extern_name(declared), std::move(flats),
        gives_flat ? CanonicalValues::core_type(passing.result.flats[0]) : nil_type));

    CanonicalValues::Words words;
    if (gives_flat) words.push_back(glue.keep(CanonicalValues::to_word(glue, glue.get(answer))));
    const NodeId value = (area ? values_.load(glue, result, area) : values_.lift(glue, result, words))[0];
    if (passing.import_allocates()) offer(allocator_export, Hook::Reallocate);
    if (passing.export_allocates() || lends_result(passing) || borrows(parameters))
      glue.run(glue.call(Hook::EndLoans, {}));
    return glue.finish(value);
  }

  Context& context_;
  Program& program_;
  DerivedWorld derived_;
  std::shared_ptr<ComponentPlan> plan_;
  Shapes shapes_;
  CanonicalValues values_;
};

}  // namespace

// The web build keeps this apart.
[[gnu::noinline]] std::unique_ptr<ComponentBoundary> make_component_boundary(Context& context, Program& program,
                                                                             Interface& interface, Boundary& boundary) {
  return std::make_unique<ComponentGlue>(context, program, interface, boundary);
}

}  // namespace xo::core
