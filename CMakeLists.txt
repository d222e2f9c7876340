cmake_minimum_required(VERSION 3.28)
project(xo VERSION 0.1.0 LANGUAGES C CXX)

option(XO_NATIVE "Build `xo`, which needs LLVM" ON)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
# Designated initialisers leave out the fields whose default is right.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
# A shared library that a program does not call would still slow its start.
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

include(cmake/embed.cmake)

if(EMSCRIPTEN)
  include(cmake/emscripten.cmake)
else()
  include(cmake/native.cmake)
endif()

# One library for each stage. A stage links only those before it.
function(xo_stage name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  add_library(xo_${name} STATIC ${sources})
  target_include_directories(xo_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(xo_${name} PUBLIC ${ARGN})
endfunction()

add_subdirectory(runtime)

xo_stage(base nlohmann_json::nlohmann_json utf8proc::utf8proc)
xo_stage(syntax xo_base FastFloat::fast_float)
xo_stage(project xo_syntax xo_runtime_files)
xo_stage(check xo_project)
xo_stage(query xo_check)
xo_stage(core xo_check)
xo_stage(mir xo_core)
xo_stage(bytecode xo_core)
xo_stage(driver xo_mir xo_bytecode)
xo_stage(repl xo_driver)
xo_stage(cli xo_driver CLI11::CLI11 mimalloc)
target_compile_definitions(xo_cli PRIVATE XO_VERSION="${PROJECT_VERSION}")
# toml++ is only headers, so every toolchain can use the same copy.
find_path(TOML_HEADERS toml++/toml.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)
target_include_directories(xo_project SYSTEM PRIVATE "${TOML_HEADERS}")

add_subdirectory(wasm-backend)
add_subdirectory(web)
if(EMSCRIPTEN)
  include(cmake/batches.cmake)
  return()
endif()

if(XO_NATIVE)
  add_subdirectory(llvm-backend)
endif()
add_subdirectory(tests)
include(cmake/install.cmake)
include(cmake/batches.cmake)
include(cmake/tidy.cmake)
