#include "mir/analysis/call_graph.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace xo::mir {
namespace {

class Walker {
 public:
  explicit Walker(Program& program)
      : program_(program), edges_(program.functions.size()), seen_constants_(program.constants.size()) {
    reach_.call_counts.resize(program.functions.size());
  }

  Reach run() && {
    for (core::Hook hook : core::late_hooks) use(program_.hooks[hook], many_calls);
    use(program_.start, many_calls);
    for (const Export& exported : program_.exports) use(exported.function, many_calls);
    for (const Global& global : program_.globals) use_constant(global.initial);
    while (!pending_.empty()) {
      current_ = pending_.back();
      pending_.pop_back();
      scan(program_.functions[current_]);
    }
    for (const Component& component : components(edges_)) {
      for (uint32_t member : component) {
        if (FunctionId id(member); reach_.call_counts[id] > 0) reach_.functions.push_back(id);
      }
    }
    std::ranges::sort(reach_.closures);
    reach_.closures.erase(std::ranges::unique(reach_.closures).begin(), reach_.closures.end());
    return std::move(reach_);
  }

 private:
  void use(FunctionId function, uint32_t calls) {
    if (!function) return;
    uint32_t& count = reach_.call_counts[function];
    if (count == 0) pending_.push_back(function);
    count = std::min(count + calls, many_calls);
    if (current_) edges_[current_.index].push_back(function.index);
  }

  void use_variant(TypeId type, uint32_t variant) {
    if (program_.types[type].kind != TypeKind::Function) return;
    const core::Variant& closure = program_.types.variants(type)[variant];
    reach_.closures.push_back({type, variant});
    use(closure.entry ? closure.entry : closure.code, many_calls);
  }

  void use_constant(Value root) {
    if (is_settled_[root.constant()]) return;
    is_settled_[root.constant()] = program_.types[program_.constants[root].type].kind != TypeKind::Function;
    for (ValueList pending{root}; !pending.empty();) {
      Value value = pending.back();
      pending.truncate(pending.size() - 1);
      const Constant& constant = program_.constants[value];
      if (!constant.is_blank) use_variant(constant.type, static_cast<uint32_t>(constant.value));
      if (!seen_constants_[value.constant()]) pending.append(constant.fields);
      seen_constants_[value.constant()] = true;
    }
  }

  void scan(const Function& function) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.op == Op::Call) use(instruction.callee, 1);
        if (instruction.op == Op::Construct)
          use_variant(function.locals[instruction.results[0].local()], instruction.variant);
      }
      for_each_operand(block, [&](Value operand) {
        if (operand.is_constant()) use_constant(operand);
      });
    }
  }

  Program& program_;
  Reach reach_;
  Graph edges_;
  Table<ConstantId, bool> seen_constants_;
  // Those whose further uses add nothing.
  Table<ConstantId, bool> is_settled_{seen_constants_.size()};
  std::vector<FunctionId> pending_;
  FunctionId current_;
};

Function make_entry(const Program& program, Closure closure, const core::Variant& variant) {
  const Function& code = program.functions[variant.code];
  Function entry{
      .info = {concat(code.info.name, "/entry"), code.info.location}, .results = code.results, .scope = code.scope};
  entry.is_left_plain = code.is_left_plain;
  entry.info.home = code.info.home;
  entry.info.favours_size = code.info.favours_size;
  Block body{.parameters = {entry.add_local(closure.type)}};
  Instruction call{.op = Op::Call, .callee = variant.code, .results = {entry.add_local(code.results[0])}};
  for (uint32_t index = 0; index < code.parameters().size(); ++index) {
    Value argument = entry.add_local(code.locals[code.parameters()[index].local()]);
    if (index < variant.fields.size()) {
      body.instructions.push_back({.op = Op::Field,
                                   .variant = closure.variant,
                                   .field = index,
                                   .results = {argument},
                                   .operands = {body.parameters[0]}});
    } else {
      body.parameters.push_back(argument);
    }
    call.operands.push_back(argument);
  }
  body.terminator = Terminator::returning(call.results);
  body.instructions.push_back(std::move(call));
  entry.blocks.add(std::move(body));
  return entry;
}

}  // namespace

Reach find_reach(Program& program) {
  return Walker(program).run();
}

CallGraph::CallGraph(Program& program, const Reach& reach, Test test)
    : edges(program.functions.size() + program.types.size()),
      program_(program),
      first_type_(static_cast<Node>(program.functions.size())) {
  for (const auto [type, variant] : reach.closures)
    edges[node_of(type)].push_back(program.types.variants(type)[variant].entry.index);
  for (const FunctionId id : reach.functions) {
    for (const Block& block : program.functions[id].blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.is_call() && (test == nullptr || test(block, instruction)))
          edges[id.index].push_back(callee_of(program.functions[id], instruction));
      }
    }
  }
}

std::vector<CallGraph::Node> CallGraph::leaders() const {
  std::vector<Node> found(edges.size());
  for (const Component& component : components(edges)) {
    for (const Node member : component) found[member] = component[0];
  }
  return found;
}

Graph direct_calls(const Program& program) {
  Graph calls(program.functions.size());
  for (const FunctionId id : program.functions.ids()) {
    for (const Block& block : program.functions[id].blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.callee) calls[id.index].push_back(instruction.callee.index);
      }
    }
  }
  return calls;
}

void remove_dead_functions(Program& program) {
  Reach reach = find_reach(program);
  for (FunctionId id : program.functions.ids()) {
    if (reach.call_counts[id] == 0) program.functions[id] = {};
  }
}

void add_closure_entries(Program& program) {
  for (Closure closure : find_reach(program).closures) {
    core::Variant& variant = program.types.variants(closure.type)[closure.variant];
    if (!variant.entry) variant.entry = program.functions.add(make_entry(program, closure, variant));
  }
}

}  // namespace xo::mir
