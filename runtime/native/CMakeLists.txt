# What native programs are linked with. `xo` looks for it in ../lib. Both compilers hold a copy for the
# virtual machine, and the JIT uses that too.
file(GLOB shim CONFIGURE_DEPENDS *.c services/*.c)
file(GLOB shim_headers CONFIGURE_DEPENDS *.h services/*.h)
set(shim_options -O2 -fPIC -fno-omit-frame-pointer -ffunction-sections -fdata-sections)
add_library(xo_runtime STATIC ${shim})
set_target_properties(xo_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")

# A compiler links none of the libraries of services/libraries.def. See compiler/loader.c.
set(own_sources ${shim})
list(FILTER own_sources EXCLUDE REGEX "services/(tls|http|zlib|sqlite|ciphers)[^/]*$")
add_library(xo_compiler_runtime STATIC ${own_sources} compiler/loader.c)
target_link_libraries(xo_compiler_runtime PUBLIC ${CMAKE_DL_LIBS})
add_custom_target(xo_services)
function(xo_service name header)
  find_path(XO_${name}_HEADERS ${header} REQUIRED HINTS "${XO_LIBRARIES}/include")
  file(GLOB sources CONFIGURE_DEPENDS services/${name}*.c)
  add_library(xo_${name} MODULE ${sources} services/request.c errors.c)
  foreach(library IN LISTS ARGN)
    find_library(XO_${library}_LIBRARY ${library} REQUIRED HINTS "${XO_LIBRARIES}/lib")
    target_link_libraries(xo_${name} PRIVATE "${XO_${library}_LIBRARY}")
  endforeach()
  set_target_properties(xo_${name} PROPERTIES PREFIX "" EXPORT_COMPILE_COMMANDS OFF
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib/xo")
  install(TARGETS xo_${name} DESTINATION lib/xo)
  # Once installed it is to find the system's library, as a program does.
  install(CODE "file(RPATH_REMOVE FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/xo/xo_${name}.so\")")
  add_dependencies(xo_services xo_${name})
  list(APPEND shim_options -idirafter "${XO_${name}_HEADERS}")
  set(shim_options ${shim_options} PARENT_SCOPE)
endfunction()
set(XO_LIBRARIES "" CACHE PATH "Where OpenSSL, libcurl, zlib and SQLite are, if they are not the system's")
xo_service(tls openssl/ssl.h ssl crypto)
xo_service(http curl/curl.h curl)
xo_service(zlib zlib.h z)
xo_service(sqlite sqlite3.h sqlite3)
xo_service(ciphers openssl/evp.h crypto)
add_dependencies(xo_compiler_runtime xo_services)
list(JOIN shim_options " " joined_options)
foreach(target IN ITEMS xo_runtime xo_compiler_runtime xo_tls xo_http xo_zlib xo_sqlite xo_ciphers)
  target_compile_options(${target} PRIVATE "SHELL:${joined_options}")
endforeach()
set_target_properties(xo_compiler_runtime PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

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
