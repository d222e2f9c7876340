// Makes what a command needs of a program, by way of the cache.
//
//   sources, options and compiler  ->  optimised IR  ->  object  ->  with the runtime, executable or archive
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/session.hpp"
#include "llvm-backend/command/cache.hpp"
#include "llvm-backend/command/settings.hpp"
#include "llvm-backend/native_module.hpp"

namespace xo::native {

// Each function gives nothing if it reported a fault.
class Products {
 public:
  Products(cli::Session& session, const Settings& settings);

  // Always compiles.
  NativeModule* compile();
  std::optional<std::string> object();
  std::optional<std::string> executable();
  std::optional<std::string> archive();
  // Compiles, unless the cache has the IR. The next three are known from then on.
  bool find_ir();
  // Empty for a command.
  const std::string& header() const { return header_; }
  bool is_game() const { return is_game_; }
  // Those that `c` externals name.
  const std::vector<std::string>& libraries() const { return libraries_; }

 private:
  std::string request_key() const;
  bool recall_ir();
  NativeModule* module();
  std::optional<std::string> cached(const std::string& kind, const std::function<std::optional<std::string>()>& make);
  bool succeeded(const auto& result, std::string_view phase, Code code, const std::string& fault);

  cli::Session& session_;
  const Settings& settings_;
  Cache cache_;
  // The digest of the optimised IR.
  std::string ir_;
  std::string header_;
  bool is_game_ = false;
  std::vector<std::string> libraries_;
  // The digest of each file and directory that compiling read, or nothing if it was not there.
  std::map<std::string, std::string> inputs_;
  std::unique_ptr<NativeModule> module_;
};

}  // namespace xo::native
