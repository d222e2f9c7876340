#include <nlohmann/json.hpp>

#include "base/render.hpp"

namespace xo {
namespace {

using Json = nlohmann::ordered_json;

void add_place(Json& object, const Sources& sources, Location location, const std::string& label) {
  for (const char* key : {"file", "line", "column", "end_line", "end_column"}) object[key] = nullptr;
  object["label"] = label;
  if (!location.file) return;
  const SourceFile& source = sources[location.file];
  Position start = source.position(location.span.begin);
  Position end = source.position(location.span.end);
  object["file"] = source.path();
  object["line"] = start.line;
  object["column"] = start.column;
  object["end_line"] = end.line;
  object["end_column"] = end.column;
}

}  // namespace

std::string render_json(const Context& context, const Diagnostic& diagnostic) {
  Json object;
  object["code"] = name_of(diagnostic.code);
  object["severity"] = severity_of(diagnostic.code) == Severity::Warning ? "warning" : "error";
  object["message"] = diagnostic.message;
  add_place(object, context.sources, diagnostic.location, diagnostic.label);
  object["related"] = Json::array();
  for (const Related& related : diagnostic.related) {
    add_place(object["related"].emplace_back(), context.sources, related.location, related.label);
  }
  object["notes"] = diagnostic.notes;
  object["hint"] = diagnostic.hint;
  object["rendered"] = render_human(context, diagnostic, false);
  return object.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

}  // namespace xo
