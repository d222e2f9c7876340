// The stages that make and transform Core.
#pragma once

#include <string>

#include "base/context.hpp"
#include "base/overflow.hpp"
#include "core/interface.hpp"
#include "core/ir.hpp"

namespace xo::core {

struct LowerOptions {
  Overflow overflow = Overflow::Grow;
  bool check_leaks = false;
  bool debug = false;
  bool for_size = false;
  Target target = linear_wasm;
  bool stands_alone = false;
  bool recurses_on_heap = false;
};

// With Erlang: only what Erlang code calls, and the functions that xo's modules of OTP lack.
enum class Lacking : uint8_t { Anything, Erlang };

// Warns of each function without an implementation that the user's own code leads to.
void list_missing(Context& context, Program& program, Lacking listed);

// Keeps what the exports reach, with one copy of each function for each type that it is used at, and adds
// the code that converts values for the host.
Interface monomorphise(Context& context, Program& program);

// Lifts each lambda into a function of its own, and makes closures ordinary constructors.
void close(Program& program, FunctionId first = FunctionId(0));

// Takes a closed program that is whole.
void drop_unread_casts(Context& context, Program& program);

// Has each loop and each recursion of a closed program count down its process's turn.
void add_polls(Program& program, FunctionId first = FunctionId(0));

// Lets FFI files tell closures apart. It comes after constants are computed, which can use no variable.
void identify_closures(Context& context, Program& program);

enum class Listed : uint8_t { UserCode, Everything };
std::string print(const Context& context, Program& program, Listed listed);

// Checks the types and the scopes of a monomorphic program.
void verify(Program& program);

}  // namespace xo::core
