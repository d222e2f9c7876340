// The files that an editor has open, laid over those on disk, and the protocol's way of counting in them.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_system.hpp"
#include "query/query.hpp"

namespace xo::lsp {

using Json = nlohmann::json;

// For the protocol, a line ends at LF, CRLF or CR, and a column counts units of UTF-16. Both start at 0.
class Text {
 public:
  explicit Text(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  // A position past the end of its line, or of the text, stands for that end.
  size_t offset_of(const Json& position) const;
  Position from_protocol(const Json& position) const;
  Json to_protocol(Position position) const;
  Json to_protocol(const query::Range& range) const;

 private:
  // Without its ending.
  std::string_view line(size_t index) const;
  size_t mark_size(size_t line) const;

  std::string bytes_;
  std::vector<size_t> line_starts_;
};

size_t count_utf16(std::string_view text);

class Documents final : public FileSystem {
 public:
  explicit Documents(const FileSystem& disk) : disk_(disk) {}

  // Empty unless it is a `file:` URI.
  std::string path_of(std::string_view uri);
  std::string uri_of(const std::string& path) const;

  void open(const std::string& path, std::string uri, std::string bytes, int64_t version);
  void change(const std::string& path, const Json& changes, int64_t version);
  void close(const std::string& path) { open_.erase(path); }
  bool is_open(const std::string& path) const { return open_.contains(path); }
  // Null unless it is open.
  Json version_of(const std::string& path) const;
  // Empty if it cannot be read.
  Text text_of(const std::string& path) const;

  // The compiler sees a lone CR as LF, so that it counts the same lines.
  std::expected<std::string, ReadError> read(const std::string& path) const override;
  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override;

 private:
  struct Document {
    std::string uri;
    Text text;
    int64_t version = 0;
  };

  const FileSystem& disk_;
  // By normalised path.
  std::map<std::string, Document> open_;
  // On Windows, where the npm package sees one drive as the root: `/c:`.
  std::string drive_;
};

}  // namespace xo::lsp
