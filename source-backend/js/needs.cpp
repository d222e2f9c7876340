// Finds the type parameters that each function must be told of: to choose an implementation, or to know a Float.
#include <algorithm>
#include <utility>

#include "source-backend/js/program.hpp"

namespace xo::source::js {
namespace {

class NeedFinder {
 public:
  explicit NeedFinder(ScriptProgram& program) : program_(program), core_(program.core) {}

  void run() {
    for (const auto& [id, item] : program_.items) note_own(id, item);
    while (std::exchange(has_grown_, false)) {
      for (const auto& [id, item] : program_.items) {
        for (const Item::Use& use : item.uses) pass_on(id, use);
      }
    }
  }

 private:
  void find_parameters(TypeId type, std::set<TypeId>& found) const {
    if (core_.types[type].kind == TypeKind::Parameter) found.insert(type);
    if (!core_.types[type].is_generic) return;
    for (const TypeId argument : core_.types[type].arguments) find_parameters(argument, found);
  }

  // For each of the function's own parameters that the type has.
  void require(FunctionId id, TypeId type, Need need) {
    std::set<TypeId> found;
    find_parameters(type, found);
    for (const TypeId parameter : found) {
      if (!parameters_[id].contains(parameter)) continue;
      const auto [known, is_new] = program_.items.at(id).needs.try_emplace(parameter, need);
      has_grown_ |= is_new || std::exchange(known->second, std::max(known->second, need)) < need;
    }
  }

  void note_own(FunctionId id, const Item& item) {
    const core::Function& function = core_.functions[id];
    const TypeId signature = signature_of(core_.types, function);
    find_parameters(signature, parameters_[id]);
    if (function.chosen_by) require(id, signature, Need::Everything);
    const auto show = [&](TypeId type) {
      program_.shows_values = true;
      require(id, type, Need::Floats);
    };
    if (item.replacement != nullptr && item.replacement->takes_type) show(signature);
    if (item.replacement != nullptr || !program_.is_sealed) return;
    for (const Node& node : function.nodes) {
      if (node.is(Primitive::Reflect)) show(function.nodes[node.children[0]].type);
    }
  }

  void pass_on(FunctionId user, const Item::Use& use) {
    // A copy, because a function may use itself.
    const std::map<TypeId, Need> wanted = program_.items.at(use.function).needs;
    if (wanted.empty() || parameters_[user].empty()) return;
    const core::Substitution arguments = program_.arguments_of(use.function, use.signature);
    for (const auto [theirs, need] : wanted) {
      if (arguments.contains(theirs)) require(user, arguments.at(theirs), need);
    }
  }

  ScriptProgram& program_;
  core::Program& core_;
  std::map<FunctionId, std::set<TypeId>> parameters_;
  bool has_grown_ = false;
};

}  // namespace

void find_needs(ScriptProgram& program) {
  NeedFinder(program).run();
}

}  // namespace xo::source::js
