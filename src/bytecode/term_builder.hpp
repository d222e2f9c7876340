// Makes the terms for Core's data and primitives. What has only constant operands becomes a constant.
#pragma once

#include <utility>

#include "bytecode/compiler.hpp"
#include "bytecode/terms.hpp"

namespace xo::bytecode {

class TermBuilder {
 public:
  explicit TermBuilder(Compiler& compiler) : compiler_(compiler) {}

  Body body;
  // What new terms get as theirs.
  uint32_t line = 0;

  TermId add(Term term);
  TermId nothing() { return add({Kind::Nothing}); }
  TermId constant(Word value, bool is_reference = false) { return add({Kind::Constant, is_reference, value}); }
  TermId variable(bool is_reference, bool is_mutable = false);
  // Appends to `steps` a binding of the value to a new variable.
  TermId bind(TermList& steps, TermId value, bool is_mutable = false);
  TermId sequence(TermList steps, TermId last);
  TermId operation(Opcode opcode, TermList inputs, Word operand = 0, bool is_reference = false);
  TermId stop(Ending ending, TermList inputs = {}) {
    return operation(Opcode::Stop, std::move(inputs), std::to_underlying(ending));
  }

  TermId construct(const core::Function& source, const core::Node& node, TermList fields);
  TermId field(TermId cell, Word index, bool is_reference);
  TermId primitive(const core::Function& source, const core::Node& node, TermList inputs);
  TermId number(Word value, core::TypeId type);
  // The tag of a variant's cells.
  Word tag(core::TypeId type, Word variant);
  TermId tag(TermId cell);

 protected:
  bool is_constant(TermId id) const { return body[id].kind <= Kind::Constant; }

  Compiler& compiler_;

 private:
  bool takes_or_gives_int(const core::Function& source, const core::Node& node) const;
  TermId guarded(Opcode opcode, core::Primitive primitive, TermList inputs);
  TermId int_primitive(const core::Node& node, TermList inputs);
  TermId memory_primitive(core::Primitive primitive, TermList inputs);
  ShapeId row_shape(core::TypeId slots);
};

}  // namespace xo::bytecode
