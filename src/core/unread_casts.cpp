// Drops the casts whose results nothing looks at. Erlang does not check an external's type, so packages get away with
// declaring a wrong one for a result, or a part of one, that they ignore.
//
// A *place* is a variable, a function's result, or a field or a closure's parameter or result for all values of a type.
// One is read if its value decides a branch, is taken apart, leaves the program, or goes to a place that is read.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "core/builder.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

using Place = uint32_t;

class Reading {
 public:
  struct Cast {
    FunctionId user;
    NodeId call;
    Place place;
  };

  explicit Reading(Program& program) : program_(program), types_(program.types), sources_(2) {
    for (const Function& function : program.functions) {
      first_places_.push_back(static_cast<Place>(sources_.size()));
      sources_.resize(sources_.size() + 1 + function.variables.size());
    }
    for (const FunctionId id : program.functions.ids()) {
      const Function& function = program.functions[id];
      current_ = id;
      handlers_.clear();
      if (function.body) visit(function.body, result(id));
      const bool has_unseen_callers = function.is_constant || (function.info.hook && !function.info.is_cast);
      if (has_unseen_callers) flow(result(id), read);
    }
    if (program.start) expose_result(program.start);
    for (const Export& offered : program.exports) expose_result(offered.function);
    for (const Global& global : program.globals) {
      if (global.initial) flow(result(global.initial), read);
    }
    for (const TypeId type : applied_) link_closures(type);
  }

  std::vector<Cast> unread_casts() && {
    std::vector<bool> is_read(sources_.size());
    for (std::vector<Place> pending{read}; !pending.empty();) {
      const Place place = pending.back();
      pending.pop_back();
      if (!is_read[place]) pending.append_range(sources_[place]);
      is_read[place] = true;
    }
    std::erase_if(casts_, [&](const Cast& cast) { return is_read[cast.place]; });
    return std::move(casts_);
  }

 private:
  static constexpr Place read = 0, dropped = 1;
  // In place of a variant: the signature of a function type.
  static constexpr uint32_t signature = UINT32_MAX;

  Place result(FunctionId id) const { return first_places_[id.index]; }
  Place variable(FunctionId id, VariableId own) const { return result(id) + 1 + own.index; }

  Place part(TypeId type, uint32_t variant, size_t index) {
    const auto [found, is_new] = parts_.try_emplace({type, variant, index}, static_cast<Place>(sources_.size()));
    if (is_new) sources_.emplace_back();
    return found->second;
  }

  Place closure_result(TypeId type) { return part(type, signature, types_[type].arguments.size() - 1); }

  void flow(Place from, Place to) { sources_[to].push_back(from); }

  void expose_result(FunctionId id) {
    flow(result(id), read);
    expose(program_.functions[id].result);
  }

  // What a host or a primitive gets, it may take apart or call.
  void expose(TypeId root) {
    for (std::vector<TypeId> pending{root}; !pending.empty();) {
      const TypeId type = pending.back();
      pending.pop_back();
      if (!types_.has_variants(type) || !exposed_.insert(type).second) continue;
      if (types_[type].kind == TypeKind::Function) {
        applied_.insert(type);
        flow(closure_result(type), read);
        continue;
      }
      for (uint32_t variant = 0; variant < types_.variants(type).size(); ++variant) {
        const TypeList fields = types_.variants(type)[variant].fields;
        for (size_t index = 0; index < fields.size(); ++index) flow(part(type, variant, index), read);
        pending.append_range(fields);
      }
    }
  }

  void link_closures(TypeId type) {
    for (uint32_t variant = 0; variant < types_.variants(type).size(); ++variant) {
      const Variant& closure = types_.variants(type)[variant];
      if (!closure.code) continue;
      flow(result(closure.code), closure_result(type));
      const size_t captures = closure.fields.size();
      for (size_t index = 0; index < program_.functions[closure.code].parameters.size(); ++index) {
        const Place given = index < captures ? part(type, variant, index) : part(type, signature, index - captures);
        flow(given, parameter(closure.code, index));
      }
    }
  }

  Place parameter(FunctionId id, size_t index) {
    const Function& function = program_.functions[id];
    if (function.body) return variable(id, function.parameters[index]);
    expose(function.variables[function.parameters[index]].type);
    return read;
  }

