find_package(OpenSSL REQUIRED) # wabt's package refers to it
find_package(wabt REQUIRED)
find_library(BINARYEN_LIBRARY binaryen REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp linear/*.cpp)
add_library(xo_wasm STATIC ${sources})
target_include_directories(xo_wasm PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(xo_wasm PUBLIC xo_driver PRIVATE wabt::wabt "${BINARYEN_LIBRARY}")

xo_embed(xo_wasm_host
  HEADER wasm-backend/command/node.hpp FUNCTION xo::wasm::host_files ENTRY xo::project::RuntimeFile
  FILES run.cjs "${PROJECT_SOURCE_DIR}/runtime/host/run.cjs")

file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
add_executable(xo-wasm ${command_sources})
target_link_libraries(xo-wasm PRIVATE xo_cli xo_wasm xo_wasm_host)
