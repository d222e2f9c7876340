# Copies the constants of the runtime's heap/layout.xo into the header mir/heap_layout.hpp.
set(layout_source "${PROJECT_SOURCE_DIR}/runtime/xo/internal/heap/layout.xo")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${layout_source}")
file(STRINGS "${layout_source}" layout REGEX "^pub const ")
list(TRANSFORM layout REPLACE "^pub const ([a-z_]+): Word = ([0-9]+)$" "inline constexpr uint32_t \\1 = \\2")
list(JOIN layout ";\n" layout)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/include/mir/heap_layout.hpp"
  CONTENT "#pragma once\n#include <cstdint>\nnamespace xo::mir::layout {\n${layout};\n}  // namespace xo::mir::layout\n")
target_include_directories(xo_mir PUBLIC "${PROJECT_BINARY_DIR}/generated/include")
