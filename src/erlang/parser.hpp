// Reads Erlang source.
#pragma once

#include <functional>
#include <string>

#include "base/context.hpp"
#include "erlang/ast.hpp"

namespace xo::erlang {

// As `?OTP_RELEASE` gives it.
inline constexpr int otp_release = 29;

// Gives the file that `-include` or `-include_lib` names in another, or none.
using FindInclude = std::function<FileId(FileId from, const std::string& path)>;

// Reports what is wrong, and gives the forms that could be read.
Module parse(Context& context, FileId file, const FindInclude& find_include);

}  // namespace xo::erlang
