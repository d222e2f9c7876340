// Turns Core into statements. A handler with one jump is put in the place of that jump. The others follow a Scope that
// their jumps leave, or are a Loop.
#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "base/components.hpp"
#include "source-backend/statements/statements.hpp"
#include "source-backend/statements/tail_calls.hpp"

namespace xo::source {
namespace {

using Kind = Statement::Kind;

// Of a value that a temporary is replaced by, and of a run of `&&` that becomes one value.
constexpr size_t deepest_inlined = 4;
constexpr size_t longest_condition = 16;

// None of these languages has a scheduler or a virtual machine, and they unwind by themselves.
bool is_false_here(Primitive primitive) {
  using enum Primitive;
  return std::ranges::contains(
      std::array{IsInterpreted, Unwinds, IsSuspending, HasThreads, HasFfi, HasHostValues, Spawns, AsksProcesses},
      primitive);
}

struct Destination {
  enum class Use : uint8_t { Drop, Set, Return } use;
  VariableId variable;
};
using Use = Destination::Use;

// A Join, while its handlers are converted. Its body is segment 0.
struct Junction {
  Destination destination;
  uint32_t end;
  std::vector<NodeId> handlers{NodeId()};
  std::vector<uint32_t> labels{0};
  std::vector<Block> segments;
  Graph jumps{{}};
  uint32_t current = 0;
};

struct JumpTarget {
  uint32_t jump_count = 0;
  bool is_entered = false;
  bool is_loop = false;
  Junction* junction = nullptr;
  NodeId handler;
  uint32_t segment = 0;
};

class Structurer {
 public:
  Structurer(const core::Types& types, core::Function function, Shaping shaping)
      : types_(types), shaping_(shaping), routine_{std::move(function)}, function_(routine_.function) {}

  Routine run() && {
    uses_.resize(function_.variables.size());
    aliases_.resize(function_.variables.size());
    bindings_.resize(function_.variables.size());
    survey(function_.body);
    routine_.has_links = shaping_.links_lists && builds_list(types_, function_, shaping_.self);
    for_each_tail_call(function_, function_.body, routine_.has_links, [&](NodeId call) { note_self_call(call); });
    deliver(function_.body, {Use::Return}, routine_.body);
    if (start_label_)
      routine_.body = {{.kind = Kind::Loop, .label = *start_label_, .blocks = {std::move(routine_.body)}}};
    tidy(routine_);
    return std::move(routine_);
  }

 private:
  const Node& at(NodeId id) const { return function_.nodes[id]; }

  void survey(NodeId id) {
    const Node& node = at(id);
    if (node.op == Op::Variable) ++uses_[node.variable()];
    if (node.op == Op::Let && ++bindings_[node.variable()] > 1) uses_[node.variable()] += 2;
    if (node.op == Op::Handler) targets_[node.label()].is_entered = true;
    for (const NodeId handler : node.op == Op::Join ? node.children.from(1) : std::span<const NodeId>())
      targets_[at(handler).label()].handler = handler;
    if (node.op == Op::Jump) {
      JumpTarget& target = targets_[node.label()];
      ++target.jump_count;
      target.is_loop |= target.is_entered;
      for (size_t index = 0; index < node.children.size(); ++index) {
        const VariableId parameter = at(at(target.handler).children[index]).variable();
        const Node& argument = at(node.children[index]);
        if (argument.op != Op::Variable || argument.variable() != parameter) ++bindings_[parameter];
      }
    }
    for (const NodeId child : node.op == Op::Handler
                                  ? node.children.from(node.children.size() - 1)
                                  : node.children.first(node.op == Op::Lambda ? 1 : node.children.size()))
      survey(child);
  }

  bool is_self_call(const Node& node) const { return node.op == Op::Call && shaping_.self == node.function(); }

  void note_self_call(NodeId call) {
    if (!is_self_call(at(call))) return;
    for (size_t index = 0; index < function_.parameters.size(); ++index) {
      const Node& argument = at(at(call).children[index]);
      if (argument.op != Op::Variable || argument.variable() != function_.parameters[index])
        function_.variables[function_.parameters[index]].is_mutable = true;
    }
  }

