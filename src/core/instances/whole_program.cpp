// Monomorphises a whole program, and then settles what can be known only of the whole.
#include <array>
#include <utility>

#include "core/boundary/boundary.hpp"
#include "core/boundary/direct.hpp"
#include "core/component/component.hpp"
#include "core/derive/boxes.hpp"
#include "core/instances/cycles.hpp"
#include "core/instances/deferred.hpp"
#include "core/instances/missing.hpp"
#include "core/instances/uniform.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

// What lowering calls for a primitive. The other late hooks serve every program.
constexpr std::array<std::pair<Hook, Primitive>, 3> row_hooks{{{Hook::NewBuffer, Primitive::BufferNew},
                                                               {Hook::NewSlots, Primitive::SlotsNew},
                                                               {Hook::SpliceSlots, Primitive::SlotsSplice}}};

Node truth(bool holds) {
  return {.op = Op::Construct, .type = bool_type, .variant = holds ? true_variant : false_variant};
}

class WholeProgram {
 public:
  WholeProgram(Context& context, Program& program, Interface& interface)
      : context_(context),
        program_(program),
        boundary_(context, program, interface),
        missing_(context, program),
        monomorphiser_(context, program, instances_,
                       {[this](Function function) { return implement(std::move(function)); },
                        std::bind_front(&Boundary::fix_open_types, &boundary_)}) {
    if (program.target.is_component()) component_ = make_component_boundary(context, program, interface, boundary_);
  }

  void run() {
    if (is_direct()) offer_directly(context_, program_, request_);
    boundary_.wrap_exports();
    if (component_) component_->wrap_exports();
    choose_uniform_parameters(program_);
    if (program_.start) program_.start = monomorphiser_.request(program_.start);
    request_exports();
    request_hook(Hook::Overflow);
    if (!monomorphiser_.work()) return;
    if (instances_.hooks.contains(Hook::AwaitPromise) && !boundary_.can_await()) return;
    request_suspension();
    if (!monomorphiser_.work()) return;
    request_unwinding();
    if (!monomorphiser_.work()) return;
    if (program_.target.counts_references()) request_heap();
    monomorphiser_.work();
    missing_.report();
    boundary_.finish();
    for (Function& function : instances_.functions) {
      for (const NodeId node : function.nodes.ids()) settle(function, node);
    }
    program_.functions = std::move(instances_.functions);
    program_.runtime = nullptr;
    program_.instances.clear();
    program_.impls.clear();
  }

 private:
  bool is_direct() const { return program_.target.host == Host::Source; }

  Function implement(Function function) {
    if (!function.info.import || program_.target.host == Host::None)
      return missing_.stand_in(std::move(function), monomorphiser_.chain());
    if (is_direct()) return import_directly(context_, program_, std::move(function), request_);
    Function wrapper =
        component_ ? component_->wrap_import(std::move(function)) : boundary_.wrap_import(std::move(function));
    request_exports();
    return wrapper;
  }

  // An import that takes a closure, for one, adds to them.
  void request_exports() {
    for (; exports_requested_ < program_.exports.size(); ++exports_requested_) {
      FunctionId& function = program_.exports[exports_requested_].function;
      function = monomorphiser_.request(function);
    }
  }

  FunctionId request(Hook hook) { return monomorphiser_.request(program_.runtime->function_of(hook)); }
  void request_hook(Hook hook) { program_.hooks[hook] = request(hook); }

  void request_suspension() {
    program_.spawns = instances_.hooks.contains(Hook::Spawn);
    if (program_.spawns) program_.box_type = box_type(program_);
    if (program_.spawns && program_.is_library && !component_) {
      boundary_.offer_scheduler();
      request_exports();
    }
    if (program_.target.is_interpreted() || !(program_.spawns || program_.recurses_on_heap)) return;
    request_hook(Hook::SaveFrame);
    request_hook(Hook::SaveCatch);
    program_.hooks[Hook::Pause] = request(program_.spawns ? Hook::Pause : Hook::Spill);
    if (program_.recurses_on_heap) request_hook(Hook::RunOnHeap);
  }

  void request_unwinding() {
    const bool has_handlers = instances_.hooks.contains(Hook::InstallHandler);
    if (program_.target.is_interpreted() || !(has_handlers || program_.is_library || program_.recurses_on_heap)) return;
    request_hook(Hook::Abandon);
    if (program_.target.has_bindings() && (has_handlers || program_.is_library)) request_hook(Hook::CheckHost);
    if (!has_handlers) return;
    request_hook(Hook::EnterCall);
    request_hook(Hook::LeaveCall);
  }

  void request_heap() {
    for (const Hook hook : {Hook::Allocate, Hook::Free, Hook::Retain, Hook::Release}) request_hook(hook);
    for (const auto& [hook, primitive] : row_hooks) {
      if (instances_.primitives.contains(primitive)) request_hook(hook);
    }
    if (instances_.primitives.contains(Primitive::SlotsNew) && can_make_cycles(program_.types, instances_.functions))
      collector_ = request(Hook::CollectCycles);
  }

  void settle(Function& function, NodeId id) const {
    if (function.nodes[id].op != Op::Primitive) return;
    Node settled;
    switch (function.nodes[id].primitive()) {
      case Primitive::HasHostValues: settled = truth(boundary_.has_host_values()); break;
      case Primitive::HasFfi: settled = truth(boundary_.has_ffi()); break;
      case Primitive::Spawns: settled = truth(program_.spawns); break;
      case Primitive::AsksProcesses: settled = truth(instances_.hooks.contains(Hook::AskProcess)); break;
      case Primitive::HasThreads:
        if (program_.spawns) return;
        settled = truth(false);
        break;
      case Primitive::CollectCycles:
        settled = {
            .op = Op::Call, .type = bool_type, .target = collector_.index, .children = function.nodes[id].children};
        if (!collector_) settled = truth(false);
        break;
      case Primitive::ReleaseGlobals:
        settled = {Op::Sequence, nil_type};
        for (const GlobalId global : program_.globals.ids())
          settled.children.push_back(function.nodes.add({Op::SetGlobal, nil_type, global.index}));
        break;
      default:
        if (!trigger_of(function.nodes[id].primitive())) return;
        settled = {Op::Construct, nil_type};
    }
    function.nodes[id] = std::move(settled);
  }

  Context& context_;
  Program& program_;
  Boundary boundary_;
  std::unique_ptr<ComponentBoundary> component_;
  MissingFunctions missing_;
  Instances instances_;
  Monomorphiser monomorphiser_;
  RequestInstance request_ = [this](FunctionId generic) { return monomorphiser_.request(generic); };
  size_t exports_requested_ = 0;
  FunctionId collector_;
};

}  // namespace

Interface monomorphise(Context& context, Program& program) {
  Interface interface;
  WholeProgram(context, program, interface).run();
  return interface;
}

}  // namespace xo::core
