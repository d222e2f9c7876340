# Embeds what `new` and `doc` write, as `cli::bundled_files()`.
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" templates/*)
set(files "")
foreach(name IN LISTS names)
  list(APPEND files "${name}" "${PROJECT_SOURCE_DIR}/${name}")
endforeach()
foreach(name site/search.js site/site.css)
  list(APPEND files "${name}" "${PROJECT_SOURCE_DIR}/src/doc/${name}")
endforeach()
xo_embed(xo_tool_files
  HEADER cli/tools/bundled_files.hpp FUNCTION xo::cli::bundled_files ENTRY xo::project::RuntimeFile
  FOLDER tools/ FILES ${files})
