// A call that is suspended is saved as a *frame*: a closure that holds its live values, and does the rest of its work.
//
//   fn f(a):                               fn f(a):
//     x = call g()                  =>       x = call g(); if status: call save(construct f/resume(a)); return 0
//     return x + a                           return x + a
//                                          fn f/resume(frame):
//                                            result = result + frame.0
//
// The runtime calls a process's frames one by one, the innermost first. Each leaves its results in globals for the
// next. So a frame that is not reached costs nothing, however deep the stack is.
#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "mir/ir.hpp"

namespace xo::mir {

class Frames {
 public:
  explicit Frames(Program& program);

  // A function of the same signature that runs this one as a frame, for as many rounds as it takes.
  FunctionId running_on_heap(FunctionId root);
  // Takes a function as `unwind_function` leaves it.
  void save_in(FunctionId id);
  void finish();

  // The rest is for the parts of the pass.

  TypeId type() const { return type_; }
  uint32_t next_variant() const { return static_cast<uint32_t>(program_.types.variants(type_).size()); }
  // Makes the next variant, in a block of the function.
  Value construct(Function& function, Block& block, ValueList fields) const;
  // A function that reads the next variant's fields, in an entry block with no end yet.
  Function start_entry(const Function& source, std::string_view suffix, const TypeList& fields, ValueList& read) const;
  void add_variant(TypeList fields, Function entry);
  void give_results(const Function& function, Block& block, const ValueList& results);
  ValueList take_results(Function& function, Block& block, const TypeList& slots);
  // Leaves the globals blank.
  ValueList take_from(Function& function, Block& block, const std::vector<GlobalId>& places);
  // While a function is being entered again: its frame's fields, and the number of its point. That is otherwise 0.
  std::vector<GlobalId> saved(const TypeList& fields) { return places_for(fields, saved_); }
  GlobalId next_point() { return made_once(next_point_, "next point", core::u32_type); }

 private:
  // By type, and by how many values of that type come before.
  using Places = std::map<std::pair<TypeId, uint32_t>, GlobalId>;

  GlobalId made_once(GlobalId& known, const char* name, TypeId slot);
  std::vector<GlobalId> places_for(const TypeList& slots, Places& known);

  Program& program_;
  TypeId type_;
  GlobalId next_point_;
  Places results_;
  Places saved_;
};

}  // namespace xo::mir
