// Expressions, and their plainer forms in constants and guards.
#include <ranges>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "format/numerals.hpp"
#include "format/printer.hpp"
#include "syntax/operators.hpp"

namespace xo::format {
namespace {

// The first operator of its family. A run of one family breaks as a whole, whatever the precedences in it.
ast::BinaryOperator family_of(ast::BinaryOperator op) {
  using enum ast::BinaryOperator;
  if (op >= MultiplyFloat || op == AddFloat || op == SubtractFloat) return AddFloat;
  for (const ast::BinaryOperator first : {Add, Concatenate, LessFloat, Less, Equal}) {
    if (op >= first) return first;
  }
  return Or;
}

}  // namespace

Doc Printer::expression(ast::ExprId id) {
  const Comments comments = trivia_.take_comments(span(id).begin);
  return commented(comments, bare_expression(id));
}

Doc Printer::bare_expression(ast::ExprId id) {
  const Span whole = span(id);
  return std::visit(Overloaded{
                        [&](const ast::IntLiteral&) { return docs_.keep(tidy_int(source_.slice(whole))); },
                        [&](const ast::FloatLiteral&) { return docs_.keep(tidy_float(source_.slice(whole))); },
                        [&](const ast::StringLiteral&) { return string(whole); },
                        [&](const ast::Variable&) { return text(whole); },
                        [&](const ast::Hole&) { return text("_"); },
                        [&](const ast::FieldAccess& access) { return field_access(access); },
                        [&](const ast::TupleIndex& node) { return tuple_index(node); },
                        [&](const ast::Tuple& node) { return tuple(node, whole, Form::Expression); },
                        [&](const ast::List& node) { return list(node, whole, Form::Expression); },
                        [&](const ast::BitArray& node) { return bit_array(node, whole, Form::Expression); },
                        [&](const ast::Unary& node) { return unary(node); },
                        [&](const ast::Operators& node) { return operators(node, Steps::Flush); },
                        [&](const ast::Pipeline& node) { return pipeline(node, whole, Steps::Flush); },
                        [&](const ast::Call& node) { return call(node.callee, node.arguments, whole.end); },
                        [&](const ast::Capture& node) { return capture(node, false); },
                        [&](const ast::RecordUpdate& node) { return record_update(node, whole.end, Form::Expression); },
                        [&](const ast::Lambda& node) { return lambda(node, whole); },
                        [&](const ast::Block&) { return block(id).grouped(); },
                        [&](const ast::Case& node) { return match(node, whole.end); },
                        [&](const ast::Panic& node) { return with_message(text("panic"), node.message, true); },
                        [&](const ast::Todo& node) { return with_message(text("todo"), node.message, true); },
                        [&](const ast::Echo& node) {
                          return node.value ? after_keyword("echo ", node.value, node.message)
                                            : with_message(text("echo"), node.message, true);
                        },
                        [&](const ast::Let& node) { return let(node); },
                        [&](const ast::Use& node) { return use(node); },
                        [&](const ast::Assert& node) { return after_keyword("assert ", node.condition, node.message); },
                        [&](const auto&) { return extension(id); },
                    },
                    module_.exprs[id].node);
}

Doc Printer::constant_value(ast::ExprId id) {
  const Span whole = span(id);
  const Overloaded print{
      [&](const ast::Tuple& node) { return tuple(node, whole, Form::Constant); },
      [&](const ast::List& node) { return list(node, whole, Form::Constant); },
      [&](const ast::BitArray& node) { return bit_array(node, whole, Form::Constant); },
      [&](const ast::RecordUpdate& node) { return record_update(node, whole.end, Form::Constant); },
      [&](const ast::Call& node) {
        if (is_small(node.callee, Form::Constant)) return bare_expression(id);
        const Doc head = expression(node.callee);
        const Docs arguments = each(node.arguments, [&](const ast::Argument& argument) {
          return labelled(argument.label, span(argument.value), [&] { return constant_value(argument.value); });
        });
        return (head + parenthesised(arguments, whole.end)).grouped();
      },
      [&](const ast::Operators& run) {
        Doc doc = constant_value(run.first);
        for (const ast::Operation& next : run.rest) {
          doc += space_ + syntax::spelling(next.op) + " ";
          if (&next != &run.rest.back()) doc += constant_value(next.operand);
        }
        return doc.indented() + constant_value(run.rest.back().operand);
      },
      [&](const ast::Pipeline& node) { return pipeline(node, whole, Steps::Indented); },
      [&](const auto&) { return bare_expression(id); },
  };
  const Comments comments = trivia_.take_comments(whole.begin);
  return commented(comments, std::visit(print, module_.exprs[id].node));
}

Doc Printer::guard(ast::ExprId id) {
  if (const auto* block = as<ast::Block>(id); block != nullptr && block->statements.size() == 1)
    return braced(guard(block->statements.front())).grouped();
  if (const auto* unary = as<ast::Unary>(id); unary != nullptr && unary->op == ast::UnaryOperator::Not)
    return "!" + guard(unary->operand);
  if (const auto* access = as<ast::FieldAccess>(id)) return guard(access->subject) + "." + text(access->field.span);
  const auto* run = as<ast::Operators>(id);
  if (run == nullptr) return is<ast::Variable>(id) ? text(span(id)) : constant_value(id);
  const auto side = [&](ast::ExprId operand, ast::BinaryOperator op) {
    const auto* inner = as<ast::Operators>(operand);
    return inner != nullptr && family_of(inner->rest.back().op) == family_of(op) ? guard(operand)
                                                                                 : guard(operand).grouped();
  };
  const auto start_of = [&](ast::ExprId operand) { return release_ < Release::V18 ? 0 : span(operand).begin; };
  Doc doc = commented(start_of(run->first), [&] { return side(run->first, run->rest.front().op); });
  for (const ast::Operation& next : run->rest) {
    if (&next != &run->rest.front() && family_of((&next)[-1].op) != family_of(next.op)) doc = doc.grouped();
    doc += space_ + commented(start_of(next.operand),
                              [&] { return syntax::spelling(next.op) + (" " + side(next.operand, next.op)); });
  }
  return doc;
}

Doc Printer::string(Span literal) {
  return source_.slice(literal).contains('\n') ? text(literal).forced() : text(literal);
}

// Two negations cancel.
Doc Printer::unary(const ast::Unary& unary) {
  if (const auto* inner = as<ast::Unary>(unary.operand); inner != nullptr && inner->op == unary.op)
    return expression(inner->operand);
  if (unary.op == ast::UnaryOperator::Not) return "!" + expression(unary.operand);
  const std::string_view written = source_.slice(span(unary.operand));
  if (is<ast::IntLiteral>(unary.operand) && written.starts_with('-')) return docs_.keep(tidy_int(written.substr(1)));
  return "-" + expression(unary.operand);
}

Doc Printer::field_access(const ast::FieldAccess& access) {
  const Doc subject = expression(access.subject);
  const bool has_braces = release_ < Release::V15 && is<ast::TupleIndex>(access.subject);
  return (has_braces ? "{ " + subject + " }" : subject) + "." + text(access.field.span);
}

// `{ pair.0 }.1` needs no braces.
Doc Printer::tuple_index(const ast::TupleIndex& index) {
  ast::ExprId subject = index.tuple;
  if (const auto* block = as<ast::Block>(subject); block != nullptr && block->statements.size() == 1) {
    const auto* inner = as<ast::TupleIndex>(block->statements.front());
    if (inner != nullptr && !is<ast::Tuple>(inner->tuple)) subject = block->statements.front();
  }
  return expression(subject) + docs_.keep(concat('.', index.index));
}

// A string of several lines does not break the operators around it.
Doc Printer::operand(ast::ExprId id, ast::BinaryOperator op, Steps steps) {
  if (const auto* run = as<ast::Operators>(id)) {
    const Doc doc = operators(*run, steps);
    return family_of(run->rest.back().op) == family_of(op) ? doc : doc.grouped();
  }
  if (!is<ast::StringLiteral>(id)) return expression(id).grouped();
  const Docs lines = each(std::views::split(source_.slice(span(id)), '\n'),
                          [&](const auto& line) { return text(std::string_view(line)); });
  return docs_.join(lines, line_.unindented()).grouped();
}

Doc Printer::operators(const ast::Operators& run, Steps steps) {
  Doc doc = operand(run.first, run.rest.front().op, steps);
  for (const ast::Operation& next : run.rest) {
    if (&next != &run.rest.front() && family_of((&next)[-1].op) != family_of(next.op)) doc = doc.grouped();
    const Doc sign = space_ + commented(span(next.operand).begin, [&] { return text(syntax::spelling(next.op)); });
    doc += (steps == Steps::Indented ? sign.indented() : sign) + " " + operand(next.operand, next.op, steps);
  }
  return doc;
}

// One that was written on several lines stays so.
Doc Printer::pipeline(const ast::Pipeline& pipeline, Span whole, Steps steps) {
  const bool is_tall = trivia_.has_line_break_in(whole);
  Doc doc = expression(pipeline.first).grouped();
  for (const ast::ExprId id : pipeline.steps) {
    Doc step = (is_tall ? line_ : space_) + commented(span(id).begin, [&] { return text("|> "); });
    const auto* captured = as<ast::Capture>(id);
    step += captured != nullptr ? capture(*captured, true) : expression(id);
    doc += steps == Steps::Indented ? step.indented() : step;
  }
  return is_tall ? doc.forced() : doc;
}

Doc Printer::with_message(Doc doc, ast::ExprId message, bool follows_keyword) {
  if (!message) return doc;
  const Doc head = doc.grouped() + (follows_keyword ? text(" as") : (space_ + "as").indented());
  const std::optional<Doc> comments = last_comments(span(message).begin);
  const Doc words = expression(message).grouped();
  if (comments) return (head + (line_ + *comments + line_ + words).indented()).grouped();
  return (head + " " + (follows_keyword && is<ast::Block>(message) ? words : words.indented())).grouped();
}

Doc Printer::after_keyword(std::string_view keyword, ast::ExprId id, ast::ExprId message) {
  const Doc doc = expression(id);
  return keyword + with_message(is<ast::Operators, ast::Pipeline>(id) ? doc.indented() : doc, message, false);
}

}  // namespace xo::format
