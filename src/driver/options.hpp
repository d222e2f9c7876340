#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/opt_level.hpp"
#include "base/overflow.hpp"
#include "project/goal.hpp"
#include "project/target.hpp"

namespace xo::wit {
struct ChosenWorld;
}

namespace xo::driver {

enum class Stage : uint8_t { Tokens, Ast, Typed, Interface, Core, Mono, Closed, Bytecode, Mir, Counted, Lowered, Wit };

struct Options {
  Target target = linear_wasm;
  // Empty if the goal is a whole project.
  std::string entry_path;
  std::vector<std::string> search_path;
  OptLevel level = OptLevel::O0;
  // Whether -O0 runs the optimiser. It never does for a debugger.
  bool simplifies = true;
  Overflow overflow = Overflow::Grow;
  // Builds a library even if the entry has a `main`.
  bool library = false;
  // A page will call its hooks, so they must have the types of a game's.
  bool game = false;
  // xo itself will run the program, so no host can supply its unhandled effects.
  bool stands_alone = false;
  // It means nothing where references are not counted.
  bool check_leaks = false;
  // Records where code came from, for debuggers and stack traces.
  bool debug = false;
  // Verifies each IR after each pass.
  bool verify = false;
  // Stops after this stage, and prints it.
  std::optional<Stage> print_stage;
  // Prints the typed AST or the interface as JSON.
  bool print_json = false;
  // Where `gleam.toml` is, if anywhere: empty, or with a slash at its end.
  std::optional<std::string> project_directory;
  project::Goal goal = project::Goal::Entry;
  std::string test_filter;
  // Makes `check` report the functions that the user's code needs and that have no implementation.
  bool list_missing = false;
  // What a component is to implement. Without it, a library gets a world of its own.
  std::shared_ptr<const wit::ChosenWorld> world;
};

}  // namespace xo::driver
