#include "ffi/faults.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace xo::ffi {
namespace {

using project::Script;
using project::ScriptId;
using project::ScriptLink;

class FaultFinder {
 public:
  FaultFinder(Context& context, const project::Scripts& scripts, const Linking& linking)
      : context_(context), scripts_(scripts), linking_(linking) {}

  void run() {
    std::set<const ScriptLink*> seen;
    for (const auto& [link, location] : linking_.externals) {
      if (!seen.insert(link).second) continue;
      external_ = location;
      check(*link, {}, true);
      follow(eager_, true);
    }
    external_ = {};
    follow(lazy_, false);
  }

 private:
  // A file is eager if it is loaded whenever the program is.
  void follow(std::vector<ScriptId>& pending, bool is_eager) {
    while (!pending.empty()) {
      const ScriptId id = pending.back();
      pending.pop_back();
      if (!visited_.insert(id).second) continue;
      const Script& script = scripts_.all[id];
      // TypeScript and JSX have syntax that the tokens do not follow.
      if (script.outline.fault && script.has_extension({".mjs", ".js", ".cjs"}))
        report(Code::InvalidFfi, id, script.outline.fault->span, script.outline.fault->message);
      for (const ScriptLink& link : script.links) {
        if (link.kind != ScriptLink::Kind::Computed) check(link, id, is_eager && link.kind == ScriptLink::Kind::Static);
      }
    }
  }

  // Without an importer, the link is that of the current external.
  void check(const ScriptLink& link, ScriptId importer, bool is_eager) {
    if (!link.fault.empty() && !may_be_missing(link, importer))
      report(Code::UnreadableFile, importer, link.span, link.fault).hint = link.hint;
    if (is_eager && linking_.is_page && link.fault.empty()) check_for_page(link, importer);
    if (!link.target) return;
    (is_eager ? eager_ : lazy_).push_back(link.target);
    // A bundler may make anything of a file that has a query.
    if (link.specifier.contains('?')) return;
    for (const project::ScriptName& name : link.names) {
      const bool may_be_type = is_typescript(importer) && name.text.ends_with('$');
      if (name.is_required && !may_be_type && !exports(link.target, name.text)) report_name(link, importer, name);
    }
  }

  bool is_typescript(ScriptId id) const {
    return id && scripts_.all[id].has_extension({".ts", ".mts", ".cts", ".tsx"});
  }

  bool may_be_missing(const ScriptLink& link, ScriptId importer) const {
    switch (link.kind) {
      case ScriptLink::Kind::Possible: return true;
      case ScriptLink::Kind::Required: return !scripts_.all[importer].is_commonjs();
      // It may be a type.
      case ScriptLink::Kind::Dynamic: return is_typescript(importer);
      default: return false;
    }
  }

  void check_for_page(const ScriptLink& link, ScriptId importer) {
    const auto refuse = [&](std::string_view reason) {
      report(Code::InvalidFfi, importer, link.span, concat("a browser cannot load `", link.specifier, "`, ", reason))
          .hint = "import an ES module by a relative path or a URL, or build with `--js` and use a bundler";
    };
    const auto starts = [&](std::string_view start) { return link.specifier.starts_with(start); };
    if (!link.target) {
      if (starts("node:")) return refuse("which is Node's");
      if (!starts("/") && !starts("https:") && !starts("http:") && !starts("data:")) refuse("which is a package");
      return;
    }
    const Script& script = scripts_.all[link.target];
    if (is_typescript(link.target) || script.has_extension({".jsx"})) return refuse("which is not plain JavaScript");
    if (script.is_commonjs()) refuse("which is CommonJS");
  }

  const project::ScriptOutline& outline_of(ScriptId id) {
    if (scripts_.all[id].kind == Script::Kind::Code) return scripts_.all[id].outline;
    const auto [entry, is_new] = outlines_.try_emplace(id);
    if (is_new) entry->second = project::outline_script(linking_.written(id));
    return entry->second;
  }

  // True unless it is certain not to.
  bool exports(ScriptId first, const std::string& name) {
    std::set<ScriptId> seen;
    for (std::vector pending{first}; !pending.empty();) {
      const ScriptId id = pending.back();
      pending.pop_back();
      if (!id) return true;
      if (!seen.insert(id).second) continue;
      const Script& script = scripts_.all[id];
      if (script.kind == Script::Kind::Data || outline_of(id).exports.contains(name) || script.outline.fault)
        return true;
      if (script.is_commonjs() && name == "default") return true;
      for (const ScriptLink& link : script.links) {
        if (script.is_commonjs() || (link.passes_all && name != "default")) pending.push_back(link.target);
      }
    }
    return false;
  }

  void report_name(const ScriptLink& link, ScriptId importer, const project::ScriptName& name) {
    const Script& script = scripts_.all[link.target];
    const bool is_module = script.kind == Script::Kind::Module;
    Diagnostic& error = report(Code::InvalidFfi, importer, name.span,
                               concat(is_module ? concat("the module `", script.path) : concat('`', link.specifier),
                                      "` has no export named `", name.text, '`'));
    if (std::string refusal = is_module ? linking_.refusal(script.path, name.text) : ""; !refusal.empty()) {
      error.notes.push_back(std::move(refusal));
    } else if (is_module && project::script_name_of(name.text) != name.text) {
      error.hint = concat("JavaScript needs that name, so a Gleam function of it is exported as `", name.text, "$`");
    } else if (script.place.starts_with("gleam_stdlib/gleam_stdlib") || script.place == project::dict_place) {
      error.notes.emplace_back("That file is private to the official standard library, and xo has only part of it.");
      error.hint = "import a public function, such as one of `../gleam_stdlib/gleam/string.mjs`";
    } else {
      const auto names = std::ranges::to<std::vector<std::string_view>>(outline_of(link.target).exports);
      if (const auto similar = closest(name.text, names)) error.hint = concat("did you mean `", *similar, "`?");
    }
  }

  Diagnostic& report(Code code, ScriptId id, Span span, std::string message) {
    FileId file = external_.file;
    if (id) {
      FileId& known = files_[id];
      if (!known) known = context_.sources.add(scripts_.all[id].path, scripts_.all[id].text);
      file = known;
    }
    Diagnostic& error = context_.diagnostics.report(code, {file, span}, std::move(message));
    if (id && external_.file) error.related.push_back({external_, "this is what needs it"});
    return error;
  }

  Context& context_;
  const project::Scripts& scripts_;
  const Linking& linking_;
  Location external_;
  std::vector<ScriptId> eager_;
  std::vector<ScriptId> lazy_;
  std::set<ScriptId> visited_;
  std::map<ScriptId, FileId> files_;
  // Of the scripts that xo writes.
  std::map<ScriptId, project::ScriptOutline> outlines_;
};

}  // namespace

void report_faults(Context& context, const project::Scripts& scripts, const Linking& linking) {
  FaultFinder(context, scripts, linking).run();
}

}  // namespace xo::ffi
