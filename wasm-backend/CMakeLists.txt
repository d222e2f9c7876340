file(GLOB sources CONFIGURE_DEPENDS *.cpp bindings/*.cpp gc/*.cpp linear/*.cpp)
add_library(xo_wasm STATIC ${sources})
target_include_directories(xo_wasm PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(xo_wasm PUBLIC xo_driver PRIVATE wabt::wabt "${BINARYEN_LIBRARY}")

set(host "${PROJECT_SOURCE_DIR}/runtime/host")
file(GLOB host_names CONFIGURE_DEPENDS RELATIVE "${host}" "${host}/*.cjs" "${host}/*/*.js" "${host}/page/*")
list(REMOVE_DUPLICATES host_names)
set(host_files "")
foreach(name IN LISTS host_names)
  list(APPEND host_files "${name}" "${host}/${name}")
endforeach()
xo_embed(xo_wasm_host
  HEADER wasm-backend/bindings/host_files.hpp FUNCTION xo::wasm::host_files ENTRY xo::project::RuntimeFile
  FILES ${host_files})
target_link_libraries(xo_wasm PRIVATE xo_wasm_host)

file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
add_executable(xo-wasm ${command_sources})
target_link_libraries(xo-wasm PRIVATE xo_cli xo_wasm)
