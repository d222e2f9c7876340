# What native programs are linked with. `xo` looks for it in ../lib. Both compilers hold a copy for the
# virtual machine, and the JIT uses that too.
file(GLOB shim CONFIGURE_DEPENDS *.c)
file(GLOB shim_headers CONFIGURE_DEPENDS *.h)
set(shim_options -O2 -fPIC -fno-omit-frame-pointer -ffunction-sections -fdata-sections)
add_library(xo_runtime STATIC ${shim})
target_compile_options(xo_runtime PRIVATE ${shim_options})
set_target_properties(xo_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")

# Another target's runtime goes in ../lib/TRIPLE, beside a link to the sysroot that `xo` then uses by default.
add_custom_target(xo_other_runtimes)
foreach(machine IN ITEMS aarch64 x86_64)
  string(TOUPPER "XO_${machine}_SYSROOT" setting)
  set(${setting} "" CACHE PATH "A C library for ${machine}, if xo is to build programs for it on another machine")
  if(NOT XO_NATIVE OR NOT ${setting} OR machine STREQUAL CMAKE_SYSTEM_PROCESSOR)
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
  add_dependencies(xo_other_runtimes xo_runtime_${machine})
endforeach()