  NodeId add(Node node) { return function_.nodes.add(std::move(node)); }
  NodeId get(VariableId variable) { return add({Op::Variable, function_.variables[variable].type, variable.index}); }
  NodeId nil() { return add({Op::Construct, core::nil_type}); }
  NodeId truth(bool holds) { return add({.op = Op::Construct, .type = core::bool_type, .variant = holds ? 1U : 0U}); }

  VariableId new_variable(TypeId type, Symbol name = {}) {
    // So that it is never taken for one that is read once.
    uses_.add(2);
    aliases_.add({});
    bindings_.add(1);
    return function_.variables.add({name, type});
  }

  // Whether it gives the same whenever it is computed, and at no cost.
  bool is_stable(NodeId id) const {
    const Node& node = at(id);
    if (node.op == Op::Variable) return !function_.variables[node.variable()].is_mutable;
    return node.op == Op::Number || node.op == Op::Bytes || node.op == Op::Site ||
           (node.op == Op::Construct && node.children.empty());
  }

  size_t depth_of(NodeId id) const {
    size_t deepest = 0;
    for (const NodeId child : at(id).children) deepest = std::max(deepest, depth_of(child));
    return deepest + 1;
  }

  // The read of a variable, if nothing that is computed before it could notice a change of order.
  NodeId first_read(NodeId id, VariableId variable, bool& is_blocked) const {
    const Node& node = at(id);
    if (node.op == Op::Variable && node.variable() == variable) return id;
    if (node.op == Op::Lambda) return {};
    for (const NodeId child : node.children.first(node.op == Op::Switch ? 1 : node.children.size())) {
      if (const NodeId found = first_read(child, variable, is_blocked); found || is_blocked) return found;
    }
    is_blocked = node.op != Op::Variable && node.op != Op::Construct && node.op != Op::FunctionValue && !is_stable(id);
    return {};
  }

  // One that is read once.
  bool ends_with_temporary(const Block& block) const {
    if (block.empty() || block.back().kind != Kind::Set) return false;
    const core::Variable& variable = function_.variables[block.back().variable];
    return !variable.name && !variable.is_mutable && uses_[block.back().variable] == 1;
  }

  void emit(Statement statement, Block& out) {
    while (statement.value && ends_with_temporary(out)) {
      const Statement& last = out.back();
      bool is_blocked = false;
      const NodeId read = first_read(statement.value, last.variable, is_blocked);
      const bool is_read_again = statement.kind == Kind::Switch && statement.keys.size() > 1;
      if (!read || is_read_again || at(last.value).op == Op::Lambda || depth_of(last.value) > deepest_inlined) break;
      function_.nodes[read] = Node(at(last.value));
      out.pop_back();
    }
    out.push_back(std::move(statement));
  }

  NodeId spill(NodeId value, Block& out, Symbol name = {}) {
    const VariableId held = new_variable(at(value).type, name);
    emit({Kind::Set, value, held}, out);
    return get(held);
  }

  // Gives none if control does not go on.
  std::optional<core::NodeList> values(const core::NodeList& ids, Block& out) {
    core::NodeList results;
    for (const NodeId id : ids) {
      Block steps;
      const NodeId result = value(id, results.empty() ? out : steps);
      if (!steps.empty()) {
        for (NodeId& earlier : results) earlier = is_stable(earlier) ? earlier : spill(earlier, out);
        out.append_range(std::views::as_rvalue(steps));
      }
      if (!result) return std::nullopt;
      results.push_back(result);
    }
    return results;
  }

