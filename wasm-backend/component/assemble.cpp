// A component is, in order: its imports; the relays; the resources that it defines; the program's module; what fills
// the relays' table; and its exports.
#include "wasm-backend/component/assemble.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/interface.hpp"
#include "wasm-backend/component/relay.hpp"
#include "wasm-backend/component/scope.hpp"

namespace xo::wasm {
namespace {

enum class Canonical : uint8_t { Lift, Lower, NewResource, DropResource, Representation };
enum class CanonicalOption : uint8_t { Memory = 3, Allocator, PostReturn };

using Indices = std::map<wit::TypeId, uint32_t>;

// An instance can only be given types and methods by a component that exports them. This one imports each function, and
// each type that those need, and exports them under their names in the interface.
class InterfaceExporter {
 public:
  InterfaceExporter(const wit::Model& model, Scope::Naming outer)
      : model_(model), outer_(std::move(outer)), scope_(Scope::Kind::Component, model) {}

  uint32_t instantiate_in(Scope& parent, wit::InterfaceId id, std::span<const uint32_t> functions) && {
    const wit::Interface& interface = model_[id];
    const Scope::Naming imported = std::bind_front(&InterfaceExporter::import_type, this);
    std::vector<uint32_t> inner;
    inner.reserve(functions.size());
    for (size_t index = 0; index < functions.size(); ++index)
      inner.push_back(import({Sort::Function, functions[index]}, scope_.type_of(interface.functions[index], imported)));

    Indices exported;
    const Scope::Naming named = [&](wit::TypeId type) {
      return exported.contains(type) ? exported.at(type) : import_type(type);
    };
    for (const wit::TypeId type : interface.types) {
      const uint32_t index =
          model_[type].kind == wit::Kind::Resource ? import_type(type) : scope_.structure_of(type, named);
      exported[type] = scope_.add_export(model_[type].name, {Sort::Type, index});
    }
    for (size_t index = 0; index < functions.size(); ++index) {
      const wit::Function& function = interface.functions[index];
      scope_.add_export(model_.extern_name(function), {Sort::Function, inner[index]}, scope_.type_of(function, named));
    }
    return parent.instantiate(std::move(scope_), arguments_);
  }

 private:
  uint32_t import(Item argument, std::optional<uint32_t> type) {
    arguments_.emplace_back(concat('i', arguments_.size()), argument);
    return scope_.declare(arguments_.back().name, argument.sort, type);
  }

  uint32_t import_type(wit::TypeId type) {
    if (const auto known = imported_.find(type); known != imported_.end()) return known->second;
    std::optional<uint32_t> structure;
    if (model_[type].kind != wit::Kind::Resource)
      structure = scope_.structure_of(type, std::bind_front(&InterfaceExporter::import_type, this));
    if (structure && model_[type].kind == wit::Kind::Alias) return imported_[type] = *structure;
    return imported_[type] = import({Sort::Type, outer_(type)}, structure);
  }

  const wit::Model& model_;
  Scope::Naming outer_;
  Scope scope_;
  Indices imported_;
  std::vector<NamedItem> arguments_;
};

class Assembler {
 public:
  explicit Assembler(const ComponentLinks& links)
      : links_(links), model_(links.world.model), layouts_(model_), scope_(Scope::Kind::Component, model_) {}

  std::vector<uint8_t> run(std::span<const uint8_t> module) && {
    for (const wit::WorldItem& item : links_.world.world().imports) import(item);
    const uint32_t program = scope_.core_module(module);
    add_relays();
    define_resources();
    std::vector<NamedItem> arguments;
    arguments.reserve(links_.imports.size());
    for (size_t index = 0; index < links_.imports.size(); ++index)
      arguments.emplace_back(std::to_string(index), Item{Sort::CoreFunction, core_import(index)});
    program_ = scope_.instantiate_core(program, arguments);
    fill_relays();
    for (const wit::WorldItem& item : links_.world.world().exports) add_export(item);
    return std::move(scope_).finish().bytes();
  }

 private:
  Scope::Naming naming() { return std::bind_front(&Assembler::index_of, this); }

