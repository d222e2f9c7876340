// Lowers the functions and constants that FFI files import, whether or not Gleam uses them.
#include <algorithm>

#include "base/text.hpp"
#include "core/lower/function_lowering.hpp"
#include "project/scripts.hpp"

namespace xo::core {
namespace {

// Of one module.
struct Demand {
  std::set<std::string> names;
  bool is_for_all = false;
};

std::map<std::string_view, Demand> demands_of(const project::Scripts& scripts) {
  std::map<std::string_view, Demand> demands;
  const auto add = [&](const project::ScriptLink& link) {
    if (!link.target || scripts.all[link.target].kind != project::Script::Kind::Module) return;
    Demand& demand = demands[scripts.all[link.target].path];
    demand.is_for_all |= link.takes_all;
    for (const project::ScriptName& name : link.names) demand.names.insert(name.text);
  };
  for (const auto& [function, link] : scripts.externals) add(link);
  for (const project::Script& script : scripts.all) std::ranges::for_each(script.links, add);
  return demands;
}

void offer_module(ProgramLowering& lowering, project::ModuleId id, const Demand& demand) {
  const project::Module& module = lowering.project.modules[id];
  const check::TypedModule& typed = lowering.checked.modules[id];
  const std::string module_name(lowering.context.symbols[module.name]);
  const auto offer = [&](const ast::Declaration& declaration, bool has_constraints, bool has_needs, const auto& lower) {
    const std::string name = project::script_name_of(lowering.context.symbols[declaration.name.symbol]);
    if (!demand.is_for_all && !demand.names.contains(name)) return;
    if (module_name == "gleam/dict" && std::ranges::contains(project::supplied_dict_functions, name)) return;
    Offer& made = lowering.program.offers[module_name][name];
    if (!declaration.is_public || (declaration.attributes.internal && module.origin == project::Origin::Runtime)) {
      made.refusal = "It is private.";
    } else if (has_constraints) {
      made.refusal = "It needs a trait, and the type of a value from JavaScript is not known.";
    } else if (has_needs) {
      made.refusal = "It needs an effect to be handled.";
    } else {
      made.function = lower();
    }
  };
  for (size_t index = 0; index < module.syntax.constants.size(); ++index) {
    const check::ConstantId constant = typed.constants[index];
    offer(module.syntax.constants[index], !lowering.checked.constants[constant].constraints.empty(), false,
          [&] { return lowering.id_of(constant); });
  }
  for (size_t index = 0; index < module.syntax.functions.size(); ++index) {
    if (module.syntax.functions[index].owner != ast::Owner::Module) continue;
    const check::Function& function = lowering.checked.functions[typed.functions[index]];
    offer(module.syntax.functions[index], !function.constraints.empty(), !function.needs.empty(), [&] {
      Function entry = FunctionLowering(lowering, id).lower_entry(typed.functions[index]);
      return lowering.program.functions.add(std::move(entry));
    });
  }
}

}  // namespace

void add_offers(ProgramLowering& lowering) {
  if (!lowering.project.scripts || lowering.project.is_script) return;
  const std::map<std::string_view, Demand> demands = demands_of(*lowering.project.scripts);
  for (const project::ModuleId id : lowering.project.modules.ids()) {
    const auto demand = demands.find(lowering.context.symbols[lowering.project.modules[id].name]);
    if (demand != demands.end()) offer_module(lowering, id, demand->second);
  }
}

}  // namespace xo::core
