// An entry is a digest, a letter for its kind, a path and a zero byte.
#include "cli/input_log.hpp"

#include <fcntl.h>

#include <charconv>
#include <cstdlib>

#include "base/text.hpp"
#include "cli/disk.hpp"
#include "cli/process.hpp"

namespace xo::cli {

RecordedFiles::Recorder open_input_log() {
  const std::string path = environment_variable(input_log_variable);
  if (path.empty()) return nullptr;
  unsetenv(input_log_variable);
  return [log = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)](const Input& input, size_t digest) {
    std::ignore = write_all(log, concat(digest, input.is_directory ? 'D' : 'F', input.path, '\0'));
  };
}

std::map<Input, size_t> parse_input_log(std::string_view log) {
  std::map<Input, size_t> inputs;
  for (size_t end = log.find('\0'); end != std::string_view::npos; end = log.find('\0')) {
    size_t digest = 0;
    const char* kind = std::from_chars(&log.front(), &log[end], digest).ptr;
    if (*kind != '\0') inputs.try_emplace({std::string(kind + 1), *kind == 'D'}, digest);
    log.remove_prefix(end + 1);
  }
  return inputs;
}

}  // namespace xo::cli
