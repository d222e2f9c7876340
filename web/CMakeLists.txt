# Under Emscripten, the target `xo-wasm` is the same program as the native one, with the editor's queries beside its
# `main`. The files of emscripten/ supply what it would get from native libraries and the system.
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
target_link_libraries(xo_web PUBLIC xo_cli xo_query xo_wasm)
# A native build has these sources only so that they can be linted.
if(NOT EMSCRIPTEN)
  return()
endif()

set_source_files_properties("${PROJECT_SOURCE_DIR}/wasm-backend/wabt.cpp" TARGET_DIRECTORY xo_wasm
  PROPERTIES HEADER_FILE_ONLY ON)

include(tuning.cmake)

# Each function of these headers that the program calls becomes a call to src/machine.ts, with its types.
set(headers "${CMAKE_CURRENT_SOURCE_DIR}/emscripten/host.hpp" "${XO_HEADERS}/binaryen-c.h")
set(library "${PROJECT_BINARY_DIR}/generated/host.js")
file(CONFIGURE OUTPUT "${library}" @ONLY CONTENT [[
for (const header of "@headers@".split(";")) {
  const text = process.getBuiltinModule("fs").readFileSync(header, "utf8").replace(/\/\/.*/g, "");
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
target_link_options(xo-wasm PRIVATE -O1 -fwasm-exceptions -lnodefs.js "--js-library=${library}" "--pre-js=${prologue}"
  -sENVIRONMENT=web,worker -sINVOKE_RUN=0 -sINCOMING_MODULE_JS_API=instantiateWasm,preRun -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=8MB -sSTACK_SIZE=32MB -Wl,--stack-first,--wrap=${fixed_notation}
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_xo_query
  -sEXPORTED_RUNTIME_METHODS=ENV,FS,HEAPU8,HEAPU32,UTF8ToString,stringToNewUTF8)

find_program(XO_WASM_OPT wasm-opt PATHS "${XO_HEADERS}/../bin" REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int sign-ext reference-types)
list(TRANSFORM features PREPEND --enable-)
set(optimised "${PROJECT_BINARY_DIR}/xo-wasm.wasm")
add_custom_command(OUTPUT "${optimised}"
  COMMAND "${XO_WASM_OPT}" -O1 ${features} "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/xo-wasm.wasm" -o "${optimised}"
  DEPENDS xo-wasm VERBATIM)
add_custom_target(xo-web ALL DEPENDS "${optimised}")
