// Compiles the functions of closed Core that are asked for, with all that they reach.
//
//   Core  -- prepare -->  terms  -- translate -->  blocks  -- lay out -->  instructions  -- encode -->  bytes
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/context.hpp"
#include "bytecode/image_builder.hpp"
#include "core/ir.hpp"

namespace xo::bytecode {

enum class Purpose : uint8_t {
  Program,
  // The program may be for any back end. Each constant is computed once, and none can use the system or a variable.
  Constants,
};

enum class Representation : uint8_t {
  Number,
  // A cell for each variant. That of a variant without fields is static.
  Cell,
  // Of two variants, the one without fields is null.
  Nullable,
  // The number, or if that is large a cell of the runtime's Integer.
  GrowingInt,
};

class Compiler {
 public:
  Compiler(const Context& context, core::Program& program, Purpose purpose)
      : context(context), program(program), purpose(purpose) {}

  RoutineId compile(core::FunctionId function);
  // For a function whose body has changed. The next `compile` does the work.
  void recompile(core::FunctionId function);
  const Image& image() const { return builder.image; }
  core::FunctionId function_of(RoutineId routine) const { return sources_[routine].function; }

  // The rest is for the stages.

  // The routine is compiled later. That of a closure takes the function's first parameters from it.
  RoutineId request(core::FunctionId function, size_t capture_count = 0);
  Representation representation(core::TypeId type);
  bool is_reference(core::TypeId type) { return representation(type) != Representation::Number; }
  // The operand for a global; nothing if it may not be used.
  std::optional<Word> global(core::GlobalId id);
  // As in a Constant term; nothing if the constant has code to run.
  std::optional<Word> value_of(core::FunctionId constant);

  const Context& context;
  core::Program& program;
  const Purpose purpose;
  ImageBuilder builder;

 private:
  struct Source {
    core::FunctionId function;
    uint32_t capture_count = 0;
  };

  Table<RoutineId, Source> sources_;
  std::map<std::pair<core::FunctionId, size_t>, RoutineId> routines_;
  std::vector<RoutineId> pending_;
  std::unordered_map<core::TypeId, Representation> representations_;
  std::unordered_map<core::GlobalId, Word> globals_;
  std::unordered_map<core::FunctionId, std::optional<Word>> constants_;
};

// Whether a function only puts together literals, constructors and constants.
bool is_plain_data(const core::Function& function);

// A whole command.
Image compile(const Context& context, core::Program& program);

}  // namespace xo::bytecode
