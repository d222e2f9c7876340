// Imports, constants, functions, types, traits and effects, with their attributes.
#include <algorithm>
#include <array>
#include <tuple>

#include "base/text.hpp"
#include "format/printer.hpp"
#include "syntax/attribute_names.hpp"

namespace xo::format {
namespace {

using syntax::Token;
using syntax::TokenKind;

// The tokens of the attribute that ends just before `next`, or none.
std::span<const Token> attribute_before(const Token* first, const Token* next) {
  const Token* name = next - 1;
  if (next - first > 2 && name->kind == TokenKind::RightParen) {
    // Its arguments have no brackets of their own.
    while (name > first && name->kind != TokenKind::LeftParen) --name;
    --name;
  }
  if (name <= first || name[-1].kind != TokenKind::At) return {};
  return {name - 1, next};
}

std::string attribute_text(const SourceFile& source, std::span<const Token> tokens) {
  std::string out;
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::Comma) out += source.slice(token.span);
    if (token.kind == TokenKind::Comma && (&token)[1].kind != TokenKind::RightParen) out += ", ";
  }
  if (out == "@target(js)") return "@target(javascript)";
  return out == "@target(erl)" ? "@target(erlang)" : out;
}

size_t attribute_rank(std::string_view attribute) {
  constexpr std::array order{"@deprecated", "@external(erlang", "@external(javascript", "@external", "@internal"};
  return std::ranges::find_if(order, [&](const char* start) { return attribute.starts_with(start); }) - order.begin();
}

}  // namespace

// They are read from the tokens, which have their strings as written.
Printer::Attributes Printer::attributes_before(uint32_t offset) {
  Attributes docs{nothing_, nothing_};
  std::vector<std::string> others;
  for (const Token* next = trivia_.tokens_from(offset).data();;) {
    const std::span<const Token> tokens = attribute_before(trivia_.tokens_from(0).data(), next);
    if (tokens.empty()) break;
    if (std::ranges::contains(syntax::module_flags, source_.slice(tokens[1].span), &syntax::ModuleFlag::name)) break;
    std::string written = attribute_text(source_, tokens);
    if (written.starts_with("@target")) {
      docs.target = docs_.keep(std::move(written)) + line_;
    } else {
      others.insert(others.begin(), std::move(written));
    }
    next = tokens.data();
  }
  std::ranges::stable_sort(others, {}, attribute_rank);
  for (std::string& attribute : others) docs.others += docs_.keep(std::move(attribute)) + line_;
  return docs;
}

Doc Printer::import(const ast::Import& import) {
  std::string path;
  for (const Token& token : trivia_.tokens_from(import.path.span.begin)) {
    if (token.span.end > import.path.span.end || token.kind == TokenKind::End) break;
    path += source_.slice(token.span);
  }
  const std::string_view alias = source_.slice(trivia_.token_before(import.span.end).span);
  const bool renames = import.has_alias && alias != path.substr(path.rfind('/') + 1);
  Doc doc = "import " + docs_.keep(std::move(path));
  std::vector<ast::ImportedName> names = import.names;
  std::ranges::stable_sort(names, {}, [&](const ast::ImportedName& imported) {
    return std::tuple(!imported.is_type, source_.slice(imported.name.span));
  });
  const Docs listed = each(names, [&](const ast::ImportedName& imported) {
    const Doc name = (imported.is_type ? "type " : "") + text(imported.name.span);
    const bool is_needless = release_ >= Release::V18 && imported.alias.symbol == imported.name.symbol;
    return imported.alias && !is_needless ? name + " as " + text(imported.alias.span) : name;
  });
  if (!names.empty())
    doc += ".{" + ((seam_ + docs_.join(listed, filling_comma_)).indented() + last_comma_).grouped() + "}";
  return renames ? doc + " as " + alias : doc;
}

Doc Printer::constant(const ast::Constant& constant) {
  const Doc head = annotated(visibility(constant) + "const " + text(constant.name.span), constant.annotation);
  const Doc value = constant_value(constant.value);
  return head + " = " + (release_ < Release::V15 ? value : value.grouped());
}

Doc Printer::parameter(const ast::Parameter& parameter) {
  return commented((parameter.label ? parameter.label.span : span(parameter.pattern)).begin, [&] {
    const Doc name = text(span(parameter.pattern));
    return annotated(parameter.label ? text(parameter.label.span) + " " + name : name, parameter.annotation).grouped();
  });
}

