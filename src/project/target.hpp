// What the stages before a back end need to know of it. They ask these questions, and never which back end it is.
#pragma once

#include <cstdint>

#include "syntax/target.hpp"

namespace xo {

// Where the target leaves the pipeline, and so what frees its values.
enum class Output : uint8_t {
  // Generic Core, for a language whose values carry their types.
  Generic,
  // Closed Core, for a language that frees its own values.
  Closed,
  // Closed Core, for a machine that collects garbage.
  Bytecode,
  // Unboxed MIR, for an engine that collects garbage.
  Cells,
  // MIR of loads and stores, which counts references in the runtime's own heap.
  Memory,
};

// What calls the program, and supplies its externals. JavaScript is wasm with generated bindings, or emitted source.
// A Source host is written in the language that the program is emitted in, so values cross with no ABI.
enum class Host : uint8_t { None, Wasm, JavaScript, Component, C, Source };

struct Target {
  Output output;
  Host host;
  // Which of the runtime's `@target`s applies: `wasm` reaches the system through WASI, and `c` through runtime/native.
  ast::Target system;
  uint32_t address_size;
  // Whether all static data lies below the heap. If not, a count of zero marks it.
  bool has_data_below_heap = false;
  // Whether the engine optimises and inlines the code that it is given.
  bool has_own_optimiser = false;
  // Whether a debugger can be told of variables.
  bool shows_variables = false;
  // Each source module will be a wasm module, so none may hold code of another's.
  bool is_split = false;
  // Whether a command may start threads, each with its own variables.
  bool has_threads = false;
  // Whether the code of a large program is cached in parts, so that the numbers in it should outlast an edit.
  bool caches_parts = false;
  // Whether deep recursion must go on in the heap.
  bool has_small_stack = false;
  // Whether one instruction can work on 16 bytes of memory.
  bool has_vectors = false;
  // Whether people read the output, so that it keeps doc comments and each constant.
  bool is_source = false;

  constexpr bool counts_references() const { return output == Output::Memory; }
  constexpr bool is_interpreted() const { return output == Output::Bytecode; }
  // Whether values are JavaScript's own, and so text is UTF-16.
  constexpr bool is_script() const { return output == Output::Generic; }
  // The plain ABI asks no more of an engine than it must, as that may be a translator such as wasm2c.
  constexpr bool allows_vectors(bool is_library) const { return has_vectors && (!is_library || host != Host::Wasm); }
  // Whether `javascript` externals apply.
  constexpr bool has_bindings() const { return host == Host::JavaScript; }
  // Whether values cross by the canonical ABI, and the system is WASI 0.2.
  constexpr bool is_component() const { return host == Host::Component; }
};

inline constexpr Target linear_wasm{.output = Output::Memory,
                                    .host = Host::Wasm,
                                    .system = ast::Target::Wasm,
                                    .address_size = 4,
                                    .has_data_below_heap = true,
                                    .has_own_optimiser = true,
                                    .has_vectors = true};
inline constexpr Target wasm_gc{.output = Output::Cells,
                                .host = Host::Wasm,
                                .system = ast::Target::Wasm,
                                .address_size = 4,
                                .has_own_optimiser = true};
inline constexpr Target native_code{.output = Output::Memory,
                                    .host = Host::C,
                                    .system = ast::Target::C,
                                    .address_size = 8,
                                    .shows_variables = true,
                                    .has_threads = true,
                                    .caches_parts = true,
                                    .has_vectors = true};
inline constexpr Target virtual_machine{
    .output = Output::Bytecode, .host = Host::None, .system = ast::Target::C, .address_size = 8};
inline constexpr Target c_source{
    .output = Output::Memory, .host = Host::C, .system = ast::Target::C, .address_size = 8, .is_source = true};
inline constexpr Target closed_source{
    .output = Output::Closed, .host = Host::Source, .system = ast::Target::C, .address_size = 8, .is_source = true};
inline constexpr Target script_source{.output = Output::Generic,
                                      .host = Host::JavaScript,
                                      .system = ast::Target::C,
                                      .address_size = 8,
                                      .is_source = true};

}  // namespace xo
