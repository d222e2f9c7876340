find_package(Catch2 3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(xo-unit-tests EXCLUDE_FROM_ALL ${sources})
target_link_libraries(xo-unit-tests PRIVATE xo_cli xo_query xo_wasm xo_wit Catch2::Catch2WithMain)
# Optimising the tests' own code would cost far more time than it saves.
target_compile_options(xo-unit-tests PRIVATE -O0)

add_executable(xo-measure EXCLUDE_FROM_ALL bench/runner/measure.cpp)

include(fuzz/targets/targets.cmake)
