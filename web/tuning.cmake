# Makes the Emscripten build quick, and its product small. A new stage needs no entry here.

# A target whose precompiled header others use. The header's file holds the path of the build, so ccache must not keep
# it, and takes the `.sum` beside it as its identity. Objects are then shared between clones.
function(xo_precompile name)
  set(empty "${PROJECT_BINARY_DIR}/generated/empty.cpp")
  file(CONFIGURE OUTPUT "${empty}" CONTENT "")
  add_library(${name} OBJECT "${empty}")
  # In angle brackets, or CMake would write the clone's own path into a header that every source includes.
  target_precompile_headers(${name} PRIVATE <web/emscripten/standard.hpp>)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
  file(READ emscripten/standard.hpp text)
  file(CONFIGURE OUTPUT "CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum" CONTENT "${text}")
endfunction()
xo_precompile(xo_catching)
xo_precompile(xo_not_catching -fignore-exceptions)

get_property(stages DIRECTORY "${PROJECT_SOURCE_DIR}" PROPERTY BUILDSYSTEM_TARGETS)
foreach(target IN LISTS stages ITEMS xo_source xo_wasm xo-wasm xo_web)
  get_target_property(files ${target} SOURCES)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  set(handlers "")
  foreach(file IN LISTS files)
    file(STRINGS "${file}" found REGEX "catch \\((const |\\.\\.\\.)")
    string(APPEND handlers "${found}")
  endforeach()
  # Code to clean up after an exception adds a tenth, so only a library that catches one has it.
  if(handlers STREQUAL "")
    target_compile_options(${target} PRIVATE -fignore-exceptions)
    target_precompile_headers(${target} REUSE_FROM xo_not_catching)
  else()
    target_precompile_headers(${target} REUSE_FROM xo_catching)
  endif()
endforeach()
