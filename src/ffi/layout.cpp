#include "ffi/layout.hpp"

#include "base/text.hpp"
#include "ffi/literals.hpp"
#include "project/script_folders.hpp"

namespace xo::ffi {

using project::Script;
using project::ScriptId;
using project::ScriptLink;

Layout::Layout(const project::Scripts& scripts, const std::set<ScriptId>& reached)
    : scripts_(scripts), reached_(reached) {
  for (const ScriptId id : reached) {
    if (scripts.all[id].kind != Script::Kind::Module) taken_.insert(scripts.all[id].place);
  }
}

std::string Layout::place_of(ScriptId id) const {
  const Script& script = scripts_.all[id];
  return script.kind == Script::Kind::Module ? place_of_module(script.path) : script.place;
}

// An FFI file may be named after its module.
std::string Layout::place_of_module(const std::string& module) const {
  const std::string& place = scripts_.module_places.at(module);
  return taken_.contains(place) ? concat(place.substr(0, place.rfind('.')), ".gleam.mjs") : place;
}

// A specifier changes only if what it names is not where it says.
std::string Layout::text_of(ScriptId id) const {
  const Script& script = scripts_.all[id];
  std::string text;
  size_t copied = 0;
  for (const ScriptLink& link : script.links) {
    if (!link.target || link.kind == ScriptLink::Kind::Computed) continue;
    const size_t query = std::min(link.specifier.find_first_of("?#"), link.specifier.size());
    if (project::path_from(script.place, link.specifier.substr(0, query)) == place_of(link.target)) continue;
    append(text, std::string_view(script.text).substr(copied, link.span.begin - copied),
           quote(url_between(script.place, place_of(link.target)) + link.specifier.substr(query)));
    copied = link.span.end;
  }
  return text + script.text.substr(copied);
}

// Node takes a `.js` file to be of the kind that the nearest `package.json` says, which would be the user's.
std::string Layout::package_json() const {
  std::set<bool> kinds;
  for (const ScriptId id : reached_) {
    if (scripts_.all[id].has_extension({".js", ".ts"})) kinds.insert(scripts_.all[id].is_commonjs());
  }
  if (kinds.size() != 1) return kinds.empty() ? "" : "{}\n";
  return concat(R"({ "type": ")", *kinds.begin() ? "commonjs" : "module", "\" }\n");
}

std::map<std::string, std::string> Layout::copies() const {
  std::map<std::string, std::string> files;
  for (const ScriptId id : reached_) {
    const Script& script = scripts_.all[id];
    if (script.kind == Script::Kind::Code || script.kind == Script::Kind::Data) files[script.place] = text_of(id);
  }
  if (std::string text = package_json(); !text.empty()) files["package.json"] = std::move(text);
  return files;
}

}  // namespace xo::ffi
