#include "project/config.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "project/toml.hpp"

namespace xo::project {
namespace {

class TomlFile {
 public:
  TomlFile(Context& context, FileId file)
      : context_(context), file_(file), source_(context.sources[file]), parsed_(toml::parse(source_.text())) {
    if (!parsed_) report(parsed_.error().source(), "this is not valid TOML").notes.emplace_back(reason());
  }

  std::optional<Config> config() {
    if (!is_valid_) return std::nullopt;
    const toml::table& root = parsed_.table();
    Config config{.name = required_text(root, "name"), .version = text(root, "version").value_or("")};
    if (const auto target = text(root, "target")) {
      if (target == "javascript" || target == "js") {
        config.target = ast::Target::JavaScript;
      } else if (target != "erlang" && target != "erl") {
        report(root.get("target")->source(), concat("unknown target `", *target, '`')).hint =
            R"(write "erlang" or "javascript")";
      }
    }
    if (const auto* erlang = field<toml::table>(root, "erlang", "a table"))
      config.start_module = text(*erlang, "application_start_module").value_or("");
    add_requirements(root, "dependencies", config.dependencies);
    add_requirements(root, "dev_dependencies", config.dev_dependencies);
    add_requirements(root, "dev-dependencies", config.dev_dependencies);
    if (const auto* patterns = field<toml::array>(root, "internal_modules", "an array"))
      config.internal_modules = globs(*patterns);
    return is_valid_ ? std::optional(std::move(config)) : std::nullopt;
  }

  std::optional<std::vector<Requirement>> manifest() {
    if (!is_valid_) return std::nullopt;
    std::vector<Requirement> packages;
    if (const auto* entries = field<toml::array>(parsed_.table(), "packages", "an array")) {
      for (const toml::node& each : *entries) {
        const auto* entry = as<toml::table>(&each, "a package", "a table");
        if (!entry) continue;
        // The `path` of a git package is a place in its repository, and only that place is downloaded.
        const bool is_local = text(*entry, "source") == "local";
        packages.push_back(
            {required_text(*entry, "name"), is_local ? text(*entry, "path") : std::nullopt, locate(each.source())});
      }
    }
    return is_valid_ ? std::optional(std::move(packages)) : std::nullopt;
  }

 private:
  std::string_view reason() const { return parsed_.error().description(); }

  uint32_t offset_of(toml::source_position position) const {
    const auto size = static_cast<uint32_t>(source_.text().size());
    if (position.line > source_.line_of(size)) return size;
    auto [offset, end] = source_.line_span(std::max(position.line, 1U));
    for (uint32_t column = 1; column < position.column && offset < end; ++column) {
      offset += first_character(source_.slice({offset, end})).size;
    }
    return offset;
  }

  Location locate(const toml::source_region& region) const {
    const uint32_t begin = offset_of(region.begin);
    return {file_, {begin, std::max(begin, offset_of(region.end))}};
  }

  Diagnostic& report(const toml::source_region& region, std::string message) {
    is_valid_ = false;
    return context_.diagnostics.report(Code::InvalidToml, locate(region), std::move(message));
  }

  // Null if there is no node, or it has another type.
  template <typename Value>
  auto as(const toml::node* node, std::string_view what, std::string_view wanted) -> decltype(node->as<Value>()) {
    if (node && !node->is<Value>()) report(node->source(), concat(what, " must be ", wanted));
    return node ? node->as<Value>() : nullptr;
  }

  template <typename Value>
  auto field(const toml::table& table, std::string_view key, std::string_view wanted)
      -> decltype(table.get(key)->as<Value>()) {
    return as<Value>(table.get(key), concat('`', key, '`'), wanted);
  }

  std::optional<std::string> text(const toml::table& table, std::string_view key) {
    const auto* value = field<std::string>(table, key, "a string");
    return value ? std::optional(value->get()) : std::nullopt;
  }

  std::string required_text(const toml::table& table, std::string_view key) {
    if (!table.contains(key)) report({table.source().begin, table.source().begin}, concat('`', key, "` is missing"));
    return text(table, key).value_or("");
  }

  void add_requirements(const toml::table& root, std::string_view key, std::vector<Requirement>& requirements) {
    const auto* entries = field<toml::table>(root, key, "a table");
    if (!entries) return;
    for (const auto& [name, value] : *entries) {
      const auto* details =
          value.is_string() ? nullptr : as<toml::table>(&value, "a dependency", "a string or a table");
      // The `path` beside a `git` is a place in that repository.
      const bool is_from_git = details != nullptr && text(*details, "git");
      requirements.push_back({std::string(name.str()), details && !is_from_git ? text(*details, "path") : std::nullopt,
                              locate(value.source()), is_from_git});
    }
  }

  std::vector<Glob> globs(const toml::array& patterns) {
    std::vector<Glob> parsed;
    for (const toml::node& each : patterns) {
      const auto* pattern = as<std::string>(&each, "a pattern", "a string");
      if (!pattern) continue;
      if (auto glob = Glob::parse(pattern->get())) {
        parsed.push_back(std::move(*glob));
      } else {
        report(each.source(), concat("this pattern is not valid: ", glob.error()));
      }
    }
    return parsed;
  }

  Context& context_;
  FileId file_;
  const SourceFile& source_;
  toml::parse_result parsed_;
  bool is_valid_ = true;
};

}  // namespace

bool Config::is_internal(std::string_view module) const {
  if (!internal_modules) return concat(module, '/').starts_with(name + "/internal/");
  return std::ranges::any_of(*internal_modules, [&](const Glob& glob) { return glob.matches(module); });
}

std::optional<Config> parse_config(Context& context, FileId file) {
  return TomlFile(context, file).config();
}

std::optional<std::vector<Requirement>> parse_manifest(Context& context, FileId file) {
  return TomlFile(context, file).manifest();
}

}  // namespace xo::project
