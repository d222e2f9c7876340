# Embeds the runtime's modules in the compiler, as `project::runtime_files()`.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.gleam *.xo)
set(files "")
foreach(module IN LISTS modules)
  list(APPEND files "${module}" "${CMAKE_CURRENT_SOURCE_DIR}/${module}")
endforeach()

# One module is generated, from utf8proc's data.
xo_generator(xo-unicode-tables unicode/generate.cpp)
set(tables "${PROJECT_BINARY_DIR}/generated/unicode_tables.xo")
add_custom_command(OUTPUT "${tables}" COMMAND xo-unicode-tables "${tables}" DEPENDS xo-unicode-tables VERBATIM)
list(APPEND files xo/internal/unicode_tables.xo "${tables}")

xo_embed(xo_runtime_files
  HEADER project/runtime_files.hpp FUNCTION xo::project::runtime_files ENTRY xo::project::RuntimeFile FILES ${files})
