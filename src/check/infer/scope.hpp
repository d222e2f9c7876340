// Where inference is: the variables and the type variables in scope, and the functions around it.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "check/declare/annotations.hpp"
#include "check/infer/bindings.hpp"

namespace xo::check {

enum class FrameKind : uint8_t { Function, Capture, UseCallback, Constant, TopLevel };

// A function or a closure that is being inferred.
struct Frame {
  FrameKind kind = FrameKind::Function;
  // None until an annotation or a `return` gives it.
  TypeId result;
  bool has_return = false;
  bool is_in_loop = false;
  // Of the innermost loop.
  bool has_break = false;
};

class Scope {
 public:
  struct Mark {
    size_t bindings;
    size_t type_variables;
  };

  explicit Scope(ModuleState& state) : annotations(state, AnnotationSite::Body) {}

  void begin_group() { has_released_variables_ = false; }
  // Starts on a top-level function, constant or statement.
  void begin_item(Frame frame, std::span<const TypeId> type_variables) {
    annotations.restart(type_variables);
    frames_.assign(1, frame);
  }

  Mark open() const { return {bindings.size(), annotations.variables().size()}; }
  void close(Mark mark) {
    bindings.truncate(mark.bindings);
    if (annotations.release_after(mark.type_variables)) has_released_variables_ = true;
  }
  // Whether the scope of a type variable has ended in this group, so that a local may be generic.
  bool has_released_variables() const { return has_released_variables_; }

  void enter(Frame frame) { frames_.push_back(frame); }
  void leave() { frames_.pop_back(); }
  // The innermost.
  Frame& frame() { return frames_.back(); }
  // The kind of the outermost.
  FrameKind place() const { return frames_.front().kind; }
  uint32_t depth() const { return static_cast<uint32_t>(frames_.size()); }
  bool has_loop_in_any_frame() const { return std::ranges::any_of(frames_, &Frame::is_in_loop); }

  Bindings bindings;
  Annotations annotations;

 private:
  std::vector<Frame> frames_;
  bool has_released_variables_ = false;
};

}  // namespace xo::check
