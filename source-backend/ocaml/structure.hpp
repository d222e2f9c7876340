// What the parts of one OCaml file share: the names of its items, and how each type is written.
//
// Lists, tuples and Bools are OCaml's own. A type with one variant is a record, and any other a variant type. A number
// of up to 32 bits is an `int`, and a Word an `int64`.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "source-backend/closed/program.hpp"
#include "source-backend/writer.hpp"

namespace xo::source::ocaml {

extern const std::string_view keywords;

class Structure {
 public:
  explicit Structure(ClosedProgram& program);

  // It can be an operand.
  std::string type(TypeId type) const;
  // As an expression or as a pattern. The fields are operands.
  Phrase construct(TypeId type, uint32_t variant, std::span<const std::string> fields) const;
  // The label of a field, if the type is a record.
  const std::string* record_label(TypeId type, size_t field) const;
  // The name of a definition that comes before all functions.
  const std::string& literal(std::string_view bytes, bool is_text);
  std::string call(FunctionId function, const std::vector<std::string>& operands) const;

  void write_types(Writer& out) const;

  ClosedProgram& program;
  Names values;
  std::map<FunctionId, std::string> functions;
  std::map<core::GlobalId, std::string> globals;
  Writer literals{Syntax::OCaml};

 private:
  struct Named {
    std::string name;
    std::vector<std::string> constructors;
    std::vector<std::string> labels;
  };

  void name_types();

  std::map<TypeId, Named> named_;
  std::map<std::pair<bool, std::string>, std::string> literals_;
};

Phrase number_literal(int64_t value, TypeId type, bool is_growing);

// Functions that may call each other, or one constant.
void write_group(Structure& structure, std::span<const FunctionId> group, Writer& out);

// What follows the module `Program` in a library.
void write_interface(const Structure& structure, Writer& out);

}  // namespace xo::source::ocaml
