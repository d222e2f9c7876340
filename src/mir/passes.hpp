// How MIR is made, transformed, listed and checked.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "base/opt_level.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

// Takes closed Core, and leaves it without its types.
void build(Context& context, core::Program& source, Program& program, DebugLevel debug = DebugLevel::None);

struct Job {
  Program& program;
  const Symbols& symbols;
  OptLevel level;
  bool optimises;
};

struct Pass {
  std::string_view name;
  // The form that the program has after it.
  Form form;
  bool (*applies)(const Job&);
  void (*run)(const Job&);
};

// In the order in which they run.
std::span<const Pass> passes();

std::string print(const Context& context, Program& program);

// Checks dominance, the order of blocks, types, and that counts balance.
void verify(Program& program);

}  // namespace xo::mir
