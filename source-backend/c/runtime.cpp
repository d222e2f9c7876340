// Puts the runtime's C into one text. It is what a native program links, with one thread, and with a side for Windows.
#include <algorithm>
#include <array>
#include <filesystem>
#include <ranges>

#include "source-backend/c/unit.hpp"
#include "source-backend/runtime_files.hpp"

namespace xo::source::c {
namespace {

constexpr auto services = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"xo_streams", "descriptors"}, {"xo_sockets", "sockets"}, {"xo_commands", "commands"}, {"xo_signals", "signals"}});

class Flattener {
 public:
  // Each header is put in once, in place of the first line that includes it.
  void add(const std::string& path) {
    if (!added_.insert(path).second) return;
    const std::string source = runtime_file(path);
    for (const auto range : std::views::split(source, '\n')) {
      const std::string_view line(range);
      constexpr std::string_view include = "#include \"";
      if (line.starts_with(include)) {
        const std::string_view name = line.substr(include.size(), line.size() - include.size() - 1);
        add((std::filesystem::path(path).parent_path() / name).lexically_normal().generic_string());
      } else if (line != "#pragma once" && (added_.size() == 1 || !line.starts_with("#define _GNU_SOURCE"))) {
        append(text, line, '\n');
      }
    }
  }

  std::string text;

 private:
  std::set<std::string> added_;
};

}  // namespace

std::string flattened_runtime(const std::set<std::string>& imports, bool is_library) {
  const std::string system = runtime_file("native/os.h");
  const bool has_services =
      std::ranges::any_of(services, [&](auto each) { return imports.contains(std::string(each.first)); });
  const bool uses_system = has_services || std::ranges::any_of(imports, [&](const std::string& name) {
                             return name == "xo_await" || system.contains(concat(' ', name, '('));
                           });
  Flattener out;
  for (const char* path : {"emit/c/prologue.h", "native/portability.h", "emit/c/machine.h", "native/errors.c",
                           "native/heap.h", "native/streams.h", "native/os.h", "emit/c/process.h"})
    out.add(path);
  if (is_library) out.add("native/library.c");

  out.text += "#ifdef _WIN32\n";
  if (has_services)
    out.text += "#error \"this program uses sockets, commands or signals, which xo does not have on Windows\"\n";
  out.add("emit/c/windows/memory.c");
  if (uses_system) out.add("emit/c/windows/os.c");
  if (!is_library) out.add("emit/c/windows/command.c");

  out.text += "#else\n";
  out.add("native/heap.c");
  out.add("emit/c/posix/process.c");
  if (uses_system) out.add("native/os.c");
  if (!is_library || imports.contains("xo_signals")) out.add("native/streams.c");
  if (!is_library) out.add("emit/c/posix/command.c");
  if (has_services) out.add("native/services/request.c");
  for (const auto& [symbol, file] : services) {
    if (imports.contains(std::string(symbol))) out.add(concat("native/services/", file, ".c"));
  }
  append(out.text, "#endif\n");
  if (!uses_system && !is_library) out.text += "static void xo_set_arguments(char** arguments) {}\n";
  return out.text;
}

}  // namespace xo::source::c
