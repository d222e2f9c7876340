#include "doc/site.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "doc/entries.hpp"
#include "doc/markdown.hpp"
#include "query/entity.hpp"
#include "syntax/lexer.hpp"

namespace xo::doc {
namespace {

using project::ModuleId;
using syntax::TokenKind;

// In the order of Entry::Section.
constexpr std::array section_titles{"Types", "Traits", "Effects", "Constants", "Functions"};

std::string escaped(std::string_view text) {
  std::string out;
  for (const char character : text) {
    const bool is_special = character == '<' || character == '>' || character == '&' || character == '"';
    out += is_special ? concat("&#", static_cast<int>(character), ';') : std::string(1, character);
  }
  return out;
}

// A type and its constructor may have one name.
std::string anchor_of(const Entry& entry, bool is_part) {
  return is_part && entry.section == Entry::Section::Types ? "new-" + entry.name : entry.name;
}

std::string summary_of(const std::string& documentation) {
  return render_markdown(documentation.substr(0, documentation.find("\n\n")));
}

class SiteWriter {
 public:
  SiteWriter(const check::Environment& environment, const Package& package, std::span<const ModuleId> modules)
      : environment_(environment), package_(package) {
    for (const ModuleId id : modules) modules_.emplace(name_of(id), id);
  }

  std::vector<Page> run() {
    std::vector<Page> pages;
    std::string listing;
    for (const auto& [name, id] : modules_) {
      const query::Analysis analysis(environment_, id);
      const std::string about = query::describe(analysis, id).documentation;
      root_ = join(std::string(std::ranges::count(name, '/') + 1, '/'), "", [](char) { return "../"; });
      pages.push_back({path_of(name), module_page(analysis, about)});
      append(listing, "<dt><a href=\"", escaped(path_of(name)), "\">", escaped(name), "</a></dt><dd>",
             summary_of(about), "</dd>\n");
    }
    root_ = "";
    pages.push_back({"index.html", page(package_.name, "",
                                        concat(render_markdown(package_.introduction), "<h2>Modules</h2>\n<dl>\n",
                                               listing, "</dl>\n"))});
    pages.push_back({"names.js", concat("// ", page_notice, "\nconst NAMES = ",
                                        names_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), ";\n")});
    return pages;
  }

 private:
  std::string_view name_of(ModuleId id) const {
    return environment_.context.symbols[environment_.project.modules[id].name];
  }
  // A module may be called `index`.
  static std::string path_of(std::string_view module) { return concat("modules/", module, ".html"); }

  std::string link(std::string_view module, std::string_view anchor, std::string_view text) const {
    return concat("<a href=\"", root_, escaped(path_of(module)), anchor.empty() ? "" : "#", anchor, "\">",
                  escaped(text), "</a>");
  }

  std::string page(std::string_view title, std::string_view contents, std::string_view body) const {
    const auto item = [&](const auto& module) {
      return concat("<li>", link(module.first, "", module.first), "</li>\n");
    };
    return concat(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n", page_notice,
        "\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>", escaped(title),
        "</title>\n<link rel=\"icon\" href=\"data:,\">\n<link rel=\"stylesheet\" href=\"", root_, "site.css\">\n",
        R"(<header><a id="home" href=")", root_, "index.html\">", escaped(package_.name), "</a> <small>",
        escaped(package_.version), "</small>\n<input id=\"search\" type=\"search\" placeholder=\"Search (/)\" ",
        "aria-label=\"Search\" autocomplete=\"off\"></header>\n<ol id=\"results\" hidden></ol>\n<main>\n", body,
        "</main>\n<nav>\n", contents, "<h2>Modules</h2>\n<ul>\n", join(modules_, "", item), "</ul>\n</nav>\n",
        "<script src=\"", root_, "names.js\"></script>\n<script src=\"", root_, "search.js\"></script>\n");
  }

  std::string module_page(const query::Analysis& analysis, const std::string& about) {
    const std::string_view name = name_of(analysis.module);
    std::string body = concat("<h1>", escaped(name), "</h1>\n", render_markdown(about));
    std::string contents;
    names_.push_back({name, "", path_of(name), about});
    const std::vector<Entry> entries = entries_of(analysis);
    for (size_t index = 0; index < entries.size(); ++index) {
      const Entry& entry = entries[index];
      if (index == 0 || entries[index - 1].section != entry.section) {
        const std::string heading = concat("<h2>", section_titles.at(std::to_underlying(entry.section)), "</h2>\n");
        body += heading;
        append(contents, index == 0 ? "" : "</ul>\n", heading, "<ul>\n");
      }
      append(contents, "<li><a href=\"#", entry.name, "\">", entry.name, "</a></li>\n");
      body += section(analysis, entry, false);
    }
    return page(concat(name, " · ", package_.name), contents + (entries.empty() ? "" : "</ul>\n"), body);
  }

