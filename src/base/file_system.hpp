#pragma once

#include <expected>
#include <string>
#include <vector>

namespace xo {

struct ReadError {
  bool missing = false;
  // The system's words, such as "Permission denied".
  std::string reason;
};

// The only way in which the compiler reads files, so that it also runs where there is no disk.
class FileSystem {
 public:
  virtual ~FileSystem() = default;
  virtual std::expected<std::string, ReadError> read(const std::string& path) const = 0;
  // The sorted names in a directory, with a slash after each that is a directory itself. The path ends in a slash.
  virtual std::expected<std::vector<std::string>, ReadError> list(const std::string& /*directory*/) const {
    return std::unexpected(ReadError{.missing = true});
  }
};

}  // namespace xo
