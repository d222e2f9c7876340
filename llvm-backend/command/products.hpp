// Makes what a command needs of a program, by way of the cache.
//
//   sources, options and compiler  ->  parts  ->  objects  ->  with the runtime, executable or archive
#pragma once

#include <expected>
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
  Products(const Products&) = delete;
  Products& operator=(const Products&) = delete;
  ~Products();

  // The whole program's LLVM IR. It always compiles.
  std::optional<std::string> listing();
  std::optional<std::vector<std::string>> objects();
  std::optional<std::string> executable();
  std::optional<std::string> archive();
  // Compiles to MIR, unless the cache knows the program. The next three are known from then on.
  bool find_parts();
  // Empty for a command.
  const std::string& header() const { return header_; }
  bool is_game() const { return is_game_; }
  // Those that `c` externals name.
  const std::vector<std::string>& libraries() const { return libraries_; }

 private:
  struct Compiled;
  struct Fault;

  bool compile(bool may_cut);
  // Its steps are timed only if no other part is being made.
  std::expected<std::unique_ptr<NativeModule>, Fault> optimised_module(uint32_t part, bool is_alone) const;
  void report(const Fault& fault);
  std::string request_key() const;
  bool recall_parts();
  bool generate(std::vector<std::string>& objects);

  cli::Session& session_;
  const Settings& settings_;
  Cache cache_;
  // For each part, the key of its object.
  std::vector<std::string> parts_;
  std::string header_;
  bool is_game_ = false;
  std::vector<std::string> libraries_;
  // The digest of each file and directory that compiling read, or nothing if it was not there.
  std::map<std::string, std::string> inputs_;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace xo::native
