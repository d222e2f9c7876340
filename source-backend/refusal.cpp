#include "source-backend/refusal.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "source-backend/names.hpp"

namespace xo::source {

void Refusals::note_use(core::FunctionId used, const core::FunctionInfo& user, core::FunctionId user_id,
                        uint32_t offset) {
  Location place = blamed_[user_id];
  if (!user.is_runtime && user.location.file) {
    place = user.location;
    if (offset != core::no_offset) place.span = {offset, offset + 1};
  }
  blamed_.try_emplace(used, place);
}

void Refusals::refuse(core::FunctionId id, const core::FunctionInfo& function, const std::string& feature) {
  if (!reported_.insert(feature).second) return;
  const Location place = function.is_runtime && blamed_[id].file ? blamed_[id] : function.location;
  context_.diagnostics
      .report(Code::UnsupportedFeature, place,
              concat("a program that is emitted as ", language_, " cannot use ", feature))
      .hint = "docs/emit.md says what each language has";
}

std::string feature_of(const core::FunctionInfo& function) {
  static constexpr auto features = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"xo/internal/devices/services.tls", "TLS"},
      {"xo/internal/devices/services.http", "the HTTP client"},
      {"xo/internal/devices/services.zlib", "zlib"},
      {"xo/internal/devices/services.sqlite", "SQLite"},
      {"xo/internal/devices/services.ciphers", "ciphers or public keys"},
      {"xo/internal/devices", "sockets, commands or signals"},
      {"xo/internal/process", "processes"},
      {"gleam/erlang", "processes"},
      {"gleam/otp", "processes"},
      {"xo/promise", "processes"},
  });
  for (const auto& [start, feature] : features) {
    if (function.name.starts_with(start)) return std::string(feature);
  }
  return concat(function.is_runtime ? "`" : "the foreign function `", without_instance(function.name), '`');
}

}  // namespace xo::source
