#include "base/source.hpp"

#include <algorithm>

namespace xo {

SourceFile::SourceFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  size_t kept = 0;
  line_starts_.push_back(0);
  for (size_t at = text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; at < text_.size(); ++at) {
    char byte = text_[at];
    if (byte == '\r' && text_[at + 1] == '\n') continue;
    text_[kept++] = byte;
    if (byte == '\n') line_starts_.push_back(static_cast<uint32_t>(kept));
  }
  text_.resize(kept);
}

uint32_t SourceFile::line_of(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Position SourceFile::position(uint32_t offset) const {
  uint32_t line = line_of(offset);
  auto starts_code_point = [](char byte) { return (byte & 0xC0) != 0x80; };
  auto before = std::ranges::count_if(slice({line_starts_[line - 1], offset}), starts_code_point);
  return {line, static_cast<uint32_t>(before) + 1};
}

Span SourceFile::line_span(uint32_t line) const {
  return {line_starts_[line - 1],
          line < line_starts_.size() ? line_starts_[line] - 1 : static_cast<uint32_t>(text_.size())};
}

FileId Sources::add(std::string path, std::string text) {
  files_.emplace_back(std::move(path), std::move(text));
  return FileId(files_.size() - 1);
}

}  // namespace xo
