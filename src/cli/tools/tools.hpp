// The commands that need no back end.
#pragma once

#include "cli/session.hpp"

namespace xo::cli {

// That of `--gleam`, or else of the `gleam` on PATH, so that the two formatters never undo each other's work.
format::Release release_to_follow(const Arguments& arguments);

void format_files(Session& session);
void make_project(Session& session);
void write_documentation(Session& session);
void serve_editor(Session& session);

// Runs the command of the words again and again, each time that a file which it read has changed.
void watch(Session& session, std::span<const std::string> words);

}  // namespace xo::cli
