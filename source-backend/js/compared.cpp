// Finds which functions a program may compare, with `==` or as keys, through any number of generic functions.
#include <utility>

#include "source-backend/js/program.hpp"

namespace xo::source::js {
namespace {

class ComparedFinder {
 public:
  explicit ComparedFinder(ScriptProgram& program) : program_(program), core_(program.core) {}

  std::set<size_t> run() && {
    for (const auto& [id, item] : program_.items) {
      const core::Function& function = core_.functions[id];
      if (item.replacement != nullptr) {
        if (item.replacement->file == "dict" && function.parameters.size() > 1) note_key(id, function);
        continue;
      }
      for (const Node& node : function.nodes) {
        if (node.is(Primitive::Equal)) note(id, function.nodes[node.children[0]].type);
      }
    }
    while (std::exchange(has_grown_, false)) {
      for (const auto& [id, item] : program_.items) {
        for (const Item::Use& use : item.uses) pass_on(id, use);
      }
    }
    return std::move(arities_);
  }

 private:
  void pass_on(FunctionId user, const Item::Use& use) {
    for (const auto& [parameter, argument] : program_.arguments_of(use.function, use.signature)) {
      if (seen_.contains({use.function, parameter})) note(user, argument);
    }
  }

  void note_key(FunctionId id, const core::Function& function) {
    const core::Type& dict = core_.types[function.variables[function.parameters[0]].type];
    if (dict.kind == TypeKind::Data && !dict.arguments.empty()) note(id, dict.arguments[0]);
  }

  // The parameters within a definition belong to no function.
  void note(FunctionId owner, TypeId type) {
    const core::Type& source = core_.types[type];
    if (!seen_.emplace(source.is_generic ? owner : FunctionId(), type).second) return;
    has_grown_ = true;
    if (source.kind == TypeKind::Function) {
      arities_.insert(source.arguments.size() - 1);
      return;
    }
    for (const TypeId argument : source.arguments) note(owner, argument);
    if (source.kind != TypeKind::Data) return;
    const core::Definition& definition = core_.types.definition(type);
    // Their functions are the other engines' business.
    if (program_.is_transparent(type) || definition.module == "gleam/dict") return;
    for (const core::Variant& variant : definition.variants) {
      for (const TypeId field : variant.fields) note({}, field);
    }
  }

  ScriptProgram& program_;
  core::Program& core_;
  std::set<std::pair<FunctionId, TypeId>> seen_;
  std::set<size_t> arities_;
  bool has_grown_ = false;
};

}  // namespace

std::set<size_t> find_compared_arities(ScriptProgram& program) {
  return ComparedFinder(program).run();
}

}  // namespace xo::source::js
