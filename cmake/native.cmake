# The dependencies of a build for this machine.
find_package(CLI11 2.6 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(mimalloc 3 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(utf8proc REQUIRED)
find_package(OpenSSL REQUIRED) # wabt's package refers to it
find_package(wabt REQUIRED)
find_library(BINARYEN_LIBRARY binaryen REQUIRED)

find_path(CMARK_HEADERS cmark-gfm.h REQUIRED)
find_library(CMARK_LIBRARY libcmark-gfm.a REQUIRED)
find_library(CMARK_EXTENSIONS libcmark-gfm-extensions.a REQUIRED)
add_library(markdown INTERFACE IMPORTED)
target_include_directories(markdown INTERFACE "${CMARK_HEADERS}")
target_link_libraries(markdown INTERFACE "${CMARK_EXTENSIONS}" "${CMARK_LIBRARY}")

# The REPL opens libedit by its file's name, so nothing links it.
find_path(EDITLINE_HEADERS histedit.h REQUIRED)
find_library(EDITLINE_LIBRARY edit REQUIRED)
file(REAL_PATH "${EDITLINE_LIBRARY}" editline_path)
cmake_path(GET editline_path FILENAME editline_name)
add_library(editline SHARED IMPORTED)
set_target_properties(editline PROPERTIES IMPORTED_LOCATION "${editline_path}")
add_library(editline_on_demand INTERFACE IMPORTED)
target_include_directories(editline_on_demand INTERFACE "${EDITLINE_HEADERS}")
target_compile_definitions(editline_on_demand INTERFACE XO_EDITLINE="${editline_name}")
target_link_libraries(editline_on_demand INTERFACE ${CMAKE_DL_LIBS})

# A program that the build runs to turn utf8proc's data into source.
function(xo_generator name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${name} PRIVATE utf8proc::utf8proc)
endfunction()
