#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "base/symbols.hpp"

namespace xo {

// What every stage of one compilation shares. The compiler has no global state.
struct Context {
  Symbols symbols;
  Sources sources;
  Diagnostics diagnostics;
};

}  // namespace xo
