# Compiles each target's C++ files in batches, because reading the headers is three quarters of the cost of a file.
# So the names that are private to a file must differ within a target. Lists what the compiler is given in `units`.
set(batch_size 7)
set(units "")

get_directory_property(directories SUBDIRECTORIES)
foreach(directory IN LISTS PROJECT_SOURCE_DIR directories)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    get_target_property(output ${target} BINARY_DIR)
    list(FILTER sources INCLUDE REGEX "\\.c(pp)?$")
    list(TRANSFORM sources PREPEND "${directory}/" REGEX "^[^/]")
    list(LENGTH sources count)
    if(count LESS 2 OR sources MATCHES "\\.c(;|$)")
      list(APPEND units ${sources})
      continue()
    endif()
    # Relative paths let clones share a compiler cache.
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${batch_size} UNITY_BUILD_RELOCATABLE ON)
    math(EXPR last "(${count} - 1) / ${batch_size}")
    foreach(batch RANGE ${last})
      list(APPEND units "${output}/CMakeFiles/${target}.dir/Unity/unity_${batch}_cxx.cxx")
    endforeach()
  endforeach()
endforeach()
