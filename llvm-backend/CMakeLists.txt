find_package(LLVM 22.1 REQUIRED CONFIG)
llvm_map_components_to_libnames(llvm_libraries x86codegen x86asmparser aarch64codegen aarch64asmparser object orcjit passes)

# What native programs are linked with. `xo` looks for it in ../lib, and holds a copy for the JIT.
file(GLOB shim CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime/native/*.c")
file(GLOB shim_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime/native/*.h")
set(shim_options -O2 -fPIC -fno-omit-frame-pointer -ffunction-sections -fdata-sections)
add_library(xo_runtime STATIC ${shim})
target_compile_options(xo_runtime PRIVATE ${shim_options})
set_target_properties(xo_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xo_llvm STATIC ${sources})
target_include_directories(xo_llvm PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(xo_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(xo_llvm PUBLIC xo_driver PRIVATE xo_runtime ${llvm_libraries})

file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
add_executable(xo ${command_sources})
find_path(EDITLINE_HEADERS histedit.h REQUIRED)
find_library(EDITLINE_LIBRARY edit REQUIRED)
target_include_directories(xo SYSTEM PRIVATE "${EDITLINE_HEADERS}")
target_link_libraries(xo PRIVATE xo_cli xo_llvm xo_repl xo_runtime "${EDITLINE_LIBRARY}")
target_link_options(xo PRIVATE LINKER:--gc-sections)

# Another target's runtime goes in ../lib/TRIPLE, beside a link to the sysroot that `xo` then uses by default.
foreach(machine IN ITEMS aarch64 x86_64)
  string(TOUPPER "XO_${machine}_SYSROOT" setting)
  set(${setting} "" CACHE PATH "A C library for ${machine}, if xo is to build programs for it on another machine")
  if(NOT ${setting} OR machine STREQUAL CMAKE_SYSTEM_PROCESSOR)
    continue()
  endif()
  set(directory "${CMAKE_BINARY_DIR}/lib/${machine}-linux-gnu")
  file(MAKE_DIRECTORY "${directory}")
  file(CREATE_LINK "${${setting}}" "${directory}/sysroot" SYMBOLIC)
  list(TRANSFORM shim REPLACE ".*/(.*)\\.c" "\\1.o" OUTPUT_VARIABLE objects)
  add_custom_command(OUTPUT "${directory}/libxo_runtime.a"
    COMMAND "${CMAKE_C_COMPILER}" --no-default-config --target=${machine}-linux-gnu "--sysroot=${${setting}}" -std=gnu23
      ${shim_options} -c ${shim}
    COMMAND "${CMAKE_COMMAND}" -E rm -f libxo_runtime.a
    COMMAND "${CMAKE_AR}" rcs libxo_runtime.a ${objects}
    WORKING_DIRECTORY "${directory}"
    DEPENDS ${shim} ${shim_headers}
    VERBATIM)
  add_custom_target(xo_runtime_${machine} DEPENDS "${directory}/libxo_runtime.a")
  add_dependencies(xo xo_runtime_${machine})
endforeach()