  // Likewise.
  NodeId value(NodeId id, Block& out) {
    Node node = at(id = without_short_circuit(id));
    switch (node.op) {
      case Op::Variable: return aliases_[node.variable()] ? add(at(aliases_[node.variable()])) : add(node);
      case Op::Let: return bind(node.variable(), node.children[0], out) ? nil() : NodeId();
      case Op::Assign: return deliver(node.children[0], {Use::Set, node.variable()}, out) ? nil() : NodeId();
      case Op::Lambda: return lambda(id, out);
      case Op::Sequence: return run_steps(node, out) ? value(node.children.back(), out) : NodeId();
      case Op::Switch:
        if (at(node.children[0]).type == core::bool_type && node.children.size() == 3) return conditional(node, out);
        [[fallthrough]];
      case Op::Join: {
        if (node.type == core::nil_type) return deliver(id, {Use::Drop}, out) ? nil() : NodeId();
        const VariableId result = new_variable(node.type);
        return deliver(id, {Use::Set, result}, out) ? get(result) : NodeId();
      }
      case Op::Jump:
      case Op::Return:
      case Op::Unreachable: deliver(id, {Use::Drop}, out); return {};
      default: break;
    }
    return operation(std::move(node), out);
  }

  NodeId operation(Node node, Block& out) {
    if (node.op == Op::Primitive && is_false_here(node.primitive())) return truth(false);
    if (node.is(Primitive::Within) || node.is(Primitive::NoLarger)) return value(node.children[0], out);
    std::optional<core::NodeList> children = values(node.children, out);
    if (!children) return {};
    node.children = *std::move(children);
    if (node.is(Primitive::Not) && at(node.children[0]).op == Op::Construct)
      return truth(at(node.children[0]).variant == 0);
    return add(std::move(node));
  }

  // `a && b` is a Join whose one handler gives False. As a Switch it can be a value.
  NodeId without_short_circuit(NodeId id) {
    if (at(id).op != Op::Join || at(id).type != core::bool_type || at(id).children.size() != 2) return id;
    const Node body = at(at(id).children[0]);
    const Node handler = at(at(id).children[1]);
    const Node decided = at(handler.children[0]);
    if (body.op != Op::Sequence || decided.op != Op::Construct || body.children.size() > longest_condition) return id;
    const auto tests = body.children.first(body.children.size() - 1);
    const auto decides = [&](NodeId step) {
      if (at(step).op != Op::Switch || at(step).children.size() != 3) return false;
      const Node& jump = at(at(at(step).children[1]).children[0]);
      return jump.op == Op::Jump && jump.label() == handler.label() && at(at(step).children[2]).op == Op::Construct;
    };
    if (targets_[handler.label()].jump_count != tests.size() || !std::ranges::all_of(tests, decides)) return id;
    NodeId rest = body.children.back();
    for (const NodeId step : std::views::reverse(tests)) {
      const core::NodeList parts = at(step).children;
      const NodeId stop =
          add({.op = Op::Case, .type = core::bool_type, .value = at(parts[1]).value, .children = {add(decided)}});
      rest = add({.op = Op::Switch, .type = core::bool_type, .children = {parts[0], stop, rest}});
    }
    return rest;
  }

  // The outcome that a constant subject chooses; none for any other subject.
  NodeId known_outcome(const Node& choice, NodeId subject) const {
    const Node& known = at(subject);
    if (known.op != Op::Number && (known.op != Op::Construct || !known.children.empty())) return {};
    const int64_t key = known.op == Op::Number ? known.value : known.variant;
    for (const NodeId option : choice.children.from(1).first(choice.children.size() - 2)) {
      if (at(option).value == key) return at(option).children[0];
    }
    return choice.children.back();
  }

  // As a value, its children are the condition, what it is if that holds, and what otherwise.
  NodeId conditional(const Node& node, Block& out) {
    const NodeId subject = value(node.children[0], out);
    if (!subject) return {};
    if (const NodeId outcome = known_outcome(node, subject)) return value(outcome, out);
    std::array outcomes{at(node.children[1]).children[0], node.children[2]};
    if (at(node.children[1]).value != true_key) std::swap(outcomes[0], outcomes[1]);
    Statement choice{.kind = Kind::Switch, .value = subject, .keys = {core::true_variant}, .blocks = {{}, {}}};
    for (size_t index = 0; index < 2; ++index) outcomes[index] = value(outcomes[index], choice.blocks[index]);
    const auto is_plain = [&](size_t index) {
      return choice.blocks[index].empty() && at(outcomes[index]).op != Op::Lambda;
    };
    if (node.type != core::nil_type && is_plain(0) && is_plain(1))
      return add({.op = Op::Switch, .type = node.type, .children = {subject, outcomes[0], outcomes[1]}});
    const VariableId result = new_variable(node.type);
    for (size_t index = 0; index < 2; ++index) {
      if (outcomes[index])
        finish(outcomes[index], {node.type == core::nil_type ? Use::Drop : Use::Set, result}, choice.blocks[index]);
    }
    emit(std::move(choice), out);
    if (!outcomes[0] && !outcomes[1]) return {};
    return node.type == core::nil_type ? nil() : get(result);
  }