  // The types of an interface are its instance's. Before an exported one has that, they are defined here.
  uint32_t index_of(wit::TypeId type) {
    if (const auto known = types_.find(type); known != types_.end()) return known->second;
    const auto instance = instances_.find(model_[type].interface);
    const uint32_t index = instance == instances_.end() ? scope_.structure_of(type, naming())
                                                        : scope_.alias(Sort::Type, instance->second, model_[type].name);
    return types_[type] = index;
  }

  uint32_t declare_type(Scope& scope, wit::TypeId type, const Scope::Naming& naming) const {
    if (model_[type].kind == wit::Kind::Resource) return scope.declare(model_[type].name, Sort::Type, std::nullopt);
    return scope.declare(model_[type].name, Sort::Type, scope.structure_of(type, naming));
  }

  void import(const wit::WorldItem& item) {
    const std::string name = model_.extern_name(item);
    if (item.type) {
      const uint32_t index = declare_type(scope_, item.type, naming());
      types_[item.type] = index;
    } else if (item.function) {
      root_functions_[name] = scope_.declare(name, Sort::Function, scope_.type_of(*item.function, naming()));
    } else {
      const uint32_t index = scope_.declare(name, Sort::Instance, scope_.type(instance_type(item.interface)));
      instances_[item.interface] = index;
    }
  }

  Code instance_type(wit::InterfaceId interface) {
    Scope inner(Scope::Kind::InstanceType, model_);
    Indices own;
    const Scope::Naming named = [&](wit::TypeId type) {
      if (!own.contains(type)) own.emplace(type, inner.outer_type(index_of(type)));
      return own.at(type);
    };
    for (const wit::TypeId type : model_[interface].types) own.emplace(type, declare_type(inner, type, named));
    for (const wit::Function& function : model_[interface].functions)
      inner.declare(model_.extern_name(function), Sort::Function, inner.type_of(function, named));
    return std::move(inner).finish();
  }

  bool has_export(std::string_view name) const { return links_.exports.contains(name); }

  // The destructor's is the last.
  void add_relays() {
    for (size_t index = 0; index < links_.imports.size(); ++index) {
      const CoreImport& import = links_.imports[index];
      const bool drops = import.kind == CoreImport::Kind::DropAny;
      if (!drops && !layouts_.passing(import.declared.function).uses_memory()) continue;
      relayed_.push_back(index);
      relays_.push_back({import.signature, drops ? links_.dropped.size() : 0});
    }
    if (has_export(core::destructor_export)) relays_.push_back({{.parameters = {ValueType::I32}}});
    if (!relays_.empty()) relay_instance_ = scope_.instantiate_core(scope_.core_module(relay_module(relays_)), {});
  }

  uint32_t relay(size_t index) { return scope_.alias(Sort::CoreFunction, relay_instance_, std::to_string(index)); }

  void define_resources() {
    if (!has_export(core::destructor_export)) return;
    const uint32_t destructor = relay(relays_.size() - 1);
    for (const wit::TypeId type : model_.types.ids()) {
      if (model_[type].kind == wit::Kind::Resource && wit::is_exported(links_.world, type))
        types_[type] = scope_.resource(destructor);
    }
  }

  uint32_t core_import(size_t index) {
    if (const auto found = std::ranges::find(relayed_, index); found != relayed_.end())
      return relay(found - relayed_.begin());
    const CoreImport& import = links_.imports[index];
    switch (import.kind) {
      case CoreImport::Kind::New: return built_in(Canonical::NewResource, import.resource);
      case CoreImport::Kind::Representation: return built_in(Canonical::Representation, import.resource);
      case CoreImport::Kind::Drop: return built_in(Canonical::DropResource, import.resource);
      default: return lower(import.declared);
    }
  }

  uint32_t built_in(Canonical which, wit::TypeId resource) {
    return scope_.canonical(Sort::CoreFunction, Code().byte(std::to_underlying(which)).number(index_of(resource)));
  }

  uint32_t core_export(std::string_view name, Sort sort = Sort::CoreFunction) {
    const auto [entry, is_new] = core_exports_.try_emplace(std::string(name));
    if (is_new) entry->second = scope_.alias(sort, program_, links_.exports.find(name)->second);
    return entry->second;
  }

