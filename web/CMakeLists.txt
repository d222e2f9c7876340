# Under Emscripten, the target `xo-wasm` is the same program as the native one, with the editor's queries and the
# REPL beside its `main`. The files of emscripten/ supply what it would get from native libraries and the system.
xo_generator(xo-character-table generate_characters.cpp)
file(GLOB sources CONFIGURE_DEPENDS emscripten/*.cpp)
set(characters "${PROJECT_BINARY_DIR}/generated/characters.inc")
add_custom_command(OUTPUT "${characters}" COMMAND xo-character-table > "${characters}" DEPENDS xo-character-table VERBATIM)
add_custom_target(xo-characters DEPENDS "${characters}")
add_library(xo_web OBJECT EXCLUDE_FROM_ALL ${sources})
add_dependencies(xo_web xo-characters)
target_include_directories(xo_web PRIVATE "${PROJECT_BINARY_DIR}/generated")
set(fixed_notation _ZNSt3__220__d2fixed_buffered_nEPcS0_dj)
target_compile_definitions(xo_web PRIVATE XO_FIXED_NOTATION="${fixed_notation}")
target_link_libraries(xo_web PUBLIC xo_cli xo_query xo_repl xo_wasm)
# A native build has these sources only so that they can be linted.
if(NOT EMSCRIPTEN)
  return()
endif()

set_source_files_properties("${PROJECT_SOURCE_DIR}/wasm-backend/wabt.cpp" TARGET_DIRECTORY xo_wasm
  PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties("${PROJECT_SOURCE_DIR}/src/cli/vm/line_editor.cpp" "${PROJECT_SOURCE_DIR}/src/cli/child.cpp"
  "${PROJECT_SOURCE_DIR}/src/cli/vm/system_host.cpp" TARGET_DIRECTORY xo_cli PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties("${PROJECT_SOURCE_DIR}/src/format/graphemes.cpp" TARGET_DIRECTORY xo_format
  PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties("${PROJECT_SOURCE_DIR}/src/doc/markdown.cpp" TARGET_DIRECTORY xo_doc
  PROPERTIES HEADER_FILE_ONLY ON)

include(tuning.cmake)

# Each function of these headers that the program calls becomes a call to src/machine.ts, with its types.
set(headers "${CMAKE_CURRENT_SOURCE_DIR}/emscripten/host.hpp" "${XO_HEADERS}/binaryen-c.h"
  "${XO_HEADERS}/wasm-delegations.def")
set(library "${PROJECT_BINARY_DIR}/generated/host.js")
# Emscripten remembers a library's symbols by its text, so that must change with the header.
file(SHA1 "${CMAKE_CURRENT_SOURCE_DIR}/emscripten/host.hpp" digest)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS emscripten/host.hpp)
file(CONFIGURE OUTPUT "${library}" @ONLY CONTENT [[
// @digest@
for (const header of "@headers@".split(";")) {
  const text = process.getBuiltinModule("fs").readFileSync(header, "utf8")
    .replace(/\/\/.*/g, "").replace(/^DELEGATE\((\w+)\)/gm, "BinaryenExpressionId Binaryen$1Id(void)");
  for (const [, result, name, list] of text.matchAll(/([\w*]+)\s+((?:xo_host_|Binaryen)\w+)\(([^)]*)\);/g)) {
    const parameters = list.split(",").map((each) => each.replace(/\s*\w+$/, "").trim());
    addToLibrary({ [name]: `(...values) => Module.callHost(${JSON.stringify({ name, parameters, result })}, values)` });
  }
}
]])
# Node's file system is handed in, so that the script imports nothing that a bundler would trip over.
set(prologue "${PROJECT_BINARY_DIR}/generated/prologue.js")
file(CONFIGURE OUTPUT "${prologue}" CONTENT "var { fs, path: nodePath } = Module.node ?? {};\n")

target_link_libraries(xo-wasm PRIVATE xo_web)
set_target_properties(xo-wasm PROPERTIES SUFFIX .mjs LINK_DEPENDS "${headers};${library};${prologue}")
# This Emscripten cannot link at a higher level, so the native Binaryen optimises the module afterwards.
target_link_options(xo-wasm PRIVATE -O1 --profiling-funcs -fwasm-exceptions
  -lnodefs.js "--js-library=${library}" "--pre-js=${prologue}"
  -sENVIRONMENT=web,worker -sINVOKE_RUN=0 -sINCOMING_MODULE_JS_API=instantiateWasm,preRun -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=8MB -sSTACK_SIZE=32MB -Wl,--stack-first,--wrap=${fixed_notation}
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_xo_query,_xo_repl
  -sEXPORTED_RUNTIME_METHODS=ENV,FS,HEAPU8,HEAPU32,UTF8ToString,stringToNewUTF8)

set(optimised "${PROJECT_BINARY_DIR}/xo-wasm.wasm" "${PROJECT_BINARY_DIR}/xo-wasm-rest.wasm")
get_property(deferred GLOBAL PROPERTY xo_deferred_files)
list(TRANSFORM deferred REPLACE "^[^=]*=(.*)" "\\1" OUTPUT_VARIABLE deferred_paths)
add_custom_command(OUTPUT ${optimised}
  COMMAND "${XO_HEADERS}/../bin/node" "${CMAKE_CURRENT_SOURCE_DIR}/split.ts"
    "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/xo-wasm.wasm" "${PROJECT_BINARY_DIR}" ${deferred}
  DEPENDS xo-wasm split.ts ${deferred_paths} COMMENT "Splitting and optimising xo-wasm.wasm" VERBATIM)
add_custom_target(xo-web ALL DEPENDS ${optimised})
