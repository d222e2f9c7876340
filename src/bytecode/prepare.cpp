// Turns Core into terms. The runtime is written for an optimiser, in many tiny functions, so those are expanded here.
// The program's own functions never are, and each of their calls shows in a stack trace.
//
//   let n = text.size(name)              let n = name.2 - name.1
//   let rest = items.1            =>     f(items.1, n)
//   f(rest, n)
//
// A variable that is bound to a stable atom is replaced by it.
#include "bytecode/prepare.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "bytecode/system_calls.hpp"
#include "bytecode/term_builder.hpp"

namespace xo::bytecode {
namespace {

using core::Node;
using core::NodeId;
using core::Op;

// In nodes, for a function that does not say whether to inline it.
constexpr size_t largest_expansion = 24;
constexpr size_t deepest_expansion = 8;

// A conversion to 64 bits takes no instruction.
bool is_small(const core::Function& function) {
  size_t size = 0;
  return std::ranges::all_of(function.nodes, [&](const Node& node) {
    const bool converts = node.op == Op::Primitive &&
                          (node.primitive() == core::Primitive::Widen || node.primitive() == core::Primitive::Narrow);
    return (converts && core::format_of(node.type).bits == 64) || ++size <= largest_expansion;
  });
}

// The machine ends a run itself, so that its host can go on.
bool ends_run(const core::Function& function) {
  return function.info.hook == core::Hook::Exit;
}

class Preparer : TermBuilder {
 public:
  using TermBuilder::TermBuilder;

  Body prepare(core::FunctionId id, uint32_t capture_count) && {
    const core::Function& function = compiler_.program.functions[id];
    TermList parameters;
    for (const core::VariableId parameter : function.parameters)
      parameters.push_back(variable(compiler_.is_reference(function.variables[parameter].type)));
    body.parameters = parameters.from(capture_count);
    body.parameters.append(parameters.first(capture_count));
    body.capture_count = capture_count;
    if (function.info.import) {
      body.root = call_system(function.info.import->name, parameters);
    } else if (ends_run(function)) {
      body.root = stop(Ending::Exited, parameters);
    } else if (!function.body) {
      // The REPL gave it up half made, but it is still a variant of its function type.
      body.root = stop(Ending::Trapped);
    } else {
      body.root = expand(function, parameters);
      if (function.is_constant && compiler_.purpose == Purpose::Constants) body.root = once(body.root);
    }
    return std::move(body);
  }

  std::optional<Word> fold(core::FunctionId id) && {
    const TermId value = expand(compiler_.program.functions[id], {});
    return is_constant(value) ? std::optional(body[value].value) : std::nullopt;
  }

 private:
  struct Target {
    uint32_t jump_count = 0;
    Word label = 0;
    NodeId handler;
    bool is_reached = false;
    // The handlers of its join that have been jumped to and not yet converted, by their place in it.
    std::map<size_t, NodeId>* pending = nullptr;
    size_t place = 0;
  };

  // One copy of a function's body.
  struct Scope {
    const core::Function& source;
    Scope* caller;
    Table<core::VariableId, TermId> values;
    std::unordered_map<core::Label, Target> targets;
    // The label that `return` leaves, if it is used.
    std::optional<Word> exit;
  };

  const Node& node_of(NodeId id) const { return scope_->source.nodes[id]; }

  TermId call_system(std::string_view name, const TermList& arguments) {
    if (compiler_.purpose == Purpose::Constants) return stop(Ending::UsedTheSystem);
    const auto found = std::ranges::find(system_call_names, name);
    // The runtime's other imports are for libraries, which the machine does not run.
    if (found == system_call_names.end()) return stop(Ending::Trapped);
    return operation(Opcode::System, arguments, found - system_call_names.begin());
  }

  TermId once(TermId value) {
    enum State : uint8_t { Unknown, Started, Known };
    const bool is_reference = body[value].is_reference;
    const Word state = compiler_.builder.add_global({Unknown});
    const Word result = compiler_.builder.add_global({0, is_reference});
    const auto set = [&](Word global, TermId to) { return operation(Opcode::SetGlobal, {to}, global); };
    const TermId compute = sequence({set(state, constant(Started)), set(result, value)}, set(state, constant(Known)));
    const TermList outcomes{operation(Opcode::Global, {}, state), add({Kind::Case, false, Unknown, {compute}}),
                            add({Kind::Case, false, Started, {stop(Ending::NeededItself)}}), nothing()};
    return sequence({add({Kind::Switch, false, 0, outcomes})}, operation(Opcode::Global, {}, result, is_reference));
  }

