// Names the variables of a routine as they are asked for.
#pragma once

#include <string>

#include "source-backend/names.hpp"
#include "source-backend/statements/statements.hpp"

namespace xo::source {

class Locals {
 public:
  Locals(const Routine& routine, const Symbols& symbols, const Names& outer, std::string_view temporary)
      : routine_(routine),
        symbols_(symbols),
        temporary_(temporary),
        names_(Names::within(outer)),
        known_(routine.function.variables.size()) {}

  const std::string& operator[](VariableId variable) {
    if (!known_[variable].empty()) return known_[variable];
    const Symbol name = routine_.function.variables[variable].name;
    const bool is_plain = name && symbols_[name].front() >= 'a' && symbols_[name].front() <= 'z';
    return known_[variable] = take(is_plain ? symbols_[name] : temporary_);
  }
  std::string take(std::string_view wanted) { return names_.take(wanted); }

 private:
  const Routine& routine_;
  const Symbols& symbols_;
  std::string_view temporary_;
  Names names_;
  Table<VariableId, std::string> known_;
};

}  // namespace xo::source
