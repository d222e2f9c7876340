// What has commas between brackets: arguments, tuples, lists and bit arrays.
#include <algorithm>
#include <ranges>

#include "format/printer.hpp"
#include "syntax/segment_options.hpp"

namespace xo::format {

// The caller groups it.
Doc Printer::parenthesised(std::span<const Doc> items, uint32_t end) {
  const std::optional<Doc> comments = last_comments(end);
  if (items.empty() && !comments) return text("()");
  const Doc inside = docs_.choice("(", "(") + docs_.join(items, comma_);
  if (!comments) return inside.indented_if_broken() + last_comma_ + ")";
  return (inside + (items.empty() ? nothing_ : last_comma_) + *comments).indented_if_broken().forced() + seam_ + ")";
}

// In an expression's list or call, Gleam's formatter indents only the first of the last comments.
Doc Printer::bracketed(Doc items, Doc last_break, std::string_view closing, uint32_t end, bool indents_comments) {
  const std::optional<Doc> comments = last_comments(end);
  if (!comments) return items + last_break + closing;
  return (items + last_break.indented() + (indents_comments ? comments->indented() : *comments) + line_ + closing)
      .forced();
}

Doc Printer::empty_brackets(std::string_view opening, std::string_view closing, uint32_t end) {
  const std::optional<Doc> comments = last_comments(end);
  return comments ? (opening + seam_.indented() + *comments + seam_ + closing).forced() : text(opening) + closing;
}

// A last comma keeps a sequence broken. It is filled if its items are small, and some shared a line.
Printer::Packing Printer::packing_of(std::span<const Span> items, bool are_small, bool has_tail, Span whole) const {
  const uint32_t blank = trivia_.next_blank_line();
  if (items.front().end <= blank && blank < items.back().begin) return Packing::OnePerLine;
  const syntax::Token& closing = trivia_.token_before(whole.end);
  if (has_tail || (&closing)[-1].kind != syntax::TokenKind::Comma) return Packing::AsNeeded;
  const auto share_a_line = [&](Span one, Span next) { return !trivia_.has_line_break_in({one.end, next.begin}); };
  const bool is_filled =
      are_small && std::ranges::adjacent_find(items, share_a_line) != items.end() && trivia_.has_line_break_in(whole);
  return is_filled ? Packing::Filled : Packing::OnePerLine;
}

bool Printer::is_small(ast::ExprId id, Form form) const {
  if (const auto* unary = as<ast::Unary>(id)) return is_small(unary->operand, form);
  // To a constant, a constructor is a record and not a name.
  const auto is_name = [&](Span name) {
    return form != Form::Constant || !syntax::is_upper(source_.text()[name.begin]);
  };
  if (const auto* access = as<ast::FieldAccess>(id))
    return is_name(access->field.span) && is_small(access->subject, form);
  return is<ast::Variable>(id) ? is_name(span(id)) : is<ast::IntLiteral, ast::FloatLiteral, ast::StringLiteral>(id);
}

Doc Printer::list(const ast::List& list, Span whole, Form form) {
  if (list.elements.empty()) return empty_brackets("[", "]", whole.end);
  const std::vector spans(std::from_range,
                          list.elements | std::views::transform([&](ast::ExprId id) { return span(id); }));
  const bool are_small = std::ranges::all_of(list.elements, [&](ast::ExprId id) { return is_small(id, form); });
  const Packing packing = packing_of(spans, are_small, static_cast<bool>(list.tail), whole);
  const Doc comma = packing == Packing::Filled ? filling_comma_ : comma_;
  const size_t siblings = list.elements.size() + (list.tail ? 1 : 0);
  const Docs elements = each(list.elements, [&](ast::ExprId id) {
    const Doc before = trivia_.take_blank_lines(span(id).begin) ? comma.unindented() + line_ : comma;
    const Doc element = form == Form::Constant ? constant_value(id) : item(id, siblings);
    return id == list.elements.front() ? element : before + element;
  });
  Doc inside = docs_.choice("[", "[") + docs_.join(elements, nothing_).rigid();
  if (list.tail) inside += comma_ + commented(span(list.tail).begin, [&] { return ".." + value(list.tail, form); });
  const Doc doc = bracketed(inside.indented(), list.tail ? seam_ : last_comma_, "]", whole.end,
                            form == Form::Constant && release_ >= Release::V18);
  return packing == Packing::OnePerLine ? doc.forced() : doc.grouped();
}

Doc Printer::tuple(const ast::Tuple& tuple, Span whole, Form form) {
  if (tuple.elements.empty()) return empty_brackets("#(", ")", whole.end);
  if (form == Form::Constant) {
    const Docs elements = each(tuple.elements, [&](ast::ExprId id) { return constant_value(id); });
    const bool has_comments = trivia_.has_comment_before(whole.end);
    const Doc inside = docs_.choice("#(", "#(") + docs_.join(elements, comma_).rigid();
    const Doc doc = bracketed(inside.indented(), last_comma_, ")", whole.end, release_ >= Release::V18);
    return has_comments ? doc : doc.grouped();
  }
  const size_t count = tuple.elements.size();
  const ast::ExprId last = tuple.elements.back();
  const bool hugs =
      (release_ < Release::V16 || !is<ast::Tuple>(last)) && can_hug(last, count) && may_hug(span(last), whole.end);
  return applied(text("#"), each(tuple.elements, [&](ast::ExprId id) { return item(id, count); }), hugs, whole.end);
}

Doc Printer::segment(const ast::Segment& segment, Form form) {
  const auto part = [&](ast::ExprId id) {
    if (segment.pattern) return pattern_size(id);
    const Doc doc = value(id, form);
    if (form == Form::Constant || !is<ast::Operators>(id)) return doc;
    return release_ < Release::V18 ? braced(doc) : (seam_ + doc).indented_if_broken() + seam_;
  };
  const Doc head = segment.pattern ? pattern(segment.pattern) : part(segment.value);
  const Docs options = each(segment.options, [&](const ast::SegmentOption& option) {
    const std::string_view name = syntax::spelling(option.kind);
    if (!option.argument) return text(name);
    const bool is_bare = span(option.argument).begin == option.span.begin;
    return is_bare ? part(option.argument) : name + ("(" + part(option.argument) + ")");
  });
  return options.empty() ? head : head + ":" + docs_.join(options, text("-"));
}

Doc Printer::bit_array(const ast::BitArray& bits, Span whole, Form form) {
  if (bits.segments.empty()) return empty_brackets("<<", ">>", whole.end);
  Docs segments;
  std::vector<Span> spans;
  bool are_small = true;
  for (const ast::SegmentId id : bits.segments) {
    const ast::Segment& written = module_.segments[id];
    segments.push_back(segment(written, form));
    spans.push_back(written.span);
    are_small &= written.value && is_small(written.value, form);
  }
  const bool is_pattern = static_cast<bool>(module_.segments[bits.segments.front()].pattern);
  const Packing packing = is_pattern ? Packing::AsNeeded : packing_of(spans, are_small, false, whole);
  const Doc inside =
      docs_.choice("<<", "<<") + docs_.join(segments, packing == Packing::Filled ? filling_comma_ : comma_);
  const Doc doc = bracketed(inside.indented(), last_comma_, ">>", whole.end, true);
  return packing == Packing::OnePerLine ? doc.forced() : doc.grouped();
}

// Among others, the lines that continue an item are indented, so that none looks like the next item.
Doc Printer::item(ast::ExprId id, size_t siblings) {
  if (siblings == 1 || !is<ast::Operators, ast::Pipeline>(id)) return expression(id).grouped();
  return commented(span(id).begin, [&] {
    const auto* run = as<ast::Operators>(id);
    return (run != nullptr ? operators(*run, Steps::Indented)
                           : pipeline(*as<ast::Pipeline>(id), span(id), Steps::Indented))
        .grouped();
  });
}

Doc Printer::labelled(ast::Name label, Span value, const std::function<Doc()>& print) {
  if (!label) return print();
  const bool is_shorthand = value.begin == label.span.begin;
  const Doc head = commented(label.span.begin, [&] { return text(label.span) + (is_shorthand ? ":" : ": "); });
  return is_shorthand ? head : head + print();
}

bool Printer::can_hug(ast::ExprId id, size_t siblings) const {
  if (is<ast::Call>(id)) return siblings == 1;
  return is<ast::Lambda, ast::Capture, ast::Block, ast::Case, ast::List, ast::Tuple, ast::BitArray>(id);
}

bool Printer::may_hug(Span last, uint32_t end) const {
  return !trivia_.has_comment_before(last.begin) &&
         (release_ < Release::V15 || !trivia_.has_comment_in({last.end, end}));
}

// The last argument may hug the brackets, and break inside itself.
Doc Printer::applied(Doc callee, Docs arguments, bool hugs, uint32_t end) {
  if (arguments.empty()) return (callee + "()").grouped();
  if (hugs) arguments.back() = arguments.back().grouped().hugged();
  const Doc inside = "(" + (seam_ + docs_.join(arguments, comma_)).indented_if_broken();
  const Doc doc = callee + (inside + bracketed(nothing_, last_comma_, ")", end, false)).grouped();
  return (hugs ? doc.rigid() : doc).grouped();
}

Doc Printer::call(ast::ExprId callee, std::span<const ast::Argument> arguments, uint32_t end) {
  const Doc head = expression(callee);
  const size_t count = arguments.size();
  bool hugs = false;
  if (count > 0) {
    const auto [label, last] = arguments.back();
    hugs = can_hug(last, count) && may_hug({(label ? label.span : span(last)).begin, span(last).end}, end);
  }
  Docs docs = each(arguments, [&](const ast::Argument& argument) {
    return labelled(argument.label, span(argument.value), [&] { return item(argument.value, count); });
  });
  return applied(head, std::move(docs), hugs, end);
}

// `f(_)` is `f`, and a step of a pipeline needs no `_` first.
Doc Printer::capture(const ast::Capture& capture, bool is_step) {
  const ast::Call& written = *as<ast::Call>(capture.call);
  const std::span<const ast::Argument> arguments = written.arguments;
  const bool is_first = arguments.front().value == capture.hole && !arguments.front().label;
  if (is_first && arguments.size() == 1) return expression(written.callee);
  return call(written.callee, arguments.subspan(is_first && is_step ? 1 : 0), span(capture.call).end);
}

Doc Printer::record_update(const ast::RecordUpdate& update, uint32_t end, Form form) {
  const Doc head = expression(update.constructor);
  const uint32_t dots = trivia_.token_before(span(update.record).begin).span.begin;
  const ast::ExprId last = update.arguments.empty() ? update.record : update.arguments.back().value;
  const uint32_t last_begin = update.arguments.empty() ? dots : update.arguments.back().label.span.begin;
  const bool hugs = can_hug(last, update.arguments.size() + 1) && may_hug({last_begin, span(last).end}, end);
  Docs docs{commented(dots, [&] { return ".." + value(update.record, form); })};
  for (const auto& [label, field] : update.arguments) {
    const Doc doc = commented(label.span.begin, [&] {
      if (span(field).begin == label.span.begin) return text(label.span) + ":";
      return (text(label.span) + ": " + value(field, form)).grouped();
    });
    docs.push_back(form == Form::Expression && is<ast::Operators, ast::Pipeline>(field) ? doc.indented() : doc);
  }
  return form == Form::Constant ? (head + parenthesised(docs, end)).grouped()
                                : applied(head, std::move(docs), hugs, end);
}

}  // namespace xo::format