  TermId expand(const core::Function& function, const TermList& arguments) {
    Scope scope{function, scope_, Table<core::VariableId, TermId>(function.variables.size())};
    for (const Node& node : function.nodes) {
      if (node.op == Op::Jump) ++scope.targets[node.label()].jump_count;
    }
    scope_ = &scope;
    TermList steps;
    // A function cannot assign its caller's variables, but a later argument can.
    const bool are_atoms = std::ranges::all_of(arguments, [&](TermId argument) { return body.is_atom(argument); });
    for (size_t index = 0; index < arguments.size(); ++index) {
      if (are_atoms && !function.variables[function.parameters[index]].is_mutable) {
        scope.values[function.parameters[index]] = arguments[index];
      } else {
        define(steps, function.parameters[index], arguments[index]);
      }
    }
    TermId result = convert(function.body);
    if (scope.exit) result = add({Kind::Join, compiler_.is_reference(function.result), *scope.exit, {result}});
    scope_ = scope.caller;
    return sequence(std::move(steps), result);
  }

  bool is_expanded(const core::Function& callee) const {
    size_t depth = 0;
    for (const Scope* scope = scope_; scope != nullptr; scope = scope->caller) {
      if (&scope->source == &callee || ++depth > deepest_expansion) return false;
    }
    // Generated code is left out because it can change: `==` on functions learns of each new closure.
    if (!callee.body || callee.is_user_code || !callee.info.location.file || ends_run(callee)) return false;
    return callee.info.inlining == core::Inlining::Always ||
           (callee.info.inlining == core::Inlining::ByCost && is_small(callee));
  }

  void define(TermList& steps, core::VariableId variable, TermId value) {
    const bool is_mutable = scope_->source.variables[variable].is_mutable;
    scope_->values[variable] = !is_mutable && body.is_stable(value) ? value : bind(steps, value, is_mutable);
  }

  TermId convert(NodeId id) {
    const Node& node = node_of(id);
    const uint32_t outer_line = line;
    const FileId file = scope_->source.info.location.file;
    if (scope_->caller == nullptr && file && node.offset != core::no_offset && node.op > Op::Variable)
      line = compiler_.context.sources[file].line_of(node.offset);
    const TermId term = convert(node);
    // A term that never gives a value may stand where a reference would.
    if (!body.is_atom(term)) body.terms[term].is_reference = compiler_.is_reference(node.type);
    line = outer_line;
    return term;
  }

  TermId convert(const Node& node) {
    if (node.op == Op::Sequence) return convert_sequence(node);
    if (node.op == Op::Switch) return convert_switch(node);
    if (node.op == Op::Join) return convert_join(node);
    TermList children;
    for (const NodeId child : node.children) children.push_back(convert(child));
    // Its binding was left out with a branch that is never taken, such as the match of a `let assert` that must fail.
    if ((node.op == Op::Variable || node.op == Op::Assign) && !scope_->values[node.variable()])
      return stop(Ending::Trapped);
    switch (node.op) {
      case Op::Number: return number(node.value, node.type);
      case Op::Bytes:
        return constant(compiler_.builder.add_buffer(compiler_.context.symbols[Symbol(node.target)]), true);
      case Op::Site:
        return constant(compiler_.builder.add_site({FileId(node.target), static_cast<uint32_t>(node.value)}));
      case Op::Variable: return scope_->values[node.variable()];
      case Op::Let: {
        TermList steps;
        define(steps, node.variable(), children[0]);
        return steps.empty() ? nothing() : steps[0];
      }
      case Op::Assign: return add({Kind::Assign, false, body[scope_->values[node.variable()]].value, children});
      case Op::Global:
      case Op::SetGlobal: return convert_global(node, std::move(children));
      case Op::Constant:
      case Op::Call: return convert_call(node, std::move(children));
      case Op::Apply: return add({Kind::Apply, false, 0, std::move(children)});
      case Op::Primitive: return primitive(scope_->source, node, std::move(children));
      case Op::Construct: return construct(scope_->source, node, std::move(children));
      case Op::Field: return field(children[0], node.target, compiler_.is_reference(node.type));
      case Op::Jump: return convert_jump(node, std::move(children));
      case Op::Return:
        if (!scope_->exit) scope_->exit = body.label_count++;
        return add({Kind::Leave, false, *scope_->exit, std::move(children)});
      case Op::Unreachable: return stop(Ending::Trapped);
      default: bug(concat(scope_->source.info.name, " is not closed Core"));
    }
  }

  TermId convert_global(const Node& node, TermList children) {
    const std::optional<Word> global = compiler_.global(node.global());
    if (!global) return stop(Ending::UsedAVariable);
    if (node.op == Op::Global) return operation(Opcode::Global, {}, *global);
    return children.empty() ? nothing() : operation(Opcode::SetGlobal, std::move(children), *global);
  }

