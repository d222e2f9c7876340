# The dependencies of a build for this machine.
find_package(CLI11 2.6 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(mimalloc 3 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(utf8proc REQUIRED)
find_package(OpenSSL REQUIRED) # wabt's package refers to it
find_package(wabt REQUIRED)
find_library(BINARYEN_LIBRARY binaryen REQUIRED)

# A program that the build runs to turn utf8proc's data into source.
function(xo_generator name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${name} PRIVATE utf8proc::utf8proc)
endfunction()
