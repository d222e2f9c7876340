#include "base/recorded_files.hpp"

#include "base/hash.hpp"

namespace xo {
namespace {

size_t digest_of_text(const std::expected<std::string, ReadError>& text) {
  return text ? std::hash<std::string>()(*text) : 0;
}

size_t digest_of_names(const std::expected<std::vector<std::string>, ReadError>& names) {
  if (!names) return 0;
  size_t digest = 1;
  for (const std::string& name : *names) {
    if (!name.starts_with('.') && !name.starts_with('#') && !name.ends_with('~'))
      digest = combine_hash(digest, std::hash<std::string>()(name));
  }
  return digest;
}

}  // namespace

size_t digest_of(const FileSystem& files, const Input& input) {
  return input.is_directory ? digest_of_names(files.list(input.path)) : digest_of_text(files.read(input.path));
}

std::expected<std::string, ReadError> RecordedFiles::read(const std::string& path) const {
  auto text = files_.read(path);
  record_({path}, digest_of_text(text));
  return text;
}

std::expected<std::vector<std::string>, ReadError> RecordedFiles::list(const std::string& directory) const {
  auto names = files_.list(directory);
  record_({directory, true}, digest_of_names(names));
  return names;
}

}  // namespace xo