  // A closure must keep the value that a variable has now, though a loop goes on to change that.
  NodeId lambda(NodeId id, Block& out) {
    const Node node = at(id);
    std::vector<std::pair<VariableId, NodeId>> earlier;
    for (const NodeId captured : node.children.from(1)) {
      const VariableId variable = at(captured).variable();
      const NodeId current = value(captured, out);
      if (is_stable(current)) continue;
      const NodeId copy = spill(current, out, function_.variables[variable].name);
      earlier.emplace_back(variable, std::exchange(aliases_[variable], copy));
    }
    const core::NodeList code = at(node.children[0]).children;
    Block body;
    const FunctionId self = std::exchange(shaping_.self, {});
    deliver(code.back(), {Use::Return}, body);
    shaping_.self = self;
    for (const auto& [variable, alias] : earlier) aliases_[variable] = alias;
    const NodeId made = add({.op = Op::Lambda,
                             .type = node.type,
                             .target = id.index,
                             .value = node.value,
                             .children = code.first(code.size() - 1)});
    routine_.lambdas[made] = std::move(body);
    return made;
  }

  // Each of the rest says whether control goes on.

  bool run_steps(const Node& sequence, Block& out) {
    return std::ranges::all_of(sequence.children.first(sequence.children.size() - 1),
                               [&](NodeId step) { return deliver(step, {Use::Drop}, out); });
  }

  bool is_control(NodeId id) const { return at(id).op == Op::Switch || at(id).op == Op::Join; }

  bool bind(VariableId variable, NodeId id, Block& out) {
    const bool is_mutable = function_.variables[variable].is_mutable;
    if (uses_[variable] == 0 && !is_mutable) return deliver(id, {Use::Drop}, out);
    id = without_short_circuit(id);
    if (at(id).op == Op::Sequence) return run_steps(Node(at(id)), out) && bind(variable, at(id).children.back(), out);
    if (is_control(id) && at(id).type != core::bool_type) {
      // Several statements set it, so none of them is all that it can be.
      uses_[variable] = std::max(uses_[variable], 2U);
      return deliver(id, {Use::Set, variable}, out);
    }
    const NodeId bound = value(id, out);
    if (bound) bind_value(variable, bound, out);
    return static_cast<bool>(bound);
  }

  void bind_value(VariableId variable, NodeId bound, Block& out) {
    const core::Variable source = function_.variables[variable];
    if (at(bound).op == Op::Variable && at(bound).variable() == variable) return;
    if (source.is_mutable || bindings_[variable] > 1 || !is_stable(bound) ||
        (source.name && at(bound).op == Op::Number))
      return finish(bound, {uses_[variable] == 0 && !source.is_mutable ? Use::Drop : Use::Set, variable}, out);
    aliases_[variable] = bound;
    if (at(bound).op != Op::Variable) return;
    const VariableId same = at(bound).variable();
    uses_[same] += std::max(uses_[variable], 1U) - 1;
    if (!function_.variables[same].name) function_.variables[same].name = source.name;
  }

  void finish(NodeId result, Destination destination, Block& out) {
    if (destination.use == Use::Drop && !has_effect(function_, result)) return;
    constexpr std::array kinds{Kind::Do, Kind::Set, Kind::Return};
    emit({kinds[std::to_underlying(destination.use)], result,
          destination.use == Use::Set ? destination.variable : VariableId()},
         out);
  }

