#include "cli/disk.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "cli/interruptions.hpp"

namespace xo::cli {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<FILE, int (*)(FILE*)>;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::unexpected<ReadError> read_error(std::error_code error = last_error()) {
  const bool is_missing = error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory;
  return std::unexpected(ReadError{.missing = is_missing, .reason = error.message()});
}

std::error_code open_and_write(const fs::path& path, int flags, std::string_view bytes, FileKind kind) {
  constexpr std::array modes{0666, 0777, 0444, 0600};
  const int descriptor = open(path.c_str(), O_WRONLY | flags, modes[std::to_underlying(kind)]);
  if (descriptor < 0) return last_error();
  const std::error_code error = write_all(descriptor, bytes);
  return close(descriptor) != 0 && !error ? last_error() : error;
}

std::error_code replace_file(const std::string& path, std::string_view bytes, FileKind kind) {
  std::error_code error;
  // A symbolic link stays, and the file that it names is replaced.
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return error;
  const fs::path temporary = target.parent_path() / concat(".xo-", getpid(), ".tmp");
  const DeferredInterruptions until_in_place;
  unlink(temporary.c_str());
  error = open_and_write(temporary, O_CREAT | O_EXCL, bytes, kind);
  if (!error && kind == FileKind::Source) fs::permissions(temporary, fs::status(target, error).permissions(), error);
  if (!error) fs::rename(temporary, target, error);
  if (error) unlink(temporary.c_str());
  return error;
}

bool is_standard_output(const struct stat& file) {
  struct stat output{};
  return fstat(STDOUT_FILENO, &output) == 0 && file.st_dev == output.st_dev && file.st_ino == output.st_ino;
}

}  // namespace

std::expected<std::string, ReadError> Disk::read(const std::string& path) const {
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) return read_error();
  std::string text;
  std::array<char, 1 << 16> block;
  while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) text.append(block.data(), count);
  if (std::ferror(file.get())) return read_error();
  return text;
}

std::expected<std::vector<std::string>, ReadError> Disk::list(const std::string& directory) const {
  std::vector<std::string> names;
  std::error_code error;
  std::error_code ignored;
  for (fs::directory_iterator each(directory.empty() ? "." : directory, error);
       !error && each != fs::directory_iterator(); each.increment(error)) {
    names.push_back(concat(each->path().filename().string(), each->is_directory(ignored) ? "/" : ""));
  }
  if (error) return read_error(error);
  std::ranges::sort(names);
  return names;
}

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd room{.fd = descriptor, .events = POLLOUT};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return last_error();
    }
  }
  return {};
}

bool read_some(int descriptor, std::string& bytes) {
  for (std::array<char, 1 << 16> block;;) {
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count > 0) bytes.append(block.data(), static_cast<size_t>(count));
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count > 0;
    pollfd input{.fd = descriptor, .events = POLLIN};
    poll(&input, 1, -1);
  }
}

std::error_code write_file(const std::string& path, std::string_view bytes, FileKind kind) {
  struct stat file{};
  if (stat(path.c_str(), &file) == 0) {
    if (is_standard_output(file)) return write_all(STDOUT_FILENO, bytes);
    if (!S_ISREG(file.st_mode)) return open_and_write(path, 0, bytes, kind);
  }
  return replace_file(path, bytes, kind);
}

bool is_temporary(const std::string& path) {
  const std::string name = fs::path(path).filename();
  return name.starts_with(".xo-") && name.ends_with(".tmp");
}

std::expected<int, std::error_code> anonymous_file(std::string_view bytes) {
  const File file(std::tmpfile(), std::fclose);
  // The copy must not take the place of a standard stream that is closed.
  const int descriptor = file ? fcntl(fileno(file.get()), F_DUPFD, STDERR_FILENO + 1) : -1;
  if (descriptor < 0) return std::unexpected(last_error());
  if (const std::error_code error = write_all(descriptor, bytes)) {
    close(descriptor);
    return std::unexpected(error);
  }
  lseek(descriptor, 0, SEEK_SET);
  return descriptor;
}

}  // namespace xo::cli
