# A tree that works wherever it is put: bin/, the runtime archives in lib/, and in lib/xo/ the shared libraries that a
# Linux system may lack.
set(programs xo-wasm)
if(XO_NATIVE)
  list(APPEND programs xo)
  install(DIRECTORY "${CMAKE_BINARY_DIR}/lib/" DESTINATION lib FILES_MATCHING PATTERN libxo_runtime.a PATTERN sysroot EXCLUDE)
endif()

# Otherwise CMake pads the path with an empty entry, which stands for the current directory.
set_target_properties(${programs} PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/../lib/xo" INSTALL_RPATH_USE_LINK_PATH ON)
if(POLICY CMP0207)
  install(CODE "cmake_policy(SET CMP0207 NEW)")
endif()
install(TARGETS ${programs} RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
install(IMPORTED_RUNTIME_ARTIFACTS editline RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/xo)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/xo
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
  POST_EXCLUDE_REGEXES "^/(usr/)?lib")
install(DIRECTORY packages/xo DESTINATION share/xo/packages)
install(DIRECTORY docs DESTINATION share/doc/xo)
install(FILES README.md DESTINATION share/doc/xo)

# This replaces the whole path, of which the C compiler's own configuration wrote a part.
foreach(program IN LISTS programs)
  install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/${program}\" NEW_RPATH [[$ORIGIN/../lib/xo]])")
endforeach()
