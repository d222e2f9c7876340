// What the stand-ins for programs know of `run_in_copy`, which has no `fork` here.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace xo::web {

// Ends a copy whose work ran its program in this process.
struct CopyEnded {
  int status;
};

// What takes both streams of the copy whose work is under way. Null if there is none.
const std::function<void(std::string_view)>* reader_of_copy();

// Each `NAME=value` that a copy's work has set.
std::vector<std::string> variables_of_copy();

}  // namespace xo::web
