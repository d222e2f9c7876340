// A routine as a tree of the machine's own operations: Core without types, after the runtime's small functions have
// been expanded.
#pragma once

#include <cstdint>
#include <vector>

#include "base/small_vector.hpp"
#include "bytecode/image.hpp"
#include "bytecode/instructions.hpp"

namespace xo::bytecode {

using TermId = Id<struct TermTag>;
using TermList = SmallVector<TermId>;

// Where nothing is said, a kind is as in Core, with its variable or label in `value`.
enum class Kind : uint8_t {
  // Nil. Nothing reads it, so any word will do.
  Nothing,
  // `value` itself or, for a reference that is large, the number of a static cell.
  Constant,
  Variable,
  Let,
  Assign,

  // `opcode` on the children, with the operand `value`. One that checks for overflow has its site as a third child.
  Operation,
  // `opcode` on one or two children, or if one is large a call of the routine `value`. A third child is a site.
  Guarded,
  // `value` is the tag.
  Make,
  // `value` is the routine.
  Call,
  Apply,

  Sequence,
  // On the word itself.
  Switch,
  Case,
  // `value` is its label. Its handlers are in an order in which only loops jump backwards.
  Join,
  Handler,
  Jump,
  // Makes its child the value of the enclosing Join whose label is `value`.
  Leave,
};

struct Term {
  Kind kind;
  bool is_reference = false;
  Word value = 0;
  TermList children;
  Opcode opcode{};
  // For Make: whether its last child to need computing has the cell's own type, as the tail of a list does.
  bool is_recursive = false;
  // In the routine's file.
  uint32_t line = 0;

  bool is_static() const { return kind == Kind::Constant && is_reference && is_large(value); }
  bool is(Opcode operation) const { return kind == Kind::Operation && opcode == operation; }
};

struct Body {
  // The captures come last, and arrive in the closure.
  TermList parameters;
  uint32_t capture_count = 0;
  TermId root;
  Table<TermId, Term> terms;
  // For each variable.
  std::vector<bool> is_mutable;
  uint32_t label_count = 0;

  const Term& operator[](TermId id) const { return terms[id]; }

  // Whether it is a constant, a variable or a field of one, and so as cheap to evaluate again as to keep.
  bool is_atom(TermId id) const {
    const Term& term = terms[id];
    return term.kind <= Kind::Variable || (term.is(Opcode::Field) && terms[term.children[0]].kind == Kind::Variable);
  }

  // Whether it is an atom whose value does not depend on when it is evaluated.
  bool is_stable(TermId id) const {
    const Term& term = terms[id];
    if (!is_atom(id)) return false;
    if (term.kind == Kind::Operation) return is_stable(term.children[0]);
    return term.kind != Kind::Variable || !is_mutable[term.value];
  }
};

// Moves the value of a variable to its only use, if that comes straight after it.
void forward_values(Body& body);

}  // namespace xo::bytecode
