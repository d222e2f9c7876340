#include "project/script_outline.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace xo::project {
namespace {

// What may stand between `export` and a declaration's name.
constexpr auto declaring_words =
    std::to_array<std::string_view>({"*", "abstract", "async", "class", "declare", "enum", "function", "import",
                                     "interface", "module", "namespace", "type"});
constexpr auto variable_words = std::to_array<std::string_view>({"const", "let", "var"});

class Outliner {
 public:
  explicit Outliner(ScriptTokens read) : tokens_(std::move(read.tokens)) { outline_.fault = std::move(read.fault); }

  ScriptOutline run() && {
    for (size_t index = 0; index < tokens_.size(); ++index) {
      if (tokens_[index].kind == Kind::Word && !at(index - 1).is(".")) read_word(index);
    }
    if (!namespaces_.empty()) find_uses_of_namespaces();
    outline_.is_commonjs &= !outline_.is_module;
    // Any code can add to `module.exports`.
    for (const ScriptToken& token : tokens_) {
      if (outline_.is_commonjs && is_name(token)) outline_.exports.emplace(token.text);
    }
    return std::move(outline_);
  }

 private:
  using Kind = ScriptToken::Kind;

  // A namespace's import, and the token that declares it.
  struct Namespace {
    size_t import = 0;
    size_t token = 0;
  };

  const ScriptToken& at(size_t index) const { return index < tokens_.size() ? tokens_[index] : nothing_; }
  static bool is_name(const ScriptToken& token) { return token.kind == Kind::Word || token.kind == Kind::String; }
  static ScriptName name_at(const ScriptToken& token) { return {std::string(token.text), token.span}; }

  bool follows(size_t index, std::initializer_list<std::string_view> codes) const {
    return std::ranges::all_of(codes, [&](std::string_view code) { return at(index++).is(code); });
  }

  ScriptImport& add(ScriptImport::Kind kind, const ScriptToken& specifier) {
    return outline_.imports.emplace_back(kind, std::string(specifier.text), specifier.span);
  }

  void read_word(size_t index) {
    const ScriptToken& word = tokens_[index];
    const bool has_literal = at(index + 1).is("(") && at(index + 2).kind == Kind::String;
    if (follows(index, {"import", "("})) {
      read_dynamic_import(index);
    } else if (follows(index, {"import", "."})) {
      outline_.is_module = true;
    } else if (word.is("import") && word.depth == 0) {
      read_import(index + 1);
    } else if (word.is("export") && word.depth == 0) {
      read_export(index + 1);
    } else if (word.is("require") && has_literal && at(index + 3).is(")")) {
      outline_.is_commonjs = true;
      add(word.depth == 0 ? ScriptImport::Kind::Required : ScriptImport::Kind::Possible, at(index + 2)).takes_all =
          true;
    } else if (word.is("URL") && has_literal && follows(index + 3, {",", "import", ".", "meta", ".", "url"})) {
      std::string& specifier = add(ScriptImport::Kind::Possible, at(index + 2)).specifier;
      if (!specifier.starts_with('.') && !specifier.starts_with('/') && !specifier.contains(':'))
        specifier.insert(0, "./");
    } else if (follows(index, {"module", ".", "exports"}) || follows(index, {"exports", "."})) {
      outline_.is_commonjs = true;
    }
  }

  void read_dynamic_import(size_t index) {
    const ScriptToken& first = at(index + 2);
    const bool is_literal = first.kind == Kind::String && (at(index + 3).is(")") || at(index + 3).is(","));
    const bool is_method = at(index).depth > 0 && at(at(index + 1).partner + 1).is("{");
    if (!is_literal && is_method) return;
    ScriptImport& import = add(is_literal ? ScriptImport::Kind::Dynamic : ScriptImport::Kind::Computed, first);
    import.takes_all = true;
    if (first.kind != Kind::String && first.kind != Kind::Template) import.specifier.clear();
  }

  // Each item of `{ a, b as c, type D }` that is a value: the token before `as`, and that after it.
  std::vector<std::pair<size_t, size_t>> items_in(size_t opening) const {
    std::vector<std::pair<size_t, size_t>> items;
    for (size_t first = opening + 1, end = first; first < at(opening).partner; first = ++end) {
      while (end < at(opening).partner && !at(end).is(",")) ++end;
      // `type` makes the number of tokens even.
      if ((end - first) % 2 == 1) items.emplace_back(first, end - 1);
    }
    return items;
  }

