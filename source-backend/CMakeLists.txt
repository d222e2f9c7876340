file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(xo_source STATIC ${sources})
target_include_directories(xo_source PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(xo_source PUBLIC xo_driver PRIVATE xo_c_abi xo_ffi xo_query)

# What is copied into the output: each language's own runtime, and the C that needs no library.
set(runtime "${PROJECT_SOURCE_DIR}/runtime")
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${runtime}" "${runtime}/emit/*" "${runtime}/native/*.[ch]")
list(FILTER names EXCLUDE REGEX "^native/(compiler/|shim[.]c|schedulers[.]c|services/(alerts|tls|http|zlib|sqlite|ciphers))")
set(files emit/js/prelude.js "${runtime}/host/ffi/prelude.js" emit/js/values.js "${runtime}/host/ffi/values.js")
foreach(name IN LISTS names)
  list(APPEND files "${name}" "${runtime}/${name}")
endforeach()
xo_embed(xo_source_files
  HEADER source-backend/runtime_files.hpp FUNCTION xo::source::runtime_files ENTRY xo::project::RuntimeFile
  FOLDER source/ FILES ${files})
target_link_libraries(xo_source PRIVATE xo_source_files)
