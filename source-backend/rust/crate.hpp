// What the parts of one Rust file share: the names of its items, and how each type is written.
//
// A variant's fields are a struct, which is behind a `Shared` if the other back ends would make it a cell. A function
// on a cycle of tail calls counts them, and gives a `Step`: at a limit that is the call, for the first caller to make.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "source-backend/closed/program.hpp"
#include "source-backend/writer.hpp"

namespace xo::source::rust {

extern const std::string_view keywords;

class Crate {
 public:
  explicit Crate(ClosedProgram& program);

  std::string type(TypeId type) const;
  bool is_copy(TypeId type) const;
  // Whether its fields are reached through a pointer, or only after a look at its variant.
  bool is_indirect(TypeId type) const;
  // It binds nothing.
  std::string pattern(TypeId type, uint32_t variant) const;
  std::string construct(TypeId type, uint32_t variant, std::span<const std::string> fields) const;
  // What follows a value to give one of its fields, such as `.circle().radius`.
  std::string access(TypeId type, uint32_t variant, size_t field) const;
  // One that is no tail call.
  std::string call(FunctionId function, std::vector<std::string> arguments) const;
  // Whether a constant is a `const`. Otherwise each thread computes it once.
  bool is_const(FunctionId constant) const { return consts_.contains(constant); }
  std::string read_constant(FunctionId constant) const;

  void write_types(Writer& out) const;

  ClosedProgram& program;
  Names values;
  std::map<FunctionId, std::string> functions;
  std::map<core::GlobalId, std::string> globals;
  // The types whose values are asked whether they are one cell.
  std::set<TypeId> compared;

 private:
  struct Variant {
    std::string name;
    std::string accessor;
    std::string payload;
    std::vector<std::string> labels;
  };
  struct Named {
    std::string name;
    std::vector<Variant> variants;
  };

  void name_type(TypeId type, Names& names);
  bool can_be_const(const Routine& routine, NodeId value) const;
  void write_type(TypeId type, const Named& named, Writer& out) const;
  void write_methods(TypeId type, const Named& named, Writer& out) const;

  std::map<TypeId, Named> named_;
  std::set<FunctionId> consts_;
};

std::string number_literal(int64_t value, TypeId type);

void write_function(Crate& crate, FunctionId id, Writer& out);

// A library's public items go to `outside`, and what they rest on to `inside`, the module `program`.
void write_interface(const Crate& crate, Writer& outside, Writer& inside);

}  // namespace xo::source::rust
