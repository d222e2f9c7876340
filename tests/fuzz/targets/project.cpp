// The project loader. An input is a tree of files, each after a line `=== PATH`, and its size picks the goal.
#include <ranges>
#include <utility>

#include "front_end.hpp"
#include "target.hpp"

void xo::fuzz::try_input(std::string_view input) {
  using namespace std::string_view_literals;
  Files files;
  for (const auto piece : std::views::split(input, "=== "sv)) {
    const std::string_view section(piece);
    const size_t end = section.find('\n');
    if (end != std::string_view::npos) files.texts[std::string(section.substr(0, end))] = section.substr(end + 1);
  }
  constexpr std::array<std::pair<project::Goal, const char*>, 4> goals{{
      {project::Goal::Entry, ""},
      {project::Goal::Entry, "src/app.gleam"},
      {project::Goal::Package, ""},
      {project::Goal::Tests, ""},
  }};
  const auto [goal, entry] = goals[input.size() % goals.size()];
  load_and_check(files, {.entry_path = entry, .search_path = {"lib"}, .directory = "", .goal = goal});
}