  bool deliver(NodeId id, Destination destination, Block& out) {
    const Node node = at(id = without_short_circuit(id));
    switch (node.op) {
      case Op::Sequence: return run_steps(node, out) && deliver(node.children.back(), destination, out);
      case Op::Switch: return deliver_switch(node, destination, out);
      case Op::Join: return deliver_join(node, destination, out);
      case Op::Jump: jump(node, out); return false;
      case Op::Return: return deliver(node.children[0], {Use::Return}, out);
      case Op::Unreachable: out.push_back({Kind::Unreachable}); return false;
      default: break;
    }
    if (destination.use == Use::Return && is_self_call(node)) {
      if (!start_label_) start_label_ = label_count_++;
      if (assign_all(function_.parameters, node.children, out))
        out.push_back({.kind = Kind::Repeat, .label = *start_label_});
      return false;
    }
    const bool links =
        destination.use == Use::Return && routine_.has_links && is_link(types_, function_, id, shaping_.self);
    const NodeId result = value(links ? node.children[0] : id, out);
    if (!result) return false;
    if (links) {
      emit({Kind::Link, result}, out);
      return deliver(node.children[1], destination, out);
    }
    finish(result, destination, out);
    return destination.use != Use::Return;
  }

  bool deliver_switch(const Node& node, Destination destination, Block& out) {
    NodeId subject = value(node.children[0], out);
    if (!subject) return false;
    if (const NodeId outcome = known_outcome(node, subject)) return deliver(outcome, destination, out);
    if (node.children.size() == 2) {
      finish(subject, {Use::Drop}, out);
      return deliver(node.children[1], destination, out);
    }
    if (node.children.size() > 3 && at(subject).op != Op::Variable) subject = spill(subject, out);
    Statement choice{Kind::Switch, subject};
    bool goes_on = false;
    for (const NodeId option : node.children.from(1)) {
      const bool is_case = option != node.children.back();
      if (is_case) choice.keys.push_back(at(option).value);
      goes_on |= deliver(is_case ? at(option).children[0] : option, destination, choice.blocks.emplace_back());
    }
    emit(std::move(choice), out);
    return goes_on;
  }

  bool mentions(NodeId id, VariableId variable) const {
    const Node& node = at(id);
    if (node.op == Op::Variable) return node.variable() == variable;
    return std::ranges::any_of(node.children, [&](NodeId child) { return mentions(child, variable); });
  }

  // Each value is computed before any variable changes that it, or a later one, reads.
  bool assign_all(const std::vector<VariableId>& variables, const core::NodeList& arguments, Block& out) {
    const std::optional<core::NodeList> results = values(arguments, out);
    if (!results) return false;
    Block delayed;
    for (size_t index = 0; index < variables.size(); ++index) {
      const NodeId result = (*results)[index];
      const VariableId variable = variables[index];
      if (aliases_[variable] || (at(result).op == Op::Variable && at(result).variable() == variable)) continue;
      if (std::ranges::any_of(results->from(index + 1), [&](NodeId later) { return mentions(later, variable); })) {
        delayed.push_back({Kind::Set, is_stable(result) ? result : spill(result, out), variable});
      } else {
        emit({Kind::Set, result, variable}, out);
      }
    }
    out.append_range(delayed);
    return true;
  }

  void jump(const Node& node, Block& out) {
    JumpTarget& target = targets_.at(node.label());
    Junction& junction = *target.junction;
    const core::NodeList code = at(target.handler).children;
    std::vector<VariableId> parameters;
    for (const NodeId parameter : code.first(code.size() - 1)) parameters.push_back(at(parameter).variable());
    if (target.jump_count == 1) {
      const std::optional<core::NodeList> arguments = values(node.children, out);
      if (!arguments) return;
      for (size_t index = 0; index < parameters.size(); ++index)
        bind_value(parameters[index], (*arguments)[index], out);
      if (deliver(code.back(), junction.destination, out)) out.push_back({.kind = Kind::Break, .label = junction.end});
      return;
    }
    for (const VariableId parameter : parameters) {
      function_.variables[parameter].is_mutable |= target.is_loop;
      uses_[parameter] = std::max(uses_[parameter], 2U);
    }
    if (!assign_all(parameters, node.children, out)) return;
    if (target.segment == 0) {
      target.segment = static_cast<uint32_t>(junction.handlers.size());
      junction.handlers.push_back(target.handler);
      junction.labels.push_back(label_count_++);
      junction.jumps.emplace_back();
    }
    junction.jumps[junction.current].push_back(target.segment);
    out.push_back({.kind = Kind::Break, .label = junction.labels[target.segment]});
  }

