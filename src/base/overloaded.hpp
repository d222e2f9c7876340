#pragma once

namespace xo {

// Several lambdas as one visitor, for std::visit.
template <typename... Cases>
struct Overloaded : Cases... {  // NOLINT(misc-multiple-inheritance): that is how the idiom works
  using Cases::operator()...;
};

}  // namespace xo