  // The node's value goes to the place.
  void visit(NodeId id, Place place) {
    const Function& function = program_.functions[current_];
    const Node& node = function.nodes[id];
    if (node.op == Op::Handler) return visit(node.children.back(), place);
    if (node.op == Op::Variable) flow(variable(current_, node.variable()), place);
    if (node.op == Op::Field) flow(part(function.nodes[node.children[0]].type, node.variant, node.target), place);
    if (node.op == Op::Call) flow(result(node.function()), place);
    if (node.op == Op::Call && program_.functions[node.function()].info.is_cast)
      casts_.push_back({current_, id, place});
    if (node.op == Op::Apply) {
      applied_.insert(function.nodes[node.children[0]].type);
      flow(closure_result(function.nodes[node.children[0]].type), place);
    }
    if (node.op == Op::Join) {
      for (const NodeId handler : node.children.from(1)) handlers_[function.nodes[handler].label()] = handler;
    }
    for (size_t index = 0; index < node.children.size(); ++index)
      visit(node.children[index], place_of_child(node, index, place));
  }

  Place place_of_child(const Node& node, size_t index, Place own) {
    const Table<NodeId, Node>& nodes = program_.functions[current_].nodes;
    switch (node.op) {
      case Op::Let:
      case Op::Assign: return variable(current_, node.variable());
      case Op::Call: return parameter(node.function(), index);
      case Op::Apply: return index == 0 ? read : part(nodes[node.children[0]].type, signature, index - 1);
      case Op::Construct: return types_.has_variants(node.type) ? part(node.type, node.variant, index) : read;
      case Op::Sequence: return index + 1 == node.children.size() ? own : dropped;
      case Op::Switch: return index == 0 ? read : own;
      case Op::Case:
      case Op::Join: return own;
      case Op::Jump: return variable(current_, nodes[nodes[handlers_.at(node.label())].children[index]].variable());
      case Op::Return: return result(current_);
      case Op::Primitive: expose(nodes[node.children[index]].type); return read;
      default: return read;
    }
  }

  Program& program_;
  Types& types_;
  // For each place, those whose values go there.
  std::vector<std::vector<Place>> sources_;
  std::vector<Place> first_places_;
  std::map<std::tuple<TypeId, uint32_t, size_t>, Place> parts_;
  std::set<TypeId> applied_;
  std::set<TypeId> exposed_;
  std::vector<Cast> casts_;
  FunctionId current_;
  std::map<Label, NodeId> handlers_;
};

// Makes some value of a type, to stand where nothing will look.
class Filler : public Builder {
 public:
  Filler(Program& program, Symbols& symbols) : Builder(program, symbols), types_(program.types) {}

  // Gives none if that would take more than a few nodes.
  NodeId any(TypeId type) {
    budget_ = 64;
    return fill(type);
  }

 private:
  NodeId fill(TypeId type) {
    if (--budget_ < 0) return {};
    if (is_number(type)) return integer(0, type);
    if (type == buffer_type) return bytes("");
    if (!types_.has_variants(type) || types_.variants(type).empty()) return {};
    if (types_[type].kind == TypeKind::Data && types_.definition(type).is_host_object) return {};
    const std::vector<Variant>& variants = types_.variants(type);
    const auto smallest = std::ranges::min_element(variants, {}, [](const Variant& one) { return one.fields.size(); });
    const auto variant = static_cast<uint32_t>(smallest - variants.begin());
    NodeList fields;
    for (const TypeId field : TypeList(smallest->fields)) {
      fields.push_back(fill(field));
      if (!fields.back()) return {};
    }
    return construct(type, variant, std::move(fields));
  }

  Types& types_;
  int budget_ = 0;
};

}  // namespace

void drop_unread_casts(Context& context, Program& program) {
  if (!program.has_casts) return;
  for (const Reading::Cast& cast : Reading(program).unread_casts()) {
    Filler filler(program, context.symbols);
    filler.function = std::move(program.functions[cast.user]);
    if (const NodeId value = filler.any(filler.type_of(cast.call))) {
      Node& call = filler.function.nodes[cast.call];
      call.op = Op::Sequence;
      call.children.push_back(value);
    }
    program.functions[cast.user] = std::move(filler.function);
  }
}

}  // namespace xo::core
