// Finding the mentions of a name throughout the user's modules, and renaming it.
#include <algorithm>

#include "base/text.hpp"
#include "project/paths.hpp"
#include "query/identity.hpp"
#include "query/live_project.hpp"
#include "syntax/lexer.hpp"
#include "syntax/names.hpp"

namespace xo::query {
namespace {

using Sort = Identity::Sort;

struct Target {
  Identity identity;
  Range range;
  // As it is written at the cursor, which may be an alias.
  std::string written;
  bool is_own = false;

  bool is_alias() const { return written != identity.spelling(); }
};

std::optional<Target> target_of(const Request& request) {
  const std::optional<Analysis> analysis = Analysis::of(request);
  const std::optional<Mention> mention = analysis ? mention_at_cursor(*analysis) : std::nullopt;
  if (!analysis || !mention) return std::nullopt;
  std::optional<Identity> identity = identity_of(*analysis, *mention);
  if (!identity) return std::nullopt;
  const bool is_own = request.project.is_own(identity->path);
  return Target{*std::move(identity), range_in(analysis->source(), mention->span),
                std::string(analysis->source().slice(mention->span)), is_own};
}

// Those whose text has the name. Each is checked only if it has changed.
std::vector<std::string> files_to_search(const Request& request, const Identity& identity) {
  if (identity.sort == Sort::Variable) return {identity.path};
  const std::string_view word = identity.sort == Sort::Module
                                    ? project::without_extension(project::last_part(identity.path))
                                    : std::string_view(identity.spelling());
  return request.project.own_files_with(word);
}

bool is_name_like(const std::string& name, const std::string& old) {
  const std::vector<syntax::Token> tokens = syntax::tokenize(SourceFile("", name), ast::Dialect::Gleam);
  if (tokens.size() != 2 || tokens[0].span != Span{0, static_cast<uint32_t>(name.size())}) return false;
  if (syntax::is_upper(old.front()))
    return tokens[0].kind == syntax::TokenKind::UpperName && syntax::is_upper_camel_case(name);
  return tokens[0].kind == syntax::TokenKind::Name && syntax::is_snake_case(name);
}

bool is_keyword_of_xo(std::string_view name) {
  return name == "for" || name == "while" || name == "return" || name == "break" || name == "continue";
}

class Renamer {
 public:
  Renamer(const Analysis& analysis, const Target& target, const std::string& name)
      : analysis_(analysis), target_(target), name_(name), mentions_(mentions_of(analysis, target.identity)) {
    std::erase_if(mentions_, [&](const Mention& each) { return analysis.source().slice(each.span) != target.written; });
  }

  // Empty if there is none.
  std::string obstacle() const {
    const std::string& path = analysis_.source().path();
    if (analysis_.syntax().has_syntax_errors) return concat('`', path, "` has a syntax error, which may hide a use");
    if (mentions_.empty()) return "";
    if (analysis_.syntax().dialect == ast::Dialect::Xo && target_.identity.label.empty() && is_keyword_of_xo(name_))
      return concat('`', name_, "` is a keyword in `", path, '`');
    for (const Mention& other :
         find_mentions(analysis_, [&](Span span) { return analysis_.source().slice(span) == name_; })) {
      if (clashes(other))
        return concat('`', name_, "` is in use at ", path, ':', analysis_.source().line_of(other.span.begin));
    }
    return "";
  }

  void add_edits(std::vector<Edit>& edits) const {
    const std::vector<Mention> alike =
        find_mentions(analysis_, [&](Span span) { return analysis_.source().slice(span) == target_.written; });
    for (const Mention& mention : mentions_) {
      Span span = mention.span;
      std::string text = name_;
      if (std::ranges::count(alike, span, &Mention::span) > 1) {
        // The shorthand `label:` is spelled out.
        if (analysis_.source().text()[span.end] == ':') ++span.end;
        text = target_.identity.label.empty() ? concat(target_.written, ": ", name_)
                                              : concat(name_, ": ", target_.written);
      }
      edits.push_back({range_in(analysis_.source(), span), std::move(text)});
    }
  }

