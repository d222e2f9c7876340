// Source texts, and places in them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.hpp"

namespace xo {

using FileId = Id<struct FileTag>;

// Byte offsets into a file's text; `end` is exclusive.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool operator==(const Span&) const = default;
};

struct Location {
  FileId file;
  Span span;
};

// Both count from 1. The column counts code points.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;

  auto operator<=>(const Position&) const = default;
};

class SourceFile {
 public:
  // Drops a byte-order mark and turns CRLF into LF, so that no later stage sees either.
  SourceFile(std::string path, std::string text);

  // The path to show in messages.
  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  std::string_view slice(Span span) const { return std::string_view(text_).substr(span.begin, span.end - span.begin); }
  uint32_t line_of(uint32_t offset) const;
  Position position(uint32_t offset) const;
  // A line without its line end.
  Span line_span(uint32_t line) const;

 private:
  std::string path_;
  std::string text_;
  std::vector<uint32_t> line_starts_;
};

class Sources {
 public:
  FileId add(std::string path, std::string text);
  const SourceFile& operator[](FileId file) const { return files_[file.index]; }
  size_t size() const { return files_.size(); }
  void forget_from(FileId first) { files_.truncate(first.index); }

 private:
  StableVector<SourceFile> files_;
};

}  // namespace xo
