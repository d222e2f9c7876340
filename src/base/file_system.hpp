#pragma once

#include <expected>
#include <string>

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
};

}  // namespace xo
