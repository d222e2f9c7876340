# The dependencies of a build with Emscripten. It takes only headers from the native ones: web/ stands in for the
# libraries.
set(XO_NATIVE_BUILD "" CACHE PATH "A native build directory, in which the generators have been built")
find_path(XO_HEADERS binaryen-c.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)
foreach(library CLI11::CLI11 FastFloat::fast_float mimalloc nlohmann_json::nlohmann_json utf8proc::utf8proc wabt::wabt binaryen markdown)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE "${XO_HEADERS}")
endforeach()
set(BINARYEN_LIBRARY binaryen)

# Only libraries have assertions, and each would carry the path of its header.
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
# The names of lambdas, for `std::function::target_type`, would be a twentieth of the download.
add_compile_options(-fwasm-exceptions -fno-rtti)

# Few programs import these modules of the runtime, so their text is in the part that a page loads only when it must.
set(XO_DEFERRED_FILES "^(polyfills/|gleeunit|exercism/|gleam/(erlang|otp|uri)|xo/(failure|file|game|process|promise))"
  "^xo/(command|http|signal|socket|stream|terminal|tls|internal/(devices|streams))"
  # All of process/ but the stack.
  "^xo/internal/(process/([^s]|s[^t])|collection/word_map)"
  "^xo/internal/(answers|applications|component/|digest|erlang/|otp/|term|failure/(handlers|sites|term|thrown)|json|old|os|regexp|testing)"
  "^gleam/dynamic" "^xo/internal/(dynamic/(atom|cast|content|dynamic_index)|boundary/(crossing|foreign|handles|ints|message|sharing|snapshot)|system/input)"
  "^(gleam/(bytes|string)_tree|xo/(bits|bytes)[.])"
  "^xo/internal/(heap/(address_list|cycles|leaks|surplus)|system/native|text/(html|percent)|bits/bit_guards|boundary/transfer)"
  "^xo/internal/number/(calendar|error_function|hyperbolic|permuted_random|trigonometry|ziggurat)"
  # Of runtime/host/, what only Node, FFI files and a game's own page need.
  "^(ffi|page)/" "[.]cjs$" "^(templates|site|emit|native)/" "^messages[.]h$")
list(JOIN XO_DEFERRED_FILES "|" XO_DEFERRED_FILES)

function(xo_generator name source)
  add_executable(${name} IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${XO_NATIVE_BUILD}/bin/${name}")
endfunction()
