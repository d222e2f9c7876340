find_package(OpenSSL REQUIRED) # wabt's package refers to it
find_package(wabt REQUIRED)
find_library(BINARYEN_LIBRARY binaryen REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xo_wasm STATIC ${sources})
target_include_directories(xo_wasm PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(xo_wasm PUBLIC xo_driver PRIVATE wabt::wabt "${BINARYEN_LIBRARY}")
