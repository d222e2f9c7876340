#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/session.hpp"
#include "llvm-backend/command/settings.hpp"

namespace xo::native {

// Whether XO_CLANG names one, or one is on PATH.
bool has_c_compiler();

// Links objects with the runtime's archive. Each function gives nothing if it reported a fault.
class Linker {
 public:
  static std::optional<Linker> find(cli::Session& session, const Settings& settings);

  // Stands for all that an executable depends on besides its objects.
  const std::vector<std::string>& identity() const { return identity_; }
  // The bytes of the runtime's archive.
  const std::string& runtime() const { return runtime_; }
  // Gives the bytes of the executable.
  std::optional<std::string> link(std::span<const std::string> objects,
                                  const std::vector<std::string>& libraries) const;

 private:
  Linker(cli::Session& session, const Settings& settings) : session_(session), settings_(settings) {}

  std::optional<cli::Finished> run(const std::vector<std::string>& arguments, const std::string& scratch) const;
  bool compile(const std::string& source, const std::string& object, const std::string& scratch) const;
  void report_failure(const std::string& findings, bool has_libraries) const;

  cli::Session& session_;
  const Settings& settings_;
  std::string archive_;
  std::string runtime_;
  std::string sysroot_;
  std::vector<std::string> identity_;
};

}  // namespace xo::native
