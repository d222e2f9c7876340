# The target `xo-tidy` runs clang-tidy on each source that changed, or whose headers did, since it last passed.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  src/*.cpp wasm-backend/*.cpp llvm-backend/*.cpp runtime/*.cpp runtime/*.c tests/*.cpp)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/tidy")

set(stamps "")
foreach(source IN LISTS sources)
  string(REPLACE "/" "-" name "${source}")
  set(stamp "${PROJECT_BINARY_DIR}/tidy/${name}.passed")
  # clang-tidy drops the usual -MD, but passes -Wp on.
  add_custom_command(OUTPUT "${stamp}"
    COMMAND clang-tidy --quiet -p "${PROJECT_BINARY_DIR}" "--extra-arg=-Wp,-MD,${stamp}.d" "${PROJECT_SOURCE_DIR}/${source}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${source}" .clang-tidy
    DEPFILE "${stamp}.d"
    COMMENT "Linting ${source}"
    VERBATIM)
  list(APPEND stamps "${stamp}")
endforeach()
add_custom_target(xo-tidy DEPENDS ${stamps})