 private:
  bool is_qualified(Span span) const {
    const std::string_view before = analysis_.source().slice({0, span.begin});
    return before.ends_with('.') && !before.ends_with("..");
  }

  // The function that has the offset, or else the whole module.
  Span scope_of(uint32_t offset) const {
    for (const ast::Function& function : analysis_.syntax().functions) {
      const Span whole{function.span.begin,
                       (function.body ? analysis_.syntax().exprs[function.body].span : function.span).end};
      if (touches(whole, offset)) return whole;
    }
    return {0, static_cast<uint32_t>(analysis_.source().text().size())};
  }

  // Whether one name could hide the other. It errs on the side of refusing.
  bool clashes(const Mention& other) const {
    Identity renamed = target_.identity;
    if (!renamed.label.empty()) {
      renamed.label = name_;
      return identity_of(analysis_, other) == renamed;
    }
    const bool is_label = other.label || std::holds_alternative<FieldEntity>(other.entity);
    const bool is_type = std::holds_alternative<TypeEntity>(other.entity);
    if (is_label || is_qualified(other.span) || is_type != (renamed.sort == Sort::Type)) return false;
    if (std::holds_alternative<ModuleId>(other.entity) && renamed.sort != Sort::Variable) return false;
    const Span where =
        std::holds_alternative<VariableEntity>(other.entity) ? scope_of(other.span.begin) : scope_of(UINT32_MAX);
    if (renamed.sort == Sort::Variable) return touches(scope_of(renamed.offset), other.span.begin);
    return std::ranges::any_of(
        mentions_, [&](const Mention& each) { return !is_qualified(each.span) && touches(where, each.span.begin); });
  }

  const Analysis& analysis_;
  const Target& target_;
  const std::string& name_;
  std::vector<Mention> mentions_;
};

std::expected<Target, std::string> renameable(const Request& request) {
  std::optional<Target> target = target_of(request);
  if (!target) return std::unexpected("there is nothing here to rename");
  if (target->identity.sort == Sort::Module) return std::unexpected("a module has the name of its file");
  if (target->is_alias() ? !request.project.is_own(request.path) : !target->is_own)
    return std::unexpected(concat('`', target->written, "` is not declared in this project"));
  return *std::move(target);
}

}  // namespace

std::vector<Range> references(const Request& request, bool includes_declaration) {
  const std::optional<Target> target = target_of(request);
  std::vector<Range> found;
  if (!target) return found;
  for (const std::string& path : files_to_search(request, target->identity)) {
    const std::optional<Analysis> analysis = request.project.view(path);
    if (!analysis) continue;
    for (const Mention& mention : mentions_of(*analysis, target->identity)) {
      if (includes_declaration || !is_declaration(*analysis, mention))
        found.push_back(range_in(analysis->source(), mention.span));
    }
  }
  return found;
}

std::vector<Range> references_here(const Request& request) {
  const std::optional<Target> target = target_of(request);
  const std::optional<Analysis> analysis = request.project.view(request.path);
  std::vector<Range> found;
  if (!target || !analysis) return found;
  for (const Mention& mention : mentions_of(*analysis, target->identity))
    found.push_back(range_in(analysis->source(), mention.span));
  return found;
}

std::expected<Range, std::string> name_to_rename(const Request& request) {
  return renameable(request).transform([](const Target& target) { return target.range; });
}

std::expected<std::vector<Edit>, std::string> rename(const Request& request, const std::string& name) {
  const auto target = renameable(request);
  if (!target) return std::unexpected(target.error());
  if (!is_name_like(name, target->written)) return std::unexpected(concat('`', name, "` is not a name of this kind"));
  std::vector<Edit> edits;
  if (name == target->written) return edits;
  for (const std::string& path :
       target->is_alias() ? std::vector{request.path} : files_to_search(request, target->identity)) {
    const std::optional<Analysis> analysis = request.project.view(path);
    if (!analysis) continue;
    const Renamer renamer(*analysis, *target, name);
    if (std::string obstacle = renamer.obstacle(); !obstacle.empty()) return std::unexpected(std::move(obstacle));
    renamer.add_edits(edits);
  }
  return edits;
}

}  // namespace xo::query
