// Says what each import and export of a core module is, in the component around it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "core/component/plan.hpp"
#include "wasm-backend/module.hpp"

namespace xo::wasm {

struct CoreImport {
  enum class Kind : uint8_t {
    // A function of the host's.
    Function,
    // What is built in for a resource.
    New,
    Representation,
    Drop,
    // Drops a handle of the resource whose place in `dropped` it is given.
    DropAny,
  };
  Kind kind = Kind::Function;
  Signature signature;
  wit::Declared declared;
  wit::TypeId resource;
};

struct ComponentLinks {
  wit::ChosenWorld world;
  // The module imports each from "", under its index here.
  std::vector<CoreImport> imports;
  std::vector<wit::TypeId> dropped;
  // What the module exports each thing as, by the name that the plan has for it.
  std::map<std::string, std::string, std::less<>> exports;
};

// It reports an import that a component cannot have.
ComponentLinks link_component(Context& context, const Module& module, const core::ComponentPlan& plan);

// No one but the component sees the module's names, so this makes them those of `links`, which are short.
void shorten_names(Module& module, const ComponentLinks& links);

}  // namespace xo::wasm