  TermId convert_call(const Node& node, TermList arguments) {
    const core::Function& callee = compiler_.program.functions[node.function()];
    if (callee.is_constant) {
      if (const auto value = compiler_.value_of(node.function()))
        return constant(*value, compiler_.is_reference(node.type));
    } else if (is_expanded(callee)) {
      return expand(callee, arguments);
    }
    return add({Kind::Call, false, compiler_.request(node.function()).index, std::move(arguments)});
  }

  bool never_returns(TermId id) const {
    const Term& term = body[id];
    if (term.kind == Kind::Sequence) return never_returns(term.children.back());
    return term.kind == Kind::Jump || term.kind == Kind::Leave || term.is(Opcode::Stop) || term.is(Opcode::Fail);
  }

  TermId convert_sequence(const Node& node) {
    TermList steps;
    for (const NodeId child : node.children.first(node.children.size() - 1)) {
      const TermId step = convert(child);
      if (never_returns(step)) return sequence(std::move(steps), step);
      if (!body.is_atom(step)) steps.push_back(step);
    }
    return sequence(std::move(steps), convert(node.children.back()));
  }

  TermId convert_switch(const Node& node) {
    const core::TypeId type = node_of(node.children[0]).type;
    const Representation representation = compiler_.representation(type);
    TermId subject = convert(node.children[0]);
    std::vector<std::pair<Word, NodeId>> cases;
    for (const NodeId id : node.children.from(1).first(node.children.size() - 2))
      cases.emplace_back(node_of(id).value, node_of(id).children[0]);
    NodeId otherwise = node.children.back();
    const auto outcome_of = [&](Word key) {
      const auto found = std::ranges::find(cases, key, &std::pair<Word, NodeId>::first);
      return found == cases.end() ? otherwise : found->second;
    };

    if (representation == Representation::Cell) {
      subject = tag(subject);
      for (auto& [key, outcome] : cases) key = tag(type, key);
    } else if (!cases.empty() && compiler_.program.types.variants(type).size() == 2) {
      // A test for zero tells the two apart.
      const Word zero = compiler_.program.types.variants(type)[0].fields.empty() ? 0 : 1;
      const NodeId if_zero = outcome_of(zero);
      otherwise = outcome_of(1 - zero);
      cases = {{0, if_zero}};
    }
    if (is_constant(subject)) return convert(outcome_of(body[subject].value));

    TermList children{subject};
    for (const auto [key, outcome] : cases) children.push_back(add({Kind::Case, false, key, {convert(outcome)}}));
    children.push_back(convert(otherwise));
    return add({Kind::Switch, false, 0, std::move(children)});
  }

  TermId convert_join(const Node& node) {
    std::map<size_t, NodeId> pending;
    for (size_t place = 1; place < node.children.size(); ++place) {
      Target& target = scope_->targets[node_of(node.children[place]).label()];
      target = {target.jump_count, body.label_count++, node.children[place], false, &pending, place};
    }
    TermList children{convert(node.children[0])};
    while (!pending.empty()) {
      const Node& handler = node_of(pending.extract(pending.begin()).mapped());
      const Target& target = scope_->targets[handler.label()];
      TermList parts;
      for (size_t index = 0; target.jump_count > 1 && index + 1 < handler.children.size(); ++index) {
        const Node& parameter = node_of(handler.children[index]);
        parts.push_back(scope_->values[parameter.variable()] =
                            variable(compiler_.is_reference(parameter.type),
                                     scope_->source.variables[parameter.variable()].is_mutable));
      }
      parts.push_back(convert(handler.children.back()));
      children.push_back(add({Kind::Handler, false, target.label, std::move(parts)}));
    }
    return children.size() == 1 ? children[0] : add({Kind::Join, false, body.label_count++, std::move(children)});
  }

  // The only jump to a handler binds its parameters itself.
  TermId convert_jump(const Node& node, TermList arguments) {
    Target& target = scope_->targets[node.label()];
    if (!std::exchange(target.is_reached, true)) (*target.pending)[target.place] = target.handler;
    if (target.jump_count > 1) return add({Kind::Jump, false, target.label, std::move(arguments)});
    TermList steps;
    for (size_t index = 0; index < arguments.size(); ++index)
      define(steps, node_of(node_of(target.handler).children[index]).variable(), arguments[index]);
    return sequence(std::move(steps), add({Kind::Jump, false, target.label}));
  }

  Scope* scope_ = nullptr;
};

}  // namespace

Body prepare(Compiler& compiler, core::FunctionId function, uint32_t capture_count) {
  return Preparer(compiler).prepare(function, capture_count);
}

std::optional<Word> fold_constant(Compiler& compiler, core::FunctionId constant) {
  return Preparer(compiler).fold(constant);
}

}  // namespace xo::bytecode
