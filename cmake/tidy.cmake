# The target `xo-tidy` runs clang-tidy on each of `units` that changed, or whose headers did, since it last passed.
list(FILTER units EXCLUDE REGEX "/generated/")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/tidy")

set(stamps "")
foreach(source IN LISTS units)
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
  string(REPLACE "/" "-" name "${name}")
  set(stamp "${PROJECT_BINARY_DIR}/tidy/${name}.passed")
  # clang-tidy drops the usual -MD, but passes -Wp on.
  add_custom_command(OUTPUT "${stamp}"
    COMMAND clang-tidy --quiet -p "${PROJECT_BINARY_DIR}" "--extra-arg=-Wp,-MD,${stamp}.d" "--config-file=${PROJECT_SOURCE_DIR}/.clang-tidy"
      "${source}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${source}" .clang-tidy
    DEPFILE "${stamp}.d"
    COMMENT "Linting ${name}"
    VERBATIM)
  list(APPEND stamps "${stamp}")
endforeach()
add_custom_target(xo-tidy DEPENDS ${stamps})
add_dependencies(xo-tidy xo-characters)
