// Reads the forms of a file: the preprocessor's directives, attributes and functions.
#include "erlang/parser.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "erlang/conditions.hpp"
#include "erlang/grammar.hpp"
#include "erlang/macros.hpp"

namespace xo::erlang {
namespace {

constexpr size_t most_includes = 1000;
constexpr uint32_t deepest_include = 20;

class FormReader {
 public:
  FormReader(Context& context, const FindInclude& find_include)
      : context_(context), find_include_(find_include), macros_(context.sources) {}

  void read_file(FileId file, uint32_t depth) {
    const size_t outer_conditions = conditions_.size();
    for (const Tokens& form : read_forms(context_, file)) {
      try {
        read_form(form, depth);
      } catch (const Fault& fault) {
        context_.diagnostics.report(fault.code, fault.place, fault.message);
        if (fault.code == Code::FileTooLarge) return;
      }
    }
    if (conditions_.size() <= outer_conditions) return;
    context_.diagnostics.report(Code::SyntaxError, conditions_.back().place, "this has no `-endif`");
    conditions_.resize(outer_conditions);
  }

  Module module;

 private:
  struct Condition {
    Location place;
    bool holds = false;
    // Whether no later branch can be taken.
    bool is_settled = false;
  };

  bool is_skipping() const { return !conditions_.empty() && !conditions_.back().holds; }

  // What lies between the brackets of `-name(...).`
  static std::span<const Token> inside(const Tokens& form) {
    if (form.size() < 6 || !form[2].is("(") || !form[form.size() - 2].is(")"))
      throw Fault{Code::SyntaxError, form[1].place, concat("expected `-", form[1].text, "(...).`")};
    return std::span(form).subspan(3, form.size() - 5);
  }

  void read_form(const Tokens& form, uint32_t depth) {
    const std::string name = form[0].is("-") ? form[1].text : "";
    if (follow_condition(name, form) || is_skipping()) return;
    if (name == "define") return macros_.define(inside(form));
    if (name == "undef") return macros_.undefine(inside(form)[0].text);
    if (name == "include" || name == "include_lib") return include(inside(form)[0], form[0].place.file, depth);
    if (name == "error") throw Fault{Code::InvalidErlang, form[1].place, "the file refuses to be compiled"};
    module.is_steady |= name == "xo_steady";
    if (is_meaningful(name)) read_expanded(macros_.expand(form));
  }

  static bool is_meaningful(std::string_view name) {
    constexpr auto meaningful =
        std::to_array<std::string_view>({"", "module", "export", "import", "compile", "record", "on_load"});
    return std::ranges::contains(meaningful, name);
  }

  // What looked like a function may have been a macro that gives an attribute.
  void read_expanded(const Tokens& form) {
    const std::string name = form[0].is("-") ? form[1].text : "";
    if (!is_meaningful(name)) return;
    module.loads_nifs |= std::ranges::any_of(form, [](const Token& token) { return token.is_atom("load_nif"); });
    Grammar grammar(form);
    if (name.empty()) {
      read_function(grammar);
    } else {
      grammar.take();
      grammar.take();
      const bool has_brackets = grammar.take("(");
      read_attribute(name, grammar);
      if (has_brackets) grammar.expect(")");
    }
    grammar.expect(Token::Kind::Dot, "`.`");
  }

  bool follow_condition(const std::string& name, const Tokens& form) {
    if (name == "if" || name == "ifdef" || name == "ifndef") {
      conditions_.push_back({form[1].place, false, is_skipping()});
    } else if (name != "elif" && name != "else" && name != "endif") {
      return false;
    } else if (conditions_.empty()) {
      throw Fault{Code::SyntaxError, form[1].place, "no `-if` comes before this"};
    }
    if (name == "endif") {
      conditions_.pop_back();
      return true;
    }
    Condition& condition = conditions_.back();
    condition.holds = !condition.is_settled && holds(name, form);
    condition.is_settled |= condition.holds;
    return true;
  }

  bool holds(const std::string& directive, const Tokens& form) {
    if (directive == "else") return true;
    if (directive.ends_with("def")) return macros_.is_defined(inside(form)[0].text) == (directive == "ifdef");
    Tokens tokens;
    for (auto rest = inside(form); !rest.empty(); rest = rest.subspan(1)) {
      Token& token = tokens.emplace_back(rest[0]);
      const bool asks_of_feature = rest.size() >= 5 && token.is("?") && rest[1].text.starts_with("FEATURE_");
      if (!asks_of_feature && (rest.size() < 4 || !token.is_atom("defined"))) continue;
      const bool is_there = asks_of_feature ? rest[3].text == "maybe_expr" : macros_.is_defined(rest[2].text);
      token = {Token::Kind::Atom, is_there ? "true" : "false", token.place};
      rest = rest.subspan(asks_of_feature ? 4 : 3);
    }
    tokens.push_back(form.back());
    const std::optional<int64_t> value = evaluate(Grammar(macros_.expand(tokens)).expression());
    if (!value)
      throw Fault{Code::UnsupportedFeature, form[1].place,
                  "a condition can use only integers, operators and `defined`"};
    return value == 1;
  }

