# Embeds the runtime's modules in the compiler, as `project::runtime_files()`.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.gleam *.xo *.erl *.hrl *.wit)
set(files "")
foreach(module IN LISTS modules)
  list(APPEND files "${module}" "${CMAKE_CURRENT_SOURCE_DIR}/${module}")
endforeach()

# Three modules are generated, from the data of utf8proc and ICU.
xo_generator(xo-unicode-tables unicode/generate.cpp)
if(NOT EMSCRIPTEN)
  find_package(ICU 76 REQUIRED COMPONENTS uc)
  target_sources(xo-unicode-tables PRIVATE unicode/normal_tables.cpp unicode/regexp_tables.cpp unicode/table.cpp)
  target_link_libraries(xo-unicode-tables PRIVATE ICU::uc)
endif()
set(tables "${PROJECT_BINARY_DIR}/generated/unicode_tables.xo")
set(regexp_tables "${PROJECT_BINARY_DIR}/generated/regexp_tables.xo")
set(normal_tables "${PROJECT_BINARY_DIR}/generated/normal_tables.xo")
add_custom_command(OUTPUT "${tables}" "${regexp_tables}" "${normal_tables}"
  COMMAND xo-unicode-tables "${tables}" "${regexp_tables}" "${normal_tables}" DEPENDS xo-unicode-tables VERBATIM)
list(APPEND files xo/internal/text/unicode_tables.xo "${tables}" xo/internal/regexp/tables.xo "${regexp_tables}"
  xo/internal/term/normal_tables.xo "${normal_tables}")

xo_embed(xo_runtime_files
  HEADER project/runtime_files.hpp FUNCTION xo::project::runtime_files ENTRY xo::project::RuntimeFile FILES ${files})
