#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <system_error>

#include "base/file_system.hpp"

namespace xo::cli {

class Disk final : public FileSystem {
 public:
  std::expected<std::string, ReadError> read(const std::string& path) const override;
  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override;
};

std::error_code write_all(int descriptor, std::string_view bytes);

// Adds what one read gives. Gives false at the end, or after an error.
bool read_some(int descriptor, std::string& bytes);

// A source keeps the permissions that it had.
enum class FileKind : uint8_t { Data, Executable, ReadOnly, Source };

// Replaces a file in one step, so that a failure leaves the earlier one. A device or a pipe is written in place.
std::error_code write_file(const std::string& path, std::string_view bytes, FileKind kind = FileKind::Data);

// Whether `write_file` made it, and was killed before it could put it in place.
bool is_temporary(const std::string& path);

// A descriptor, at the start of a file that has no name and vanishes with its last user. It survives `exec`.
std::expected<int, std::error_code> anonymous_file(std::string_view bytes);

}  // namespace xo::cli
