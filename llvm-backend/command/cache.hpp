// Build products on disk, under keys that say all they depend on. A cache is only ever a short cut: an entry that is
// missing, damaged or cannot be written is the same as none.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace xo::native {

class Cache {
 public:
  // The cache for a source file or a directory: XO_CACHE_DIR, its project's, or the user's.
  explicit Cache(const std::filesystem::path& subject);

  const std::filesystem::path& directory() const { return directory_; }
  std::optional<std::string> find(std::string_view key) const;
  void store(std::string_view key, std::string_view value) const;
  // Makes room by removing the entries that have gone unused longest.
  void trim() const;
  // Leaves any file that is not an entry.
  std::error_code clear() const;

 private:
  std::filesystem::path path_of(std::string_view key) const;

  // Empty if there is nowhere for it.
  std::filesystem::path directory_;
  bool is_in_project_ = false;
};

}  // namespace xo::native
