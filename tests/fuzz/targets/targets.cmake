# The libFuzzer targets, `xo-fuzz-NAME`. Without XO_FUZZ they are here only to be linted.
set(here "${CMAKE_CURRENT_LIST_DIR}")

add_library(xo_fuzz_entry OBJECT EXCLUDE_FROM_ALL "${here}/entry.cpp")

function(xo_fuzz_target name)
  add_executable(xo-fuzz-${name} EXCLUDE_FROM_ALL "${here}/${name}.cpp")
  target_link_libraries(xo-fuzz-${name} PRIVATE xo_fuzz_entry ${ARGN})
  target_link_options(xo-fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

xo_fuzz_target(source xo_check)
xo_fuzz_target(project xo_check)
xo_fuzz_target(erlang xo_erlang xo_check)
xo_fuzz_target(wit xo_wit xo_check)
xo_fuzz_target(bytecode xo_base)
xo_fuzz_target(runtime xo_base)
if(NOT XO_FUZZ)
  return()
endif()

# The reader needs none of the stages that its library links.
target_sources(xo-fuzz-bytecode PRIVATE "${PROJECT_SOURCE_DIR}/src/bytecode/serialise.cpp")

# The ordinary build's xo writes the parsers as LLVM IR, and clang adds the counters that guide libFuzzer.
set(xo "${XO_NATIVE_BUILD}/bin/xo")
add_custom_command(OUTPUT parsers.o
  COMMAND "${xo}" ir --lib -O1 "${here}/parsers.xo" -I "${PROJECT_SOURCE_DIR}/tests/polyfills/packages" -o parsers.ll
  COMMAND "${CMAKE_C_COMPILER}" --no-default-config -Wno-override-module -O1 -fPIC -fsanitize=fuzzer-no-link
    -c parsers.ll
  DEPENDS "${xo}" "${here}/parsers.xo"
  VERBATIM)
file(GLOB shim CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime/native/*.c")
add_library(xo_fuzz_shim STATIC EXCLUDE_FROM_ALL ${shim})
target_link_libraries(xo-fuzz-runtime PRIVATE xo_fuzz_shim)
target_sources(xo-fuzz-runtime PRIVATE parsers.o)
