// Notes what a compilation reads, so that one can tell later whether it would read the same again.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>

#include "base/file_system.hpp"

namespace xo {

// A file, or a directory's list of names. Either may be missing.
struct Input {
  std::string path;
  bool is_directory = false;

  auto operator<=>(const Input&) const = default;
};

// It changes with the content. An editor's hidden files and backups are no part of a directory's.
size_t digest_of(const FileSystem& files, const Input& input);

class RecordedFiles final : public FileSystem {
 public:
  using Recorder = std::function<void(const Input& input, size_t digest)>;

  RecordedFiles(const FileSystem& files, Recorder record) : files_(files), record_(std::move(record)) {}

  std::expected<std::string, ReadError> read(const std::string& path) const override;
  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override;

 private:
  const FileSystem& files_;
  Recorder record_;
};

}  // namespace xo
