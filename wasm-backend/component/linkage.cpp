#include "wasm-backend/component/linkage.hpp"

#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "core/interface.hpp"

namespace xo::wasm {
namespace {

class ImportResolver {
 public:
  ImportResolver(Context& context, const core::ComponentPlan& plan)
      : context_(context), plan_(plan), planned_(plan.selection.selected()), selection_(planned_) {
    for (const wit::WorldItem& item : planned_.world().exports) selection_.add_export(planned_, item);
  }

  CoreImport resolve(const ImportName& name) {
    if (name.module == core::support_module && name.name == core::drop_import) {
      for (const wit::TypeId resource : plan_.dropped) dropped.push_back(selection_.import(planned_, resource));
      return {.kind = CoreImport::Kind::DropAny};
    }
    if (name.module.starts_with(core::exported_prefix)) return resolve_own(name);
    for (const wit::ChosenWorld* source : {&planned_, &plan_.wasi}) {
      const wit::Imports imports(*source);
      if (const auto declared = imports.function(name.module, name.name)) {
        selection_.import(*source, *declared);
        return {.declared = *wit::Imports(selection_.selected()).function(name.module, name.name)};
      }
      if (!name.name.starts_with(core::drop_prefix)) continue;
      if (const wit::TypeId resource = imports.resource(name.module, name.name.substr(core::drop_prefix.size())))
        return {.kind = CoreImport::Kind::Drop, .resource = selection_.import(*source, resource)};
    }
    if (name.module != "xo_system") bug(concat("a component cannot import ", name.module, '.', name.name));
    // The others need that one too.
    if (service_.empty() || name.name != "streams") service_ = name.name;
    return {};
  }

  wit::ChosenWorld finish() && {
    if (!service_.empty()) {
      context_.diagnostics
          .report(xo::Code::UnsupportedFeature, {},
                  concat("this program needs the service `", service_, "`, which a component does not have"))
          .notes.emplace_back("A component has files, clocks, processes, random numbers and HTTP.");
    }
    return std::move(selection_).finish();
  }

  std::vector<wit::TypeId> dropped;

 private:
  CoreImport resolve_own(const ImportName& name) const {
    const wit::ChosenWorld& world = selection_.selected();
    const size_t prefix = name.name.find(']') + 1;
    CoreImport::Kind kind = CoreImport::Kind::Drop;
    if (name.name.starts_with(core::new_prefix)) kind = CoreImport::Kind::New;
    if (name.name.starts_with(core::representation_prefix)) kind = CoreImport::Kind::Representation;
    for (const wit::WorldItem& item : world.world().exports) {
      if (!item.interface || concat(core::exported_prefix, world.model.extern_name(item)) != name.module) continue;
      for (const wit::TypeId type : world.model[item.interface].types) {
        if (world.model[type].name == name.name.substr(prefix)) return {.kind = kind, .resource = type};
      }
    }
    bug(concat("the component has no resource for ", name.name));
  }

  Context& context_;
  const core::ComponentPlan& plan_;
  const wit::ChosenWorld& planned_;
  wit::Selection selection_;
  // One that the program needs.
  std::string service_;
};

}  // namespace

ComponentLinks link_component(Context& context, const Module& module, const core::ComponentPlan& plan) {
  ComponentLinks links;
  ImportResolver resolver(context, plan);
  std::vector<Signature> signatures(module.signatures.size());
  for (const auto& [signature, index] : module.signatures) signatures[index] = signature;
  for (const Module::Function& function : module.functions) {
    if (function.import)
      links.imports.emplace_back(resolver.resolve(*function.import)).signature = signatures[function.signature];
  }
  links.dropped = resolver.dropped;
  links.world = std::move(resolver).finish();

  // The imports that would have needed the allocator may be gone.
  wit::Layouts layouts(links.world.model);
  bool allocates = std::ranges::any_of(links.imports, [&](const CoreImport& import) {
    return layouts.passing(import.declared.function).import_allocates();
  });
  for (const wit::WorldItem& item : links.world.world().exports) {
    for (const wit::Function& function :
         item.function ? std::vector{*item.function} : links.world.model[item.interface].functions)
      allocates |= layouts.passing(function).export_allocates();
  }
  for (const Export& exported : module.exports) {
    if (allocates || exported.name != core::allocator_export)
      links.exports.emplace(exported.name, std::to_string(links.exports.size()));
  }
  return links;
}

void shorten_names(Module& module, const ComponentLinks& links) {
  size_t index = 0;
  for (Module::Function& function : module.functions) {
    if (function.import) function.import = {"", std::to_string(index++)};
  }
  std::erase_if(module.exports, [&](const Export& exported) { return !links.exports.contains(exported.name); });
  for (Export& exported : module.exports) exported.name = links.exports.at(exported.name);
}

}  // namespace xo::wasm
