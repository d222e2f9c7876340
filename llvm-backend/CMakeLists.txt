find_package(LLVM 22.1 REQUIRED CONFIG)
llvm_map_components_to_libnames(llvm_libraries x86codegen x86asmparser aarch64codegen aarch64asmparser object orcjit passes)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xo_llvm STATIC ${sources})
target_include_directories(xo_llvm PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(xo_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(xo_llvm PUBLIC xo_driver xo_c_abi PRIVATE xo_compiler_runtime ${llvm_libraries})

file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
add_executable(xo ${command_sources})
target_link_libraries(xo PRIVATE xo_cli xo_llvm)
target_link_options(xo PRIVATE LINKER:--gc-sections)
add_dependencies(xo xo_runtime xo_other_runtimes)
