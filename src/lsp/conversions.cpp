// Between the compiler's places and results, and the protocol's.
#include <algorithm>

#include "base/text.hpp"
#include "lsp/session.hpp"

namespace xo::lsp {

std::string Session::path_in(const Json& parameters) {
  std::string path = documents_.path_of(parameters.at("textDocument").at("uri").get<std::string>());
  if (path.empty()) throw Refusal{Refusal::Code::RequestFailed, "xo works only on files"};
  return path;
}

bool Session::is_library_copy(const std::string& path) const {
  return path.starts_with(host_.library_directory);
}

query::Request Session::request_at(const std::string& path, const Json& position) {
  const std::string module_path = is_library_copy(path) ? path.substr(host_.library_directory.size()) : path;
  return {projects_.of(path), module_path, documents_.text_of(path).from_protocol(position)};
}

// Only the standard library's paths are relative.
std::string Session::file_of(const query::Range& range) const {
  return range.path.starts_with('/') ? range.path : host_.library_directory + range.path;
}

Json Session::range(const query::Range& range) {
  const std::string path = file_of(range);
  auto found = texts_.find(path);
  if (found == texts_.end()) found = texts_.emplace(path, documents_.text_of(path)).first;
  return found->second.to_protocol(range);
}

Json Session::location(const query::Range& range) {
  return {{"uri", documents_.uri_of(file_of(range))}, {"range", this->range(range)}};
}

Json Session::diagnostic(const query::Problem& problem) {
  const Diagnostic& found = problem.diagnostic;
  std::string message = found.message;
  if (!found.label.empty()) append(message, '\n', found.label);
  for (const std::string& note : found.notes) append(message, '\n', note);
  if (!found.hint.empty()) append(message, "\nhint: ", found.hint);
  Json out{{"range", range(problem.range)},
           {"severity", severity_of(found.code) == Severity::Warning ? 2 : 1},
           {"code", name_of(found.code)},
           {"source", "xo"},
           {"message", std::move(message)}};
  for (size_t index = 0; index < problem.related.size(); ++index) {
    if (problem.related[index].path.starts_with('/'))
      out["relatedInformation"].push_back(
          {{"location", location(problem.related[index])}, {"message", found.related[index].label}});
  }
  return out;
}

Json Session::workspace_edit(const std::vector<query::Edit>& edits) {
  std::map<std::string, Json> by_path;
  for (const query::Edit& edit : edits)
    by_path[edit.range.path].push_back({{"range", range(edit.range)}, {"newText", edit.text}});
  const bool is_ordered = client_.value("/capabilities/workspace/workspaceEdit/documentChanges"_json_pointer, false);
  Json out{{is_ordered ? "documentChanges" : "changes", is_ordered ? Json::array() : Json::object()}};
  for (auto& [path, listed] : by_path) {
    const std::string uri = documents_.uri_of(path);
    if (!is_ordered) {
      out["changes"][uri] = std::move(listed);
      continue;
    }
    if (!documents_.read(path)) out["documentChanges"].push_back({{"kind", "create"}, {"uri", uri}});
    out["documentChanges"].push_back(
        {{"textDocument", {{"uri", uri}, {"version", documents_.version_of(path)}}}, {"edits", std::move(listed)}});
  }
  return out;
}

}  // namespace xo::lsp
