// Checks a project that may grow, as the REPL's does.
#pragma once

#include <optional>

#include "check/environment.hpp"

namespace xo::check {

class Checker {
 public:
  Checker(Context& context, project::Project& project);

  void check_new_modules();
  // Forgets all but the first modules.
  void start_again(size_t module_count);
  // Lets later entries see this one's names.
  void accept(ModuleId entry);
  const Environment& environment() const { return *environment_; }

  Program program;

 private:
  void check_until(size_t end);

  Context& context_;
  project::Project& project_;
  std::optional<Environment> environment_;
};

}  // namespace xo::check