  void include(const Token& path, FileId from, uint32_t depth) {
    if (depth == deepest_include || ++includes_ > most_includes)
      throw Fault{Code::FileTooLarge, path.place,
                  concat("a module may include ", most_includes, " files, ", deepest_include, " deep")};
    const FileId file = find_include_(from, path.text);
    if (!file) throw Fault{Code::UnreadableFile, path.place, concat("cannot find `", path.text, '`')};
    read_file(file, depth + 1);
  }

  void read_function(Grammar& grammar) {
    Expr function{Kind::Fun, grammar.peek().place};
    Signature signature;
    do {
      const Token& name = grammar.expect(Token::Kind::Atom, "a function's name");
      const Signature own{name.text, function.parts.emplace_back(grammar.function_clause())[0].parts.size()};
      if (function.parts.size() > 1 && own != signature)
        throw Fault{Code::SyntaxError, name.place,
                    concat("this is no clause of `", signature.first, '/', signature.second, '`')};
      signature = own;
    } while (grammar.take(";"));
    const Location place = function.place;
    if (!module.functions.emplace(signature, std::move(function)).second)
      throw Fault{Code::InvalidErlang, place,
                  concat('`', signature.first, '/', signature.second, "` is defined twice")};
  }

  static std::vector<Signature> read_signatures(Grammar& grammar) {
    std::vector<Signature> found;
    const Expr list = grammar.expression();
    for (const Expr& item : list.parts) {
      if (item.is_operator("/") && item[0].kind == Kind::Atom && item[1].is_small_integer()) {
        found.emplace_back(item[0].text, item[1].word());
      } else if (item.kind != Kind::Empty) {
        throw Fault{Code::SyntaxError, item.place, "expected `name/arity`"};
      }
    }
    return found;
  }

  void read_attribute(const std::string& name, Grammar& grammar) {
    if (name == "export") return module.exports.insert_range(read_signatures(grammar));
    if (name == "compile") {
      const Expr options = grammar.expression();
      const auto is_all = [](const Expr& option) { return option.is_atom("export_all"); };
      module.exports_all |= is_all(options) || std::ranges::any_of(options.parts, is_all);
      return;
    }
    const std::string subject = grammar.expect(Token::Kind::Atom, "a name").text;
    if (name == "on_load") {
      grammar.expect("/");
      grammar.take();
      module.on_load = {subject, 0};
      return;
    }
    if (name == "module") {
      module.name = macros_.module = subject;
      return;
    }
    grammar.expect(",");
    if (name == "record") return read_fields(grammar, module.records[subject] = {});
    for (const Signature& function : read_signatures(grammar)) module.imports[function] = subject;
  }

  static void read_fields(Grammar& grammar, std::vector<Expr>& fields) {
    grammar.expect("{");
    while (!grammar.take("}")) {
      if (!fields.empty()) grammar.expect(",");
      const Token& name = grammar.expect(Token::Kind::Atom, "a field's name");
      Expr& field = fields.emplace_back(Kind::Field, name.place, name.text);
      field.parts.push_back(grammar.take("=") ? grammar.expression() : Expr{Kind::Atom, name.place, "undefined"});
      if (grammar.take("::")) skip_type(grammar);
    }
  }

  static void skip_type(Grammar& grammar) {
    for (int depth = 0; grammar.peek().kind != Token::Kind::Dot; grammar.take()) {
      const Token& next = grammar.peek();
      if (depth == 0 && (next.is(",") || next.is("}"))) return;
      if (next.is("(") || next.is("[") || next.is("{") || next.is("<<")) ++depth;
      if (next.is(")") || next.is("]") || next.is("}") || next.is(">>")) --depth;
    }
  }

  Context& context_;
  const FindInclude& find_include_;
  Macros macros_;
  std::vector<Condition> conditions_;
  size_t includes_ = 0;
};

}  // namespace

Module parse(Context& context, FileId file, const FindInclude& find_include) {
  FormReader reader(context, find_include);
  reader.read_file(file, 0);
  return std::move(reader.module);
}

}  // namespace xo::erlang