  bool deliver_join(const Node& node, Destination destination, Block& out) {
    Junction junction{destination, label_count_++};
    for (const NodeId handler : node.children.from(1)) targets_[at(handler).label()].junction = &junction;
    for (; junction.current < junction.handlers.size(); ++junction.current) {
      const NodeId handler = junction.handlers[junction.current];
      Block segment;
      // The subject of a match can then take the place of its variable.
      if (!handler && ends_with_temporary(out)) {
        segment.push_back(std::move(out.back()));
        out.pop_back();
      }
      if (deliver(handler ? at(handler).children.back() : node.children[0], destination, segment))
        segment.push_back({.kind = Kind::Break, .label = junction.end});
      junction.segments.push_back(std::move(segment));
    }
    Component all(junction.segments.size());
    std::iota(all.begin(), all.end(), 0U);  // NOLINT(modernize-use-ranges): Emscripten lacks it.
    out.push_back({.kind = Kind::Scope, .label = junction.end, .blocks = {arrange(junction, all, 0)}});
    return falls_through(out.back());
  }

  // Lays out some segments, which are entered only at `first`. A jump to that is left for the caller.
  static Block arrange(Junction& junction, const Component& members, uint32_t first) {
    Graph graph(junction.segments.size());
    for (const uint32_t member : members) {
      for (const uint32_t next : junction.jumps[member]) {
        if (next != first && std::ranges::contains(members, next)) graph[member].push_back(next);
      }
    }
    Block arranged = std::move(junction.segments[first]);
    std::set entered(graph[first].begin(), graph[first].end());
    for (const Component& part : components(graph) | std::views::reverse) {
      if (part.front() == first || !std::ranges::contains(members, part.front())) continue;
      const uint32_t head = *std::ranges::find_if(part, [&](uint32_t each) { return entered.contains(each); });
      for (const uint32_t member : part) entered.insert_range(graph[member]);
      const uint32_t label = junction.labels[head];
      Block next =
          is_cycle(graph, part) ? loop_of(arrange(junction, part, head), label) : std::move(junction.segments[head]);
      Statement scope{.kind = Kind::Scope, .label = label};
      scope.blocks.push_back(std::move(arranged));
      arranged = std::move(next);
      arranged.insert(arranged.begin(), std::move(scope));
    }
    return arranged;
  }

  static Block loop_of(Block body, uint32_t label) {
    for_each_statement(body, [&](Statement& each) {
      if (each.kind == Kind::Break && each.label == label) each.kind = Kind::Repeat;
    });
    Block made(1, {.kind = Kind::Loop, .label = label});
    made[0].blocks.push_back(std::move(body));
    return made;
  }

  const core::Types& types_;
  Shaping shaping_;
  Routine routine_;
  core::Function& function_;
  Table<VariableId, uint32_t> uses_;
  // Each alternative of a pattern binds the same variables.
  Table<VariableId, uint32_t> bindings_;
  // The stable value that stands for a variable that is bound in only one place.
  Table<VariableId, NodeId> aliases_;
  std::map<core::Label, JumpTarget> targets_;
  uint32_t label_count_ = 0;
  std::optional<uint32_t> start_label_;
};

}  // namespace

Routine structure(const core::Types& types, core::Function function, Shaping shaping) {
  return function.body ? Structurer(types, std::move(function), shaping).run() : Routine{std::move(function)};
}

}  // namespace xo::source
