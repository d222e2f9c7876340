// Reports what a language cannot do, at the last place in the user's code that leads to it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "core/ir.hpp"

namespace xo::source {

class Refusals {
 public:
  Refusals(Context& context, std::string_view language) : context_(context), language_(language) {}

  // The first that is noted for a function counts. `offset` is of the use, if it is known.
  void note_use(core::FunctionId used, const core::FunctionInfo& user, core::FunctionId user_id, uint32_t offset);
  // `feature` completes "... has no". Each is reported once.
  void refuse(core::FunctionId id, const core::FunctionInfo& function, const std::string& feature);

 private:
  Context& context_;
  std::string_view language_;
  std::map<core::FunctionId, Location> blamed_;
  std::set<std::string> reported_;
};

// What a function of the runtime is there for, in a user's words.
std::string feature_of(const core::FunctionInfo& function);

}  // namespace xo::source
