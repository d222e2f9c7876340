// The editor's queries, as JSON in the shapes of src/types.ts.
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "cli/disk.hpp"
#include "cli/subject.hpp"
#include "driver/requests.hpp"
#include "query/live_project.hpp"

namespace xo::query {
namespace {

using Json = nlohmann::ordered_json;

// In the order of Kind.
constexpr std::array kind_names{"variable", "function", "constant", "constructor", "field",
                                "label",    "type",     "module",   "keyword"};

Json place(const Range& range) {
  Json object;
  object["file"] = range.path;
  object["line"] = range.begin.line;
  object["column"] = range.begin.column;
  object["endLine"] = range.end.line;
  object["endColumn"] = range.end.column;
  return object;
}

Json answer(const std::optional<Hover>& found) {
  if (!found) return nullptr;
  Json object;
  object["range"] = place(found->range);
  object["signature"] = found->signature;
  object["documentation"] = found->documentation;
  return object;
}

Json answer(const std::optional<Definition>& found) {
  if (!found) return nullptr;
  Json object;
  object["range"] = place(found->range);
  if (found->library_source) object["librarySource"] = *found->library_source;
  return object;
}

Json answer(const Completions& found) {
  Json object;
  object["column"] = found.begin.column;
  object["items"] = Json::array();
  for (const Completion& completion : found.items) {
    Json& item = object["items"].emplace_back();
    item["name"] = completion.name;
    item["kind"] = kind_names.at(std::to_underlying(completion.kind));
    item["signature"] = completion.signature;
    item["documentation"] = completion.documentation;
  }
  return object;
}

std::vector<std::string> list_of(char* const* words) {
  std::vector<std::string> list;
  for (; *words != nullptr; ++words) list.emplace_back(*words);
  return list;
}

}  // namespace

// The lists end with null, and the result is from `malloc`.
extern "C" char* xo_query(const char* question, const char* entry, char* const* search_path, char* const* modules,
                          const char* path, uint32_t line, uint32_t column) {
  cli::Arguments arguments;
  arguments.command = cli::Command::Check;
  arguments.options.entry_path = entry;
  arguments.options.search_path = list_of(search_path);
  // If the entry is at fault, the file that is asked about is taken alone.
  Context unreported;
  const cli::Disk files;
  cli::settle_subject(unreported, files, {}, arguments);
  LiveProject project(files, driver::load_request(arguments.options));
  const Request request{project, path, {line, column}};
  Json result;
  if (std::string_view(question) == "hover") result = answer(hover(request));
  if (std::string_view(question) == "definition") result = answer(definition(request));
  if (std::string_view(question) == "completions") result = answer(completions(request, list_of(modules)));
  return strdup(result.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

}  // namespace xo::query
