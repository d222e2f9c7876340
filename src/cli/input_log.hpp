// How a command tells `--watch` which files it has read, and what they held.
#pragma once

#include <map>
#include <string>

#include "base/recorded_files.hpp"

namespace xo::cli {

// It names the file that the log is added to.
inline constexpr auto input_log_variable = "XO_INPUT_LOG";

// It does nothing unless this process is being watched. A program that the process starts will not be.
RecordedFiles::Recorder open_input_log();

// The first digest of each, in as much as has been written whole.
std::map<Input, size_t> parse_input_log(std::string_view log);

}  // namespace xo::cli
