// Where `build` puts its files.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "cli/session.hpp"
#include "wasm-backend/outputs.hpp"

namespace xo::wasm {

struct Destination {
  std::filesystem::path directory;
  // Of the module and its bindings, without an extension.
  std::string name;
};

// For bindings, `-o` names the module, the bindings, or a directory for both.
Destination destination_of(const cli::Arguments& arguments);

// Writes nothing if that would replace a script that the compiler did not generate.
void write_files(cli::Session& session, const std::filesystem::path& directory, std::span<const OutputFile> files);

// Copies the directory `assets` from beside the entry file, if there is one.
void copy_assets(cli::Session& session, const std::filesystem::path& directory);

// Writes a module to `-o`, and its source map beside it.
void write_module(cli::Session& session, std::span<const OutputFile> files);

}  // namespace xo::wasm