  void read_import(size_t index) {
    outline_.is_module = true;
    if (at(index).kind == Kind::String) return void(add(ScriptImport::Kind::Static, at(index)));
    if (at(index).is("type") && !at(index + 1).is(",") && at(index + 2).kind != Kind::String) return;
    std::vector<ScriptName> names;
    if (at(index).kind == Kind::Word) {
      names.push_back({"default", at(index).span});
      index += at(index + 1).is(",") ? 2 : 1;
    }
    const size_t clause = index;
    if (at(clause).is("*")) index += 3;
    if (at(clause).is("{")) {
      for (const auto& [imported, local] : items_in(clause)) names.push_back(name_at(at(imported)));
      index = at(clause).partner + 1;
    }
    if (!at(index).is("from") || at(index + 1).kind != Kind::String) return;
    if (at(clause).is("*")) namespaces_[at(clause + 2).text] = {outline_.imports.size(), clause + 2};
    add(ScriptImport::Kind::Static, at(index + 1)).names = std::move(names);
  }

  void read_export(size_t index) {
    outline_.is_module = true;
    if (at(index).is("type") && at(index + 1).kind != Kind::Word) return;
    if (at(index).is("{")) return read_export_list(index);
    if (at(index).is("*")) {
      const bool is_named = at(index + 1).is("as");
      if (is_named) outline_.exports.emplace(at(index + 2).text);
      const ScriptToken& specifier = at(index + (is_named ? 4 : 2));
      if (specifier.kind != Kind::String) return;
      ScriptImport& import = add(ScriptImport::Kind::Static, specifier);
      import.takes_all = true;
      import.passes_all = !is_named;
      return;
    }
    for (; std::ranges::contains(declaring_words, at(index).text) || follows(index, {"const", "enum"}); ++index)
      outline_.exports.emplace(at(index).text);
    if (std::ranges::contains(variable_words, at(index).text)) return read_variables(index + 1);
    outline_.exports.emplace(at(index).text);
  }

  void read_export_list(size_t opening) {
    std::vector<ScriptName> names;
    for (const auto& [inner, exported] : items_in(opening)) {
      names.push_back(name_at(at(inner)));
      outline_.exports.emplace(at(exported).text);
    }
    const size_t after = at(opening).partner + 1;
    if (at(after).is("from") && at(after + 1).kind == Kind::String)
      add(ScriptImport::Kind::Static, at(after + 1)).names = std::move(names);
  }

  // The statement may have no semicolon, so this reads on to what can only start another.
  void read_variables(size_t index) {
    for (bool is_pattern = true; index < tokens_.size(); ++index) {
      const ScriptToken& token = tokens_[index];
      const bool is_keyword = token.kind == Kind::Word && !at(index - 1).is(".") && !at(index - 1).is("as");
      if (token.is(";") || (is_keyword && (token.is("export") || std::ranges::contains(variable_words, token.text))))
        return;
      const size_t last = std::max<size_t>(index, token.partner);
      for (; is_pattern && index <= last; ++index) outline_.exports.emplace(at(index).text);
      index = last;
      is_pattern = token.is(",");
    }
  }

  // A namespace that is only ever followed by a member needs only those members.
  void find_uses_of_namespaces() {
    for (size_t index = 0; index < tokens_.size(); ++index) {
      const auto found = namespaces_.find(tokens_[index].text);
      if (found == namespaces_.end() || tokens_[index].kind != Kind::Word) continue;
      if (index == found->second.token || at(index - 1).is(".")) continue;
      ScriptImport& import = outline_.imports[found->second.import];
      if (at(index + 1).is(".")) {
        import.names.push_back({std::string(at(index + 2).text), at(index + 2).span, at(index + 3).is("(")});
      } else {
        import.takes_all = true;
      }
    }
    for (const auto& [name, space] : namespaces_) excuse_tested_members(outline_.imports[space.import]);
  }

  // If the name has other uses, some of them may be of a variable that hides the namespace.
  static void excuse_tested_members(ScriptImport& import) {
    std::set<std::string> tested;
    for (const ScriptName& name : import.names) {
      if (!name.is_required) tested.insert(name.text);
    }
    for (ScriptName& name : import.names) name.is_required = !import.takes_all && !tested.contains(name.text);
  }

  std::vector<ScriptToken> tokens_;
  ScriptToken nothing_;
  ScriptOutline outline_;
  std::map<std::string_view, Namespace> namespaces_;
};

}  // namespace

ScriptOutline outline_script(std::string_view code) {
  return Outliner(tokenise_script(code)).run();
}

}  // namespace xo::project