  std::string section(const query::Analysis& analysis, const Entry& entry, bool is_part) {
    const std::string_view module = name_of(analysis.module);
    const std::string anchor = anchor_of(entry, is_part);
    // One with nothing to add to its type's declaration is found there.
    if (is_part && entry.documentation.empty() && !entry.deprecation) {
      names_.push_back({module, entry.name, concat(path_of(module), '#', owner_), ""});
      return "";
    }
    names_.push_back({module, entry.name, concat(path_of(module), '#', anchor), entry.documentation});
    std::string out = concat("<section id=\"", anchor, "\">\n");
    if (!is_part) append(out, "<h3><a href=\"#", anchor, "\">", owner_ = entry.name, "</a></h3>\n");
    append(out, "<pre><code>", highlighted(analysis, entry.declaration), "</code></pre>\n");
    if (entry.deprecation)
      append(out, "<p class=\"deprecated\"><b>Deprecated.</b> ", escaped(*entry.deprecation), "</p>\n");
    out += render_markdown(entry.documentation);
    for (const Entry& part : entry.parts) out += section(analysis, part, true);
    return out + "</section>\n";
  }

  // None unless it is a type of one of the site's modules.
  std::optional<query::TypeEntity> type_at(const query::Analysis& analysis, const SourceFile& code,
                                           std::span<const syntax::Token> tokens) const {
    const auto symbol = [&](size_t back) {
      return analysis.context.symbols.find(code.slice(tokens[tokens.size() - back].span));
    };
    const bool is_qualified = tokens.size() > 2 && tokens[tokens.size() - 2].kind == TokenKind::Dot;
    if (!symbol(1)) return std::nullopt;
    const query::Entity entity = is_qualified ? query::TypeEntity{analysis.imported_as(symbol(3)), symbol(1)}
                                              : query::type_named(analysis, symbol(1));
    const auto* type = std::get_if<query::TypeEntity>(&entity);
    if (type == nullptr || !type->module || !modules_.contains(name_of(type->module))) return std::nullopt;
    const check::DeclaredType* declared = environment_.namespaces[type->module].types.find(type->name);
    return declared != nullptr && declared->is_public ? std::optional(*type) : std::nullopt;
  }

  std::string highlighted(const query::Analysis& analysis, const std::string& declaration) const {
    const SourceFile code("", declaration);
    const std::vector<syntax::Token> tokens = syntax::tokenize(code, ast::Dialect::Xo);
    std::string out;
    uint32_t end = 0;
    size_t depth = 0;
    for (size_t index = 0; index < tokens.size(); ++index) {
      const auto [kind, starts_line, span] = tokens[index];
      out += code.slice({std::exchange(end, span.end), span.begin});
      depth += (kind == TokenKind::LeftParen ? 1 : 0) - (kind == TokenKind::RightParen ? 1 : 0);
      const bool is_constructor = starts_line && depth == 0 && !declaration.contains('=');
      const auto type = kind == TokenKind::UpperName && !is_constructor
                            ? type_at(analysis, code, std::span(tokens).first(index + 1))
                            : std::nullopt;
      if (type) {
        out += link(name_of(type->module), analysis.text(type->name), code.slice(span));
      } else {
        out += syntax::is_keyword(kind) ? concat("<b>", code.slice(span), "</b>") : escaped(code.slice(span));
      }
    }
    return out;
  }

  const check::Environment& environment_;
  const Package& package_;
  std::map<std::string_view, ModuleId> modules_;
  // From the page that is being written to the top of the site.
  std::string root_;
  // The name of the entry whose parts are being written.
  std::string owner_;
  // For the search: module, name, address and documentation.
  nlohmann::json names_ = nlohmann::json::array();
};

}  // namespace

std::vector<Page> write_site(const check::Environment& environment, const Package& package,
                             std::span<const ModuleId> modules) {
  return SiteWriter(environment, package, modules).run();
}

}  // namespace xo::doc