  Code& write_options(Code& out, bool uses_memory, bool allocates, bool lends) {
    out.number((uses_memory ? 1 : 0) + (allocates ? 1 : 0) + (lends ? 1 : 0));
    const auto add = [&](CanonicalOption option, uint32_t index) {
      out.byte(std::to_underlying(option)).number(index);
    };
    if (uses_memory) add(CanonicalOption::Memory, core_export("memory", Sort::CoreMemory));
    if (allocates) add(CanonicalOption::Allocator, core_export(core::allocator_export));
    if (lends) add(CanonicalOption::PostReturn, core_export(core::post_return_export));
    return out;
  }

  uint32_t lower(const wit::Declared& declared) {
    const std::string name = model_.extern_name(declared.function);
    const wit::Passing passing = layouts_.passing(declared.function);
    Code out;
    out.byte(std::to_underlying(Canonical::Lower)).byte(0);
    out.number(declared.interface ? scope_.alias(Sort::Function, instances_.at(declared.interface), name)
                                  : root_functions_.at(name));
    return scope_.canonical(Sort::CoreFunction,
                            write_options(out, passing.uses_memory(), passing.import_allocates(), false));
  }

  void fill_relays() {
    std::vector<NamedItem> arguments;
    const auto add = [&](uint32_t function) {
      arguments.emplace_back(std::to_string(arguments.size()), Item{Sort::CoreFunction, function});
    };
    for (const size_t index : relayed_) {
      if (links_.imports[index].kind == CoreImport::Kind::Function) {
        add(lower(links_.imports[index].declared));
      } else {
        for (const wit::TypeId resource : links_.dropped) add(built_in(Canonical::DropResource, resource));
      }
    }
    if (has_export(core::destructor_export)) add(core_export(core::destructor_export));
    if (!relays_.empty()) {
      arguments.emplace_back(std::string(relay_table),
                             Item{Sort::CoreTable, scope_.alias(Sort::CoreTable, relay_instance_, relay_table)});
    }
    const bool has_start = has_export(core::initialize_export);
    if (has_start)
      arguments.emplace_back(std::string(relay_start), Item{Sort::CoreFunction, core_export(core::initialize_export)});
    if (!arguments.empty()) scope_.instantiate_core(scope_.core_module(filling_module(relays_, has_start)), arguments);
  }

  uint32_t lift(std::string_view interface, const wit::Function& function) {
    const wit::Passing passing = layouts_.passing(function);
    Code out;
    out.byte(std::to_underlying(Canonical::Lift)).byte(0);
    out.number(core_export(core::export_name(interface, model_.extern_name(function))));
    write_options(out, passing.uses_memory(), passing.export_allocates(), core::lends_result(passing));
    return scope_.canonical(Sort::Function, out.number(scope_.type_of(function, naming())));
  }

  void add_export(const wit::WorldItem& item) {
    const std::string name = model_.extern_name(item);
    if (item.function) {
      scope_.add_export(name, {Sort::Function, lift(wit::root_name, *item.function)});
      return;
    }
    std::vector<uint32_t> functions;
    for (const wit::Function& function : model_[item.interface].functions) functions.push_back(lift(name, function));
    const uint32_t instance = InterfaceExporter(model_, naming()).instantiate_in(scope_, item.interface, functions);
    instances_[item.interface] = scope_.add_export(name, {Sort::Instance, instance});
    for (const wit::TypeId type : model_[item.interface].types) types_.erase(type);
  }

  const ComponentLinks& links_;
  const wit::Model& model_;
  wit::Layouts layouts_;
  Scope scope_;
  Indices types_;
  std::map<wit::InterfaceId, uint32_t> instances_;
  std::map<std::string, uint32_t> root_functions_;
  std::map<std::string, uint32_t> core_exports_;
  // Which of the module's imports have relays.
  std::vector<size_t> relayed_;
  std::vector<Relay> relays_;
  uint32_t relay_instance_ = 0;
  uint32_t program_ = 0;
};

}  // namespace

std::vector<uint8_t> assemble_component(const ComponentLinks& links, std::span<const uint8_t> module) {
  return Assembler(links).run(module);
}

}  // namespace xo::wasm
