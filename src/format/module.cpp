// The top level of a module: its declarations in the order of the source, but for each group of imports, which is
// sorted.
#include <algorithm>
#include <limits>

#include "format/printer.hpp"
#include "syntax/attribute_names.hpp"

namespace xo::format {

constexpr size_t line_width = 80;

struct Printer::Item {
  Span span;
  std::function<Doc()> print;
  // The path of an import.
  std::string_view path;
  // A statement, or an attribute of the module. Those that follow one another need no blank line.
  bool is_statement = false;
};

std::vector<Printer::Item> Printer::items() {
  std::vector<Item> all;
  const auto add = [&](const auto& declarations, const auto& print) {
    for (const auto& declared : declarations)
      all.push_back({declared.span, [=, &declared] { return print(declared); }});
  };
  add(module_.imports, [this](const ast::Import& each) { return import(each); });
  for (size_t index = 0; index < all.size(); ++index) all[index].path = source_.slice(module_.imports[index].path.span);
  add(module_.types, [this](const ast::CustomType& each) { return custom_type(each); });
  add(module_.aliases, [this](const ast::TypeAlias& each) { return alias(each); });
  add(module_.constants, [this](const ast::Constant& each) { return constant(each); });
  add(module_.traits, [this](const ast::Trait& each) {
    return members(type_head("trait ", each, {&each.parameter, 1}), trivia_.end_of_brackets(each.span.end),
                   each.functions);
  });
  add(module_.effects, [this](const ast::Effect& each) {
    return members(type_head("effect ", each, {}), each.span.end, each.functions);
  });
  for (const ast::Function& each : module_.functions) {
    if (each.owner == ast::Owner::Module) all.push_back({each.span, [&] { return function(each); }});
  }
  for (const ast::Impl& each : module_.impls) {
    all.push_back({trivia_.token_before(each.head.span.begin).span, [&] {
                     const Doc head = "impl " + constraint(each.head);
                     const Span last = (each.constraints.empty() ? each.head : each.constraints.back()).span;
                     return members(head + where(each.constraints), last.end, each.functions);
                   }});
  }
  for (const ast::ExprId id : module_.statements)
    all.push_back({span(id), [=, this] { return expression(id); }, {}, true});
  const std::span<const syntax::Token> tokens = trivia_.tokens_from(0);
  for (size_t index = 1; index < tokens.size(); ++index) {
    if (tokens[index - 1].kind != syntax::TokenKind::At) continue;
    const Span name = tokens[index].span;
    if (!std::ranges::contains(syntax::module_flags, source_.slice(name), &syntax::ModuleFlag::name)) continue;
    all.push_back({name, [=, this] { return commented(name.begin, [&] { return "@" + text(name); }); }, {}, true});
  }
  std::ranges::sort(all, {}, [](const Item& item) { return item.span.begin; });
  return all;
}

Doc Printer::declaration(const Item& item) {
  const Doc comments = comments_of_declaration(item.span.begin);
  const Attributes attributes = attributes_before(item.span.begin);
  const Doc above = documentation(item.span.begin);
  return comments + (attributes.target + (above + (attributes.others + item.print()).grouped()).grouped()).grouped();
}

// A comment or a blank line starts a group.
Doc Printer::imports(std::span<const Item> run) {
  Docs groups;
  while (!run.empty()) {
    const Doc heading = comments_above(trivia_.take_comments(run.front().span.begin));
    const auto is_apart = [&](const Item& item) {
      return trivia_.has_comment_before(item.span.begin) || trivia_.next_blank_line() < item.span.begin;
    };
    std::vector<Item> group(run.begin(), std::ranges::find_if(run, is_apart));
    run = run.subspan(group.size());
    std::ranges::stable_sort(group, {}, &Item::path);
    groups.push_back(heading + docs_.join(each(group, [&](const Item& item) { return declaration(item); }), line_));
  }
  return docs_.join(groups, blank_line_);
}

std::string Printer::print() {
  constexpr uint32_t end = std::numeric_limits<uint32_t>::max();
  Docs sections;
  if (source_.text().starts_with("#!")) sections.push_back(text(source_.line_span(1)));
  if (const auto comments = trivia_.module_documentation(); !comments.empty())
    sections.push_back(comment_lines(comments) + line_);

  const std::vector<Item> all = items();
  Doc body = nothing_;
  for (auto item = all.begin(); item != all.end();) {
    if (item != all.begin()) {
      const bool is_apart =
          !item->is_statement || !item[-1].is_statement || trivia_.take_blank_lines(item[-1].span.end + 1);
      body += is_apart ? blank_line_ : line_;
    }
    const auto next = std::find_if(item, all.end(), [](const Item& each) { return each.path.empty(); });
    if (next == item) {
      body += item->is_statement ? item->print().grouped() : declaration(*item);
      ++item;
    } else {
      body += imports({std::exchange(item, next), next});
    }
  }
  if (!all.empty()) sections.push_back(body);
  const uint32_t code_end = trivia_.tokens_from(end).front().span.end;
  trivia_.take_blank_lines(code_end);
  if (is_xo() && !all.empty() && trivia_.take_blank_lines(code_end + 1) && trivia_.has_comment_before(end))
    sections.push_back(nothing_);
  const std::optional<Doc> comments = last_comments(end);
  if (const Comments stray = trivia_.take_documentation(end); !stray.empty()) sections.push_back(comment_lines(stray));
  if (comments) sections.push_back(*comments);
  return docs_.lay_out(docs_.join(sections, line_) + line_, line_width);
}

}  // namespace xo::format
