// What the targets for source text, Erlang and projects share.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/bug.hpp"
#include "base/render.hpp"
#include "base/utf8.hpp"
#include "check/program.hpp"
#include "project/project.hpp"

namespace xo::fuzz {

struct Files : FileSystem {
  std::expected<std::string, ReadError> read(const std::string& path) const override {
    const auto found = texts.find(path);
    if (found == texts.end()) return std::unexpected(ReadError{.missing = true, .reason = "No such file"});
    return found->second;
  }

  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override {
    std::vector<std::string> names;
    for (const auto& [path, text] : texts) {
      if (!path.starts_with(directory) || path == directory) continue;
      const size_t slash = path.find('/', directory.size());
      std::string name = path.substr(0, slash == std::string::npos ? slash : slash + 1).substr(directory.size());
      if (!std::ranges::contains(names, name)) names.push_back(std::move(name));
    }
    if (names.empty()) return std::unexpected(ReadError{.missing = true});
    return names;
  }

  std::map<std::string, std::string> texts;
};

inline void require_printable(const std::string& text) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
  if (find_invalid_utf8(text) || std::ranges::any_of(text, is_control)) bug("a diagnostic is not printable: " + text);
}

inline void require_printable_diagnostics(const Context& context) {
  for (const Diagnostic& diagnostic : context.diagnostics.all()) {
    require_printable(render_human(context, diagnostic, false));
    if (&diagnostic == &context.diagnostics.all().back()) require_printable(render_json(context, diagnostic));
  }
}

// Whatever the files hold, this must end without an exception, and with diagnostics that can be shown.
inline void load_and_check(const Files& files, const project::LoadRequest& request) {
  Context context;
  if (auto project = project::load(context, files, request)) {
    check::check(context, *project);
  } else if (!context.diagnostics.has_errors()) {
    bug("loading failed without an error");
  }
  require_printable_diagnostics(context);
}

}  // namespace xo::fuzz
