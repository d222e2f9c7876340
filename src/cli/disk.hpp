#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <system_error>

#include "base/file_system.hpp"

namespace xo::cli {

class Disk final : public FileSystem {
 public:
  std::expected<std::string, ReadError> read(const std::string& path) const override;
};

std::error_code write_all(int descriptor, std::string_view bytes);

// Replaces a file in one step, so that a failure leaves the earlier one. A device or a pipe is written in place.
std::error_code write_file(const std::string& path, std::string_view bytes);

// A descriptor, at the start of a file that has no name and vanishes with its last user. It survives `exec`.
std::expected<int, std::error_code> anonymous_file(std::string_view bytes);

}  // namespace xo::cli
