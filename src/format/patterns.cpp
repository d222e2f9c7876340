// Patterns, and the annotations of types.
#include "base/overloaded.hpp"
#include "format/numerals.hpp"
#include "format/printer.hpp"
#include "syntax/operators.hpp"

namespace xo::format {

Doc Printer::qualified(ast::Name module, ast::Name name) {
  return module ? text(module.span) + "." + text(name.span) : text(name.span);
}

Doc Printer::annotation(ast::AnnotationId id) {
  const Span whole = span(id);
  const auto listed = [&](std::span<const ast::AnnotationId> types, uint32_t end) {
    return parenthesised(each(types, [&](ast::AnnotationId type) { return annotation(type); }), end);
  };
  const Overloaded print{
      [&](const ast::NamedType& type) {
        const Doc name = qualified(type.module, type.name);
        return type.arguments.empty() ? name : name + listed(type.arguments, whole.end);
      },
      [&](const ast::TupleType& type) { return "#" + listed(type.elements, whole.end); },
      [&](const ast::FunctionType& type) {
        const Doc head = ("fn" + listed(type.parameters, whole.end)).grouped();
        const Doc result = space_ + annotation(type.result);
        return head + " ->" + (release_ < Release::V16 ? result : result.grouped()).indented();
      },
      [&](const auto&) { return text(whole); },
  };
  return commented(release_ < Release::V16 ? 0 : whole.begin,
                   [&] { return std::visit(print, module_.annotations[id].node).grouped(); });
}

Doc Printer::annotated(Doc doc, ast::AnnotationId id) {
  return id ? doc + ": " + annotation(id) : doc;
}

Doc Printer::pattern(ast::PatternId id) {
  const Comments comments = trivia_.take_comments(span(id).begin);
  return commented(comments, bare_pattern(id));
}

Doc Printer::bare_pattern(ast::PatternId id) {
  const Span whole = span(id);
  return std::visit(
      Overloaded{
          [&](const ast::IntLiteral&) { return docs_.keep(tidy_int(source_.slice(whole))); },
          [&](const ast::FloatLiteral&) { return docs_.keep(tidy_float(source_.slice(whole))); },
          [&](const ast::StringLiteral&) { return string(whole); },
          [&](const ast::AliasPattern& alias) {
            const Doc name = text(span(alias.name));
            return is<ast::DiscardPattern>(alias.pattern) ? name : pattern(alias.pattern) + " as " + name;
          },
          [&](const ast::ListPattern& list) { return list_pattern(list); },
          [&](const ast::TuplePattern& tuple) {
            const Docs elements = each(tuple.elements, [&](ast::PatternId element) { return pattern(element); });
            return ("#" + parenthesised(elements, whole.end)).grouped();
          },
          [&](const ast::ConstructorPattern& constructor) { return constructor_pattern(constructor, whole.end); },
          [&](const ast::StringPrefixPattern& prefix) { return prefix_pattern(prefix, whole); },
          [&](const ast::BitArray& bits) { return bit_array(bits, whole, Form::Expression); },
          [&](const auto&) { return text(whole); },
      },
      module_.patterns[id].node);
}

Doc Printer::prefix_pattern(const ast::StringPrefixPattern& prefix, Span whole) {
  const Doc literal = string(trivia_.tokens_from(whole.begin).front().span);
  return (prefix.alias ? literal + " as " + text(span(prefix.alias)) : literal) + " <> " + text(span(prefix.rest));
}

Doc Printer::list_pattern(const ast::ListPattern& list) {
  const bool drops_tail = list.tail && is<ast::DiscardPattern>(list.tail);
  if (list.elements.empty()) {
    if (!list.tail) return text("[]");
    return drops_tail && source_.slice(span(list.tail)) == ".." ? text("_") : pattern(list.tail);
  }
  const Docs elements = each(list.elements, [&](ast::PatternId element) { return pattern(element); });
  const Doc inside = docs_.choice("[", "[") + docs_.join(elements, comma_);
  if (!list.tail) return (inside.indented() + last_comma_ + "]").grouped();
  const Doc tail =
      commented(span(list.tail).begin, [&] { return drops_tail ? text("..") : ".." + pattern(list.tail); });
  return ((inside + comma_ + tail).indented() + seam_ + "]").grouped();
}

Doc Printer::constructor_pattern(const ast::ConstructorPattern& constructor, uint32_t end) {
  const Doc name = qualified(constructor.module, constructor.name);
  if (constructor.arguments.empty()) return constructor.spread ? name + "(..)" : name;
  Docs arguments = each(constructor.arguments, [&](const ast::PatternArgument& argument) {
    return labelled(argument.label, span(argument.pattern), [&] { return pattern(argument.pattern); });
  });
  if (constructor.spread) arguments.push_back(text(".."));
  const ast::PatternId first = constructor.arguments.front().pattern;
  const auto* inner = std::get_if<ast::ConstructorPattern>(&module_.patterns[first].node);
  const bool has_brackets =
      inner != nullptr ? !inner->arguments.empty() : is<ast::TuplePattern, ast::ListPattern, ast::BitArray>(first);
  if (arguments.size() == 1 && has_brackets) return (name + "(" + arguments.front() + ")").grouped();
  return (name + parenthesised(arguments, end)).grouped();
}

// It stays on one line.
Doc Printer::pattern_size(ast::ExprId id) {
  if (const auto* block = as<ast::Block>(id)) return "{ " + pattern_size(block->statements.front()) + " }";
  const auto* run = as<ast::Operators>(id);
  if (run == nullptr) return bare_expression(id);
  Doc doc = pattern_size(run->first);
  for (const ast::Operation& next : run->rest)
    doc += " " + text(syntax::spelling(next.op)) + " " + pattern_size(next.operand);
  return doc;
}

// Only the first pattern of all stands at the clause's own indentation, and so do the bars, unless a guard follows.
Doc Printer::clause_patterns(const ast::Clause& clause) {
  const ast::PatternId first = clause.alternatives.front().front();
  const Docs alternatives = each(clause.alternatives, [&](const std::vector<ast::PatternId>& patterns) {
    const Docs docs =
        each(patterns, [&](ast::PatternId id) { return id == first ? pattern(id) : pattern(id).indented(); });
    return docs_.join(docs, comma_.indented()).grouped();
  });
  const bool indents_bars = clause.guard && clause.alternatives.front().size() == 1;
  const Doc doc = docs_.join(alternatives, (indents_bars ? space_.indented() : space_) + "| ");
  return release_ < Release::V16 ? doc.grouped() : doc;
}

}  // namespace xo::format
