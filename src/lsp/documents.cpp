#include "lsp/documents.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "project/locate.hpp"
#include "syntax/token.hpp"

namespace xo::lsp {
namespace {

constexpr std::string_view file_scheme = "file://";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

size_t utf16_units(Character character) {
  return character.size == 4 ? 2 : 1;
}

}  // namespace

size_t count_utf16(std::string_view text) {
  size_t units = 0;
  for (Character next; !text.empty(); text.remove_prefix(next.size)) units += utf16_units(next = first_character(text));
  return units;
}

Text::Text(std::string bytes) : bytes_(std::move(bytes)), line_starts_{0} {
  for (size_t at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] == '\n' || (bytes_[at] == '\r' && bytes_[at + 1] != '\n')) line_starts_.push_back(at + 1);
  }
}

std::string_view Text::line(size_t index) const {
  const std::string_view rest =
      std::string_view(bytes_).substr(index < line_starts_.size() ? line_starts_[index] : bytes_.size());
  return rest.substr(0, rest.find_first_of("\r\n"));
}

// The compiler does not see a byte-order mark.
size_t Text::mark_size(size_t line) const {
  return line == 0 && bytes_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

size_t Text::offset_of(const Json& position) const {
  std::string_view rest = line(position.at("line").get<size_t>());
  for (size_t units = 0, wanted = position.at("character").get<size_t>(); units < wanted && !rest.empty();) {
    const Character next = first_character(rest);
    units += utf16_units(next);
    rest.remove_prefix(next.size);
  }
  return rest.begin() - std::string_view(bytes_).begin();
}

Position Text::from_protocol(const Json& position) const {
  const size_t offset = offset_of(position);
  const size_t index = std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1;
  const size_t start = std::min(offset, line_starts_[index] + mark_size(index));
  const std::string_view before = std::string_view(bytes_).substr(start, offset - start);
  return {static_cast<uint32_t>(index + 1),
          static_cast<uint32_t>(before.size() - std::ranges::count_if(before, is_continuation_byte) + 1)};
}

Json Text::to_protocol(Position position) const {
  const std::string_view whole = line(position.line - 1);
  size_t size = mark_size(position.line - 1);
  for (uint32_t column = 1; column < position.column && size < whole.size(); ++column)
    size += first_character(whole.substr(size)).size;
  return {{"line", position.line - 1}, {"character", count_utf16(whole.substr(0, size))}};
}

Json Text::to_protocol(const query::Range& range) const {
  return {{"start", to_protocol(range.begin)}, {"end", to_protocol(range.end)}};
}

std::string Documents::path_of(std::string_view uri) {
  if (!uri.starts_with(file_scheme)) return "";
  uri.remove_prefix(std::min(uri.size(), uri.find('/', file_scheme.size())));
  std::string path;
  for (size_t at = 0; at < uri.size(); ++at) {
    const bool is_escape = uri[at] == '%' && at + 2 < uri.size();
    path += is_escape ? static_cast<char>(syntax::digit_value(uri[at + 1]) << 4 | syntax::digit_value(uri[at + 2]))
                      : uri[at];
    if (is_escape) at += 2;
  }
  if (path.size() > 3 && std::isalpha(static_cast<unsigned char>(path[1])) != 0 && path.substr(2, 2) == ":/") {
    drive_ = path.substr(0, 3);
    path.erase(0, 3);
  }
  return project::normalised(path);
}

std::string Documents::uri_of(const std::string& path) const {
  const std::string normal = project::normalised(path);
  if (const auto found = open_.find(normal); found != open_.end()) return found->second.uri;
  std::string uri = concat(file_scheme, drive_);
  for (const unsigned char byte : normal) {
    const bool is_plain =
        byte < 0x80 && (std::isalnum(byte) != 0 || std::string_view("/-._~").contains(static_cast<char>(byte)));
    uri += is_plain ? std::string(1, static_cast<char>(byte)) : '%' + hexadecimal(byte, 2);
  }
  return uri;
}

void Documents::open(const std::string& path, std::string uri, std::string bytes, int64_t version) {
  open_.insert_or_assign(path, Document{std::move(uri), Text(std::move(bytes)), version});
}

void Documents::change(const std::string& path, const Json& changes, int64_t version) {
  Document& document = open_.at(path);
  for (const Json& change : changes) {
    std::string bytes = change.at("text");
    if (const auto range = change.find("range"); range != change.end()) {
      const size_t begin = document.text.offset_of(range->at("start"));
      const size_t end = std::max(begin, document.text.offset_of(range->at("end")));
      bytes = std::string(document.text.bytes()).replace(begin, end - begin, bytes);
    }
    document.text = Text(std::move(bytes));
  }
  document.version = version;
}

Json Documents::version_of(const std::string& path) const {
  const auto found = open_.find(project::normalised(path));
  return found == open_.end() ? Json() : Json(found->second.version);
}

// An editor hides the byte-order mark of a file that it opens.
Text Documents::text_of(const std::string& path) const {
  if (const auto found = open_.find(project::normalised(path)); found != open_.end()) return found->second.text;
  const std::string bytes = disk_.read(path).value_or("");
  return Text(bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
}

std::expected<std::string, ReadError> Documents::read(const std::string& path) const {
  const auto found = open_.find(project::normalised(path));
  auto bytes = found == open_.end() ? disk_.read(path) : found->second.text.bytes();
  for (size_t at = bytes ? bytes->find('\r') : std::string::npos; at != std::string::npos;
       at = bytes->find('\r', at + 1)) {
    if ((*bytes)[at + 1] != '\n') (*bytes)[at] = '\n';
  }
  return bytes;
}

// With the files that have not been saved yet.
std::expected<std::vector<std::string>, ReadError> Documents::list(const std::string& directory) const {
  auto names = disk_.list(directory);
  const std::string prefix = project::normalised(directory);
  for (auto each = open_.lower_bound(prefix); each != open_.end() && each->first.starts_with(prefix); ++each) {
    const std::string rest = each->first.substr(prefix.size());
    const std::string name = rest.substr(0, std::min(rest.find('/'), rest.size() - 1) + 1);
    if (!names) names.emplace();
    if (!std::ranges::binary_search(*names, name)) names->insert(std::ranges::lower_bound(*names, name), name);
  }
  return names;
}

}  // namespace xo::lsp
