// An entry is a file named after the digest of its key. It holds the digest of its value, and then the value. Files are
// replaced in one step, so builds need no lock.
#include "llvm-backend/command/cache.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "cli/disk.hpp"
#include "cli/process.hpp"
#include "cli/subject.hpp"
#include "llvm-backend/native_module.hpp"

namespace xo::native {
namespace {

namespace fs = std::filesystem;

constexpr auto extension = ".xo-cache";
constexpr size_t digest_size = 32;
constexpr uintmax_t default_megabytes = 256;

uintmax_t size_limit() {
  const std::string chosen = cli::environment_variable("XO_CACHE_MEGABYTES");
  uintmax_t megabytes = default_megabytes;
  std::from_chars(std::to_address(chosen.begin()), std::to_address(chosen.end()), megabytes);
  return megabytes << 20;
}

// With what a killed build left half written.
std::vector<fs::directory_entry> entries_in(const fs::path& directory) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator each(directory, error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    if (each->path().extension() == extension || cli::is_temporary(each->path())) entries.push_back(*each);
  }
  return entries;
}

}  // namespace

Cache::Cache(const fs::path& subject) : directory_(cli::environment_variable("XO_CACHE_DIR")) {
  if (!directory_.empty()) return;
  const std::optional<std::string> project = cli::find_project(subject);
  is_in_project_ = project.has_value();
  directory_ = project ? fs::path(*project) / ".xo/cache" : cli::user_cache();
  if (!project && !directory_.empty()) directory_ /= "builds";
}

fs::path Cache::path_of(std::string_view key) const {
  return directory_ / (digest(key) + extension);
}

std::optional<std::string> Cache::find(std::string_view key) const {
  if (directory_.empty()) return std::nullopt;
  const fs::path path = path_of(key);
  auto entry = cli::Disk().read(path);
  if (!entry || entry->size() < digest_size ||
      !entry->starts_with(digest(std::string_view(*entry).substr(digest_size))))
    return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return std::move(entry->erase(0, digest_size));
}

void Cache::store(std::string_view key, std::string_view value) const {
  if (directory_.empty()) return;
  std::error_code ignored;
  if (fs::create_directories(directory_, ignored) && is_in_project_)
    ignored = cli::write_file(directory_.parent_path() / ".gitignore", "*\n");
  ignored = cli::write_file(path_of(key), digest(value).append(value));
}

void Cache::trim() const {
  struct Entry {
    fs::file_time_type last_use;
    uintmax_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (const fs::directory_entry& file : entries_in(directory_)) {
    Entry entry{file.last_write_time(error), file.file_size(error), file.path()};
    if (!error) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, std::greater(), &Entry::last_use);
  const uintmax_t limit = size_limit();
  uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (total > limit) fs::remove(entry.path, error);
  }
}

std::error_code Cache::clear() const {
  std::error_code error;
  for (const fs::directory_entry& file : entries_in(directory_)) {
    if (fs::remove(file.path(), error); error) break;
  }
  return error;
}

}  // namespace xo::native
