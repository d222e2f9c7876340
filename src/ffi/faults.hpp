// Finds what would keep a program's FFI files from loading, as JavaScript's own linker would.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/context.hpp"
#include "project/scripts.hpp"

namespace xo::ffi {

struct Linking {
  // Those that the program reaches.
  std::vector<std::pair<const project::ScriptLink*, Location>> externals;
  // Whether a browser must load the files as they are.
  bool is_page = false;
  // The text of a script as it is in the output.
  std::function<std::string_view(project::ScriptId)> written;
  // Why a module does not export one of its names, as a sentence. Empty if it has no such name.
  std::function<std::string(const std::string& module, const std::string& name)> refusal;
};

void report_faults(Context& context, const project::Scripts& scripts, const Linking& linking);

}  // namespace xo::ffi
