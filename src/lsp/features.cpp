// Each request is a query, with its result in the protocol's shape.
#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.hpp"
#include "format/format.hpp"
#include "lsp/session.hpp"
#include "project/paths.hpp"

namespace xo::lsp {
namespace {

// In the order of query::Kind.
constexpr std::array completion_kinds{6, 3, 21, 4, 5, 10, 7, 9, 14};
constexpr std::array symbol_kinds{13, 12, 14, 9, 8, 7, 5, 2, 20};

constexpr size_t most_workspace_symbols = 500;

Json markdown(std::string text) {
  return {{"kind", "markdown"}, {"value", std::move(text)}};
}

template <typename Value>
Value or_refuse(std::expected<Value, std::string> result) {
  if (!result) throw Refusal{Refusal::Code::RequestFailed, result.error()};
  return *std::move(result);
}

// Whether the name has the letters in this order, in either case.
bool has_letters(std::string_view name, std::string_view letters) {
  for (const unsigned char letter : name) {
    if (!letters.empty() && std::tolower(letter) == std::tolower(static_cast<unsigned char>(letters[0])))
      letters.remove_prefix(1);
  }
  return letters.empty();
}

}  // namespace

Json Session::hover(const Json& parameters) {
  const std::optional<query::Hover> found = query::hover(request_in(parameters));
  if (!found) return nullptr;
  const std::string_view language = found->range.path.ends_with(".xo") ? "xo" : "gleam";
  const std::string code = concat("```", language, '\n', found->signature, "\n```");
  return {{"contents", markdown(found->documentation.empty() ? code : concat(code, "\n\n", found->documentation))},
          {"range", range(found->range)}};
}

Json Session::definition(const Json& parameters) {
  const std::optional<query::Definition> found = query::definition(request_in(parameters));
  if (!found) return nullptr;
  if (found->library_source) host_.write_library_file(file_of(found->range), *found->library_source);
  return location(found->range);
}

Json Session::references(const Json& parameters) {
  const bool includes_declaration = parameters.value("/context/includeDeclaration"_json_pointer, true);
  Json out = Json::array();
  for (const query::Range& found : query::references(request_in(parameters), includes_declaration))
    out.push_back(location(found));
  return out;
}

Json Session::highlights(const Json& parameters) {
  Json out = Json::array();
  for (const query::Range& found : query::references_here(request_in(parameters)))
    out.push_back({{"range", range(found)}});
  return out;
}

Json Session::prepare_rename(const Json& parameters) {
  return range(or_refuse(query::name_to_rename(request_in(parameters))));
}

Json Session::rename(const Json& parameters) {
  return workspace_edit(or_refuse(query::rename(request_in(parameters), parameters.at("newName"))));
}

Json Session::completion(const Json& parameters) {
  const query::Request request = request_in(parameters);
  const query::Completions found = query::completions(request, projects_.neighbours_of(request.path));
  const Json replaced = range({request.path, found.begin, request.position});
  Json items = Json::array();
  for (const query::Completion& item : found.items) {
    const std::string text = item.kind == query::Kind::Label ? item.name + ' ' : item.name;
    Json& out = items.emplace_back(Json{{"label", item.name},
                                        {"kind", completion_kinds.at(std::to_underlying(item.kind))},
                                        {"detail", item.signature},
                                        // They are all as long, and so sort as numbers.
                                        {"sortText", std::to_string(100'000 + items.size())},
                                        {"textEdit", {{"range", replaced}, {"newText", text}}}});
    if (!item.documentation.empty()) out["documentation"] = markdown(item.documentation);
  }
  return {{"isIncomplete", false}, {"items", std::move(items)}};
}

Json Session::signature_help(const Json& parameters) {
  const std::optional<query::Signature> found = query::signature(request_in(parameters));
  if (!found) return nullptr;
  Json signature{
      {"label", found->text}, {"documentation", markdown(found->documentation)}, {"parameters", Json::array()}};
  for (const auto [begin, end] : found->parameters) signature["parameters"].push_back({{"label", {begin, end}}});
  return {{"signatures", Json::array({signature})}, {"activeSignature", 0}, {"activeParameter", found->active}};
}

Json Session::document_symbols(const Json& parameters) {
  const std::string path = path_in(parameters);
  const auto convert = [&](const auto& again, const std::vector<query::Outline>& items) -> Json {
    Json out = Json::array();
    for (const query::Outline& item : items) {
      out.push_back({{"name", item.name},
                     {"kind", symbol_kinds.at(std::to_underlying(item.kind))},
                     {"range", range(item.whole)},
                     {"selectionRange", range(item.name_range)},
                     {"children", again(again, item.parts)}});
    }
    return out;
  };
  return convert(convert, query::outline(path, documents_.read(path).value_or("")));
}

Json Session::workspace_symbols(const Json& parameters) {
  const std::string letters = parameters.at("query");
  Json out = Json::array();
  const auto offer = [&](const query::Outline& item, std::string_view container) {
    if (out.size() == most_workspace_symbols || !has_letters(item.name, letters)) return;
    out.push_back({{"name", item.name},
                   {"kind", symbol_kinds.at(std::to_underlying(item.kind))},
                   {"location", location(item.name_range)},
                   {"containerName", container}});
  };
  std::set<std::string> paths;
  for (query::LiveProject& project : projects_.all()) paths.insert_range(project.own_files_with(""));
  for (const std::string& path : paths) {
    if (out.size() == most_workspace_symbols) break;
    for (const query::Outline& item : query::outline(path, documents_.read(path).value_or(""))) {
      offer(item, project::without_extension(project::last_part(path)));
      for (const query::Outline& part : item.parts) offer(part, item.name);
    }
  }
  return out;
}

// One edit, of the lines from the first that changes to the last.
Json Session::formatting(const Json& parameters) {
  const std::string path = path_in(parameters);
  const std::optional<ast::Dialect> dialect = project::dialect_of(path);
  const Text text = documents_.text_of(path);
  Context context;
  const FileId file = context.sources.add(path, text.bytes());
  const std::optional<std::string> formatted =
      dialect ? format::format(context, file, *dialect, host_.release()) : std::nullopt;
  if (!formatted) return nullptr;
  const std::string_view old = context.sources[file].text();
  if (*formatted == old) return Json::array();
  const size_t same = std::ranges::mismatch(old, *formatted).in1 - old.begin();
  const size_t begin = old.substr(0, same).rfind('\n') + 1;
  const auto tails = std::mismatch(old.rbegin(), old.rend() - static_cast<ptrdiff_t>(same), formatted->rbegin(),
                                   formatted->rend() - static_cast<ptrdiff_t>(same));
  const size_t end = std::min(old.find('\n', tails.first.base() - old.begin()), old.size());
  const SourceFile lines(path, documents_.read(path).value_or(""));
  std::string replacement = formatted->substr(begin, formatted->size() - (old.size() - end) - begin);
  if (text.bytes().contains("\r\n")) {
    for (size_t at = replacement.find('\n'); at != std::string::npos; at = replacement.find('\n', at + 2))
      replacement.insert(at, 1, '\r');
  }
  const query::Range replaced = query::range_in(lines, {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
  return Json::array({{{"range", range(replaced)}, {"newText", std::move(replacement)}}});
}

Json Session::code_actions(const Json& parameters) {
  const std::string path = path_in(parameters);
  const Json& selection = parameters.at("range");
  const Position end = documents_.text_of(path).from_protocol(selection.at("end"));
  Json out = Json::array();
  for (const query::Fix& fix :
       query::fixes(request_at(path, selection.at("start")), end, projects_.neighbours_of(path))) {
    Json& action =
        out.emplace_back(Json{{"title", fix.title}, {"kind", "quickfix"}, {"edit", workspace_edit(fix.edits)}});
    if (fix.problem != nullptr) action["diagnostics"].push_back(diagnostic(*fix.problem));
  }
  return out;
}

}  // namespace xo::lsp
