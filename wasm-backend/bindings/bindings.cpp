#include "wasm-backend/bindings/bindings.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "base/text.hpp"
#include "mir/ir.hpp"
#include "project/entry.hpp"
#include "wasm-backend/bindings/ffi.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {
namespace {

std::string escape_html(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  std::string escaped;
  for (char letter : text) escaped += special.contains(letter) ? concat("&#", int{letter}, ';') : concat(letter);
  return escaped;
}

std::string page_script(const driver::Compilation& compilation, std::string_view code) {
  return compilation.options.level == OptLevel::Oz ? minify(code) : std::string(code);
}

}  // namespace

Linkage linkage_of(const mir::Program& program) {
  Linkage linkage{program.is_library};
  for (const mir::Function& function : program.functions) {
    const std::optional<core::Import>& import = function.info.import;
    if (!function.is_live() || !import) continue;
    linkage.imports.emplace(import->module, import->name);
    if (import->is_checked) linkage.checked_imports.emplace(import->module, import->name);
  }
  for (const mir::Export& exported : program.exports) linkage.exports.insert(exported.name);
  return linkage;
}

std::vector<const core::HostImport*> Bindings::imports() const {
  std::vector<const core::HostImport*> kept;
  for (const core::HostImport& import : interface.imports) {
    if (linkage.imports.contains({import.module, import.link_name})) kept.push_back(&import);
  }
  return kept;
}

std::vector<const core::HostExport*> Bindings::exports() const {
  std::vector<const core::HostExport*> kept;
  for (const core::HostExport& exported : interface.exports) {
    if (linkage.exports.contains(exported.name)) kept.push_back(&exported);
  }
  return kept;
}

// An object with a `then` would be taken for a promise.
std::string Bindings::property(const core::HostExport& exported) const {
  const std::string& own = exported.name;
  return own == "then" || (interface.game && (own == "snapshot" || own == "restore")) ? own + '$' : own;
}

std::vector<OutputFile> write_bindings(const driver::Compilation& compilation, const Bindings& bindings) {
  std::optional<FfiDirectory> ffi;
  if (has_ffi(bindings)) ffi.emplace(bindings);
  std::vector<OutputFile> files{{concat(bindings.name, ".mjs"), write_script(bindings, ffi ? &*ffi : nullptr)}};
  if (bindings.is_page) {
    files[0].bytes = page_script(compilation, files[0].bytes);
  } else {
    // TypeScript looks for the first beside a .mjs file. The second serves tools that name it.
    const std::string declarations = write_declarations(bindings);
    for (std::string_view extension : {".d.mts", ".d.ts"})
      files.emplace_back(concat(bindings.name, extension), declarations);
  }
  if (ffi) files.append_range(ffi->write(compilation.context));
  return files;
}

std::vector<OutputFile> write_page(const driver::Compilation& compilation, const Bindings& bindings,
                                   std::string_view title) {
  if (!std::ranges::all_of(project::game_hooks, [&](std::string_view hook) {
        return bindings.linkage.exports.contains(std::string(hook));
      })) {
    compilation.context.diagnostics
        .report(xo::Code::NotAGame, {}, concat('`', compilation.options.entry_path, "` is not a game"))
        .hint = "define `init() -> State`, `update(State, Float) -> State` and `draw(State) -> Nil`";
  }
  constexpr std::string_view directory = "page/";
  constexpr std::string_view marker = "{{title}}";
  const std::string escaped = escape_html(title);
  std::vector<OutputFile> files;
  for (const std::string_view path : std::views::transform(host_files(), &project::RuntimeFile::path)) {
    if (!path.starts_with(directory)) continue;
    const std::string text = host_file(path);
    OutputFile& file = files.emplace_back(std::string(path.substr(directory.size())), std::string(text));
    if (file.name != "index.html") {
      file.bytes = page_script(compilation, text);
      continue;
    }
    for (size_t at = 0; (at = file.bytes.find(marker, at)) != std::string::npos; at += escaped.size())
      file.bytes.replace(at, marker.size(), escaped);
  }
  return files;
}

}  // namespace xo::wasm
