file(GLOB sources CONFIGURE_DEPENDS *.cpp bindings/*.cpp component/*.cpp gc/*.cpp)
add_library(xo_wasm STATIC ${sources})
target_include_directories(xo_wasm PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(xo_wasm PUBLIC xo_driver xo_ffi PRIVATE wabt::wabt "${BINARYEN_LIBRARY}")

set(host "${PROJECT_SOURCE_DIR}/runtime/host")
file(GLOB host_names CONFIGURE_DEPENDS RELATIVE "${host}" "${host}/*.cjs" "${host}/ffi/*.js" "${host}/page/*"
  "${host}/services/*.cjs")
set(host_files "")
foreach(name IN LISTS host_names)
  list(APPEND host_files "${name}" "${host}/${name}")
endforeach()
xo_embed(xo_wasm_host
  HEADER wasm-backend/bindings/host_files.hpp FUNCTION xo::wasm::host_files ENTRY xo::project::RuntimeFile
  FOLDER host/ FILES ${host_files})
target_link_libraries(xo_wasm PRIVATE xo_wasm_host)

find_program(NODE_PROGRAM node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB piece_files CONFIGURE_DEPENDS "${host}/bindings/*.js")
set(pieces "${PROJECT_BINARY_DIR}/generated/pieces.cpp")
if(XO_DEFERRED_FILES)
  set(rare_pieces "${PROJECT_BINARY_DIR}/generated/pieces.txt")
  set_property(GLOBAL APPEND PROPERTY xo_deferred_files "host/pieces=${rare_pieces}")
endif()
add_custom_command(OUTPUT "${pieces}" ${rare_pieces} COMMAND "${NODE_PROGRAM}" "${host}/pieces.ts" "${pieces}" ${rare_pieces}
  DEPENDS "${host}/pieces.ts" ${piece_files} VERBATIM)
add_library(xo_wasm_pieces STATIC "${pieces}")
target_include_directories(xo_wasm_pieces PRIVATE "${PROJECT_SOURCE_DIR}")
set_target_properties(xo_wasm_pieces PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(xo_wasm PRIVATE xo_wasm_pieces)

file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
add_executable(xo-wasm ${command_sources})
target_link_libraries(xo-wasm PRIVATE xo_cli xo_wasm xo_source)
