// A module is one line of a source map, whose columns are its bytes.
#include "wasm-backend/source_map.hpp"

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>

#include "base/text.hpp"
#include "wasm-backend/code.hpp"

namespace xo::wasm {
namespace {

using Json = nlohmann::json;

// A number is digits of five bits, the lowest first, with its sign in the lowest bit of all.
constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr uint64_t more_digits = 32;

void write_number(std::string& out, int64_t number) {
  auto rest = static_cast<uint64_t>(number < 0 ? (-number * 2) + 1 : number * 2);
  for (; rest >= more_digits; rest /= more_digits) out += digits[more_digits + (rest % more_digits)];
  out += digits[rest];
}

int64_t read_number(std::string_view& text) {
  uint64_t bits = 0;
  for (uint64_t scale = 1, digit = more_digits; digit >= more_digits; scale *= more_digits) {
    digit = digits.find(text.front());
    text.remove_prefix(1);
    bits += (digit % more_digits) * scale;
  }
  return static_cast<int64_t>(bits / 2) * (bits % 2 == 0 ? 1 : -1);
}

// A path need not be UTF-8.
std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::vector<uint8_t> custom_section(std::string_view name, const Code& content) {
  return Code().byte(0).nested(Code().text(name).link(content, {})).bytes();
}

std::string write_map(const Context& context, const mir::DebugTables& debug, const std::vector<Mark>& marks) {
  Json map{{"version", 3}, {"names", Json::array()}, {"sources", Json::array()}, {"sourcesContent", Json::array()}};
  std::map<FileId, int64_t> sources;
  std::string mappings;
  // Each field is written as its difference from the one before.
  std::array<int64_t, 4> latest{};
  auto write_field = [&](size_t field, int64_t value) {
    write_number(mappings, value - std::exchange(latest[field], value));
  };
  for (auto [offset, place] : marks) {
    if (!mappings.empty()) mappings += ',';
    write_field(0, offset);
    // Generated code counts as part of what it was inlined into.
    while (place && !debug.places[place].location.file) place = debug.places[place].inlined_at;
    const Location location = place ? debug.places[place].location : Location();
    if (!location.file) continue;
    const SourceFile& file = context.sources[location.file];
    if (sources.try_emplace(location.file, std::ssize(sources)).second) {
      map["sources"].push_back(debug.paths[location.file]);
      map["sourcesContent"].push_back(file.text());
    }
    const Position position = file.position(location.span.begin);
    write_field(1, sources[location.file]);
    write_field(2, position.line - 1);
    write_field(3, position.column - 1);
  }
  map["mappings"] = mappings;
  return dump(map);
}

// The innermost first, each as `name (path:line:column)`. One that stack traces leave out has only its name.
std::vector<std::string> frames_at(const Context& context, const mir::DebugTables& debug, mir::PlaceId place) {
  std::vector<std::string> frames;
  for (; place; place = debug.places[place].inlined_at) {
    auto [scope, location, call] = debug.places[place];
    if (!location.file) continue;
    if (debug.scopes[scope].is_hidden) {
      frames.push_back(debug.scopes[scope].name);
      continue;
    }
    const Position position = context.sources[location.file].position(location.span.begin);
    frames.push_back(concat(debug.scopes[scope].name, " (", debug.paths[location.file], ':', position.line, ':',
                            position.column, ')'));
  }
  return frames;
}

// A list of `[offset, frames]`, in order. The frames of an offset hold until the next.
std::string write_frames(const Context& context, const mir::DebugTables& debug, const std::vector<Mark>& marks) {
  Json table = Json::array();
  for (const auto [offset, place] : marks) table.push_back(Json::array({offset, frames_at(context, debug, place)}));
  return dump(table);
}

}  // namespace

std::vector<uint8_t> source_map_section(std::string_view url) {
  return custom_section("sourceMappingURL", Code().text(url));
}

std::string add_source_map(const Context& context, const mir::DebugTables& debug, Emitted& module,
                           std::string_view url) {
  Code frames;
  for (char letter : write_frames(context, debug, module.marks)) frames.byte(static_cast<uint8_t>(letter));
  module.bytes.append_range(custom_section("xo.frames", frames));
  module.bytes.append_range(source_map_section(url));
  return write_map(context, debug, module.marks);
}

std::vector<Mark> read_marks(std::string_view source_map) {
  std::vector<Mark> marks;
  int64_t offset = 0;
  int64_t line = 0;
  const std::string mappings = Json::parse(source_map)["mappings"];
  for (auto part : std::views::split(mappings, ',')) {
    std::string_view segment(part);
    offset += read_number(segment);
    Mark& mark = marks.emplace_back(static_cast<uint32_t>(offset));
    if (segment.empty()) continue;
    read_number(segment);
    mark.place = mir::PlaceId(line += read_number(segment));
  }
  return marks;
}

}  // namespace xo::wasm
