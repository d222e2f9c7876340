// Finds what would keep a program's FFI files from loading, as JavaScript's own linker would.
#pragma once

#include <functional>
#include <string_view>

#include "project/scripts.hpp"
#include "wasm-backend/bindings/bindings.hpp"

namespace xo::wasm {

// `written` gives the text of a script as it is in the output.
void report_ffi_faults(Context& context, const Bindings& bindings,
                       const std::function<std::string_view(project::ScriptId)>& written);

}  // namespace xo::wasm
