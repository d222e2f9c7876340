#include "core/instances/deferred.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "core/builder.hpp"

namespace xo::core {
namespace {

struct Deferred {
  Primitive primitive;
  Hook trigger;
  Hook callee;
};

constexpr auto deferred_calls = std::to_array<Deferred>({
    {Primitive::Intercept, Hook::InstallHandler, Hook::Intercept},
    {Primitive::InterceptThrown, Hook::InstallHandler, Hook::InterceptThrown},
    {Primitive::Explain, Hook::ViewFailure, Hook::Explain},
    {Primitive::ExplainAs, Hook::ViewFailure, Hook::ExplainAs},
    {Primitive::ExplainThrown, Hook::ViewFailure, Hook::ExplainThrown},
    {Primitive::OpenProgram, Hook::Spawn, Hook::OpenProgram},
    {Primitive::CloseProgram, Hook::Spawn, Hook::CloseProgram},
    {Primitive::SleepAside, Hook::Spawn, Hook::SleepAside},
    {Primitive::AwaitInput, Hook::Spawn, Hook::AwaitInput},
    {Primitive::NoteAtom, Hook::FindAtom, Hook::NoteAtom},
});

// Builds the calls that make the official compiler's term for a failure.
class Explainer : public Builder {
 public:
  Explainer(Program& program, Symbols& symbols) : Builder(program, symbols), program_(program) {}

  NodeList arguments_for(const Node& deferred) {
    const Explanation explanation = program_.explanations[deferred.value];
    const NodeId message = explanation.has_message ? deferred.children[1] : string("");
    const size_t dot = explanation.function.find('.');
    return {deferred.children[0],
            string(explanation.function.substr(0, dot)),
            string(explanation.function.substr(dot + 1)),
            boolean(explanation.has_message),
            message,
            details(explanation, deferred.children.from(explanation.has_message ? 2 : 1))};
  }

 private:
  using Kind = Explanation::Kind;

  NodeId details(const Explanation& explanation, std::span<const NodeId> values) {
    if (explanation.kind == Kind::Panic) return call(Hook::PanicDetails, {});
    if (explanation.kind == Kind::Todo) return call(Hook::TodoDetails, {});
    NodeList operands;
    for (size_t index = 0; index < values.size(); ++index) {
      const auto [span, is_literal] = explanation.operands[index];
      const NodeId value = primitive(Primitive::Reflect, program_.result_of(Hook::FromView), {values[index]});
      operands.push_back(call(Hook::Operand, {word(span.begin), word(span.end), boolean(is_literal), value}));
    }
    NodeList arguments{word(explanation.span.begin), word(explanation.span.end)};
    if (explanation.kind == Kind::Call) {
      arguments.push_back(word(explanation.callee_start));
      const Function& callee = program_.functions[program_.runtime->function_of(Hook::CallDetails)];
      const TypeId type = callee.variables[callee.parameters.back()].type;
      NodeId all = construct(type, empty_variant, {});
      for (const NodeId operand : std::views::reverse(operands)) all = construct(type, cons_variant, {operand, all});
      arguments.push_back(all);
      return call(Hook::CallDetails, std::move(arguments));
    }
    arguments.append(operands);
    if (explanation.kind == Kind::LetAssert) return call(Hook::PatternDetails, std::move(arguments));
    if (explanation.kind == Kind::Expression) return call(Hook::ExpressionDetails, std::move(arguments));
    arguments.push_back(string(explanation.operator_text));
    return call(Hook::OperatorDetails, std::move(arguments));
  }

  Program& program_;
};

}  // namespace

std::optional<Hook> trigger_of(Primitive primitive) {
  for (const Deferred& each : deferred_calls) {
    if (each.primitive == primitive) return each.trigger;
  }
  return std::nullopt;
}

void expand_deferred(Program& program, Symbols& symbols, Function& function, NodeId deferred) {
  const Node node = function.nodes[deferred];
  Explainer builder(program, symbols);
  builder.function = std::move(function);
  builder.offset = node.offset;
  const NodeId call =
      builder.call(std::ranges::find(deferred_calls, node.primitive(), &Deferred::primitive)->callee,
                   node.primitive() == Primitive::Explain ? builder.arguments_for(node) : node.children);
  function = std::move(builder.function);
  function.nodes[deferred] = {.op = Op::Sequence, .type = nil_type, .children = {call}};
}

}  // namespace xo::core