Doc Printer::signature(Doc head, std::span<const ast::Parameter> parameters, ast::AnnotationId result, uint32_t end) {
  const Docs listed = each(parameters, [&](const ast::Parameter& one) { return parameter(one); });
  head += parenthesised(listed, result ? span(result).begin : end);
  return result ? head + " -> " + annotation(result) : head;
}

Doc Printer::with_body(Doc signature, ast::ExprId body) {
  const Doc head = release_ < Release::V16 ? signature.grouped() + " {" : (signature + " {").grouped();
  const Doc inside = line_ + statements_of(body);
  return closed_by_brace(head, inside, span(body).end);
}

Doc Printer::closed_by_brace(Doc head, Doc inside, uint32_t end) {
  if (const auto comments = last_comments(end)) inside += line_ + *comments;
  return head + inside.indented().grouped() + line_ + "}";
}

Doc Printer::function(const ast::Function& function) {
  const Doc keyword = function.owner == ast::Owner::Module ? visibility(function) + "fn " : text("fn ");
  Doc head = signature(keyword + text(function.name.span), function.parameters, function.result, function.span.end);
  head += where(function.constraints);
  return function.body ? with_body(head, function.body) : head.grouped();
}

Doc Printer::type_head(std::string_view keyword, const ast::Declaration& declaration,
                       std::span<const ast::Name> parameters) {
  const Doc head = visibility(declaration) + keyword + text(declaration.name.span);
  if (parameters.empty()) return head;
  const Docs names = each(parameters, [&](ast::Name name) { return text(name.span); });
  return head + parenthesised(names, trivia_.end_of_brackets(declaration.name.span.end)).grouped();
}

Doc Printer::alias(const ast::TypeAlias& alias) {
  const Doc head = type_head("type ", alias, alias.parameters);
  return head + " =" + (line_ + annotation(alias.annotation)).grouped().indented();
}

Doc Printer::custom_type(const ast::CustomType& type) {
  const Doc head = type_head(type.is_opaque ? "opaque type " : "type ", type, type.parameters);
  if (type.variants.empty()) return head;
  Doc inside = nothing_;
  for (const ast::Variant& one : type.variants) {
    inside += trivia_.take_blank_lines(one.span.begin) ? blank_line_ : line_;
    inside += variant(one);
  }
  return closed_by_brace(head + " {", inside, trivia_.tokens_from(type.variants.back().span.end).front().span.end);
}

Doc Printer::variant(const ast::Variant& variant) {
  return commented(variant.span.begin, [&] {
    const Doc above = documentation(variant.span.begin);
    Doc doc = attributes_before(variant.span.begin).others + text(variant.name.span);
    const Docs fields = each(variant.fields, [&](const ast::Field& field) {
      return commented(field.span.begin, [&] {
        const Doc about = documentation(field.span.begin);
        return (about +
                (field.label ? annotated(text(field.label.span), field.annotation) : annotation(field.annotation)))
            .grouped();
      });
    });
    if (!fields.empty() || trivia_.has_comment_before(variant.span.end))
      doc += parenthesised(fields, variant.span.end).grouped();
    return above + doc.grouped();
  });
}

Doc Printer::constraint(const ast::Constraint& constraint) {
  return qualified(constraint.module, constraint.trait) + "(" + annotation(constraint.type) + ")";
}

Doc Printer::where(std::span<const ast::Constraint> constraints) {
  if (constraints.empty()) return nothing_;
  return " where " +
         docs_.join(each(constraints, [&](const ast::Constraint& one) { return constraint(one); }), text(", "));
}

// Those with bodies stand apart, and the others as they were written.
Doc Printer::members(Doc head, uint32_t head_end, std::span<const uint32_t> functions) {
  const uint32_t end = trivia_.end_of_brackets(head_end);
  if (functions.empty() && !trivia_.has_comment_before(end)) return head + " {}";
  Doc inside = nothing_;
  for (const uint32_t& index : functions) {
    const ast::Function& member = module_.functions[index];
    const uint32_t previous_end = trivia_.token_before(member.span.begin).span.end;
    const bool is_apart = trivia_.take_blank_lines(previous_end + 1) || member.body;
    inside += is_apart && &index != &functions.front() ? blank_line_ : line_;
    inside += commented(member.span.begin, [&] { return function(member); });
  }
  return closed_by_brace(head + " {", inside, end);
}

}  // namespace xo::format
