#include "check/children.hpp"

#include <initializer_list>
#include <span>

#include "base/overloaded.hpp"

namespace xo::check {
namespace {

template <typename Id>
struct Collector {
  std::vector<Id>& out;

  void operator()(std::initializer_list<Id> parts) const {
    for (const Id part : parts) {
      if (part) out.push_back(part);
    }
  }
  void all(std::span<const Id> parts) const { out.insert(out.end(), parts.begin(), parts.end()); }
};

}  // namespace

void add_children(const ast::Module& syntax, ast::ExprId expr, std::vector<ast::ExprId>& out) {
  const Collector<ast::ExprId> add{out};
  std::visit(Overloaded{
                 [&](const ast::FieldAccess& access) { add({access.subject}); },
                 [&](const ast::TupleIndex& index) { add({index.tuple}); },
                 [&](const ast::Tuple& tuple) { add.all(tuple.elements); },
                 [&](const ast::List& list) {
                   add.all(list.elements);
                   add({list.tail});
                 },
                 [&](const ast::BitArray& bits) {
                   for (const ast::SegmentId segment : bits.segments) {
                     add({syntax.segments[segment].value});
                     for (const ast::SegmentOption& option : syntax.segments[segment].options) add({option.argument});
                   }
                 },
                 [&](const ast::Unary& unary) { add({unary.operand}); },
                 [&](const ast::Operators& run) {
                   add({run.first});
                   for (const ast::Operation& operation : run.rest) add({operation.operand});
                 },
                 [&](const ast::Pipeline& pipeline) {
                   add({pipeline.first});
                   add.all(pipeline.steps);
                 },
                 [&](const ast::Call& call) {
                   add({call.callee});
                   for (const ast::Argument& argument : call.arguments) add({argument.value});
                 },
                 [&](const ast::Capture& capture) { add({capture.call}); },
                 [&](const ast::RecordUpdate& update) {
                   add({update.constructor, update.record});
                   for (const ast::Argument& argument : update.arguments) add({argument.value});
                 },
                 [&](const ast::Lambda& lambda) { add({lambda.body}); },
                 [&](const ast::Block& block) { add.all(block.statements); },
                 [&](const ast::Case& match) {
                   add.all(match.subjects);
                   for (const ast::Clause& clause : match.clauses) add({clause.guard, clause.body});
                 },
                 [&](const ast::Panic& panic) { add({panic.message}); },
                 [&](const ast::Todo& todo) { add({todo.message}); },
                 [&](const ast::Echo& echo) { add({echo.value, echo.message}); },
                 [&](const ast::Let& let) { add({let.value, let.message}); },
                 [&](const ast::Use& use) { add({use.call}); },
                 [&](const ast::Assert& assertion) { add({assertion.condition, assertion.message}); },
                 [&](const ast::Assign& assign) { add({assign.target, assign.value}); },
                 [&](const ast::If& choice) {
                   for (const ast::IfBranch& branch : choice.branches) add({branch.condition, branch.body});
                   add({choice.otherwise});
                 },
                 [&](const ast::Loop& loop) { add({loop.condition, loop.body}); },
                 [&](const ast::For& loop) { add({loop.subject, loop.last, loop.body}); },
                 [&](const ast::Return& exit) { add({exit.value}); },
                 [&](const ast::Index& index) { add({index.subject, index.index}); },
                 [&](const ast::Try& attempt) { add({attempt.subject}); },
                 [&](const ast::LocalFunction& function) { add({function.lambda}); },
                 [&](const ast::Handle& handle) {
                   add({handle.body});
                   for (const ast::Handler& handler : handle.handlers) add.all(handler.functions);
                 },
                 [](const auto&) {},
             },
             syntax.exprs[expr].node);
}

void add_children(const ast::Module& syntax, ast::PatternId pattern, std::vector<ast::PatternId>& out) {
  const Collector<ast::PatternId> add{out};
  std::visit(Overloaded{
                 [&](const ast::AliasPattern& alias) { add({alias.pattern, alias.name}); },
                 [&](const ast::ListPattern& list) {
                   add.all(list.elements);
                   add({list.tail});
                 },
                 [&](const ast::TuplePattern& tuple) { add.all(tuple.elements); },
                 [&](const ast::ConstructorPattern& constructor) {
                   for (const ast::PatternArgument& argument : constructor.arguments) add({argument.pattern});
                 },
                 [&](const ast::StringPrefixPattern& prefix) { add({prefix.alias, prefix.rest}); },
                 [&](const ast::BitArray& bits) {
                   for (const ast::SegmentId segment : bits.segments) add({syntax.segments[segment].pattern});
                 },
                 [](const auto&) {},
             },
             syntax.patterns[pattern].node);
}

}  // namespace xo::check
