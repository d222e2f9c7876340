// Checks a project that may grow, as the REPL's does. Each module is checked once.
#pragma once

#include "check/environment.hpp"

namespace xo::check {

class Checker {
 public:
  Checker(Context& context, const project::Project& project) : environment_(context, project, program) {}

  // Takes time only for the modules that the project has gained since the last call.
  void check_new_modules();
  // What is checked between these can be taken back, and then the project must lose those modules too.
  void begin_trial();
  void end_trial(bool keep_modules);
  // Lets later entries see this one's names.
  void accept(ModuleId entry);
  const Environment& environment() const { return environment_; }

  Program program;

 private:
  Environment environment_;
  size_t modules_before_trial_ = 0;
  size_t misfits_before_trial_ = 0;
  Types::Extent types_before_trial_;
};

// For a program without errors. The error type hides further errors, so it must never stand in for one.
void verify_no_error_types(const Types& types);

}  // namespace xo::check
