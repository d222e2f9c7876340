// An Erlang module, after the preprocessor. Patterns and guards are expressions too.
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/source.hpp"

namespace xo::erlang {

enum class Kind : uint8_t {
  // A part that was left out.
  Absent,
  // These have only their `text`, as their tokens have. An Integer or a Float may be `is_negative`.
  Variable,
  Atom,
  Integer,
  Float,
  String,
  // `[]`
  Empty,
  // Its elements, then its tail.
  List,
  Tuple,
  // Its Segments.
  Bits,
  // The value, the size, then each specifier as an Atom, but a unit as an Integer.
  Segment,
  // The map that it updates, then Operators `=>` and `:=`.
  Map,
  // `text` is the record's name. The record that it updates, then Fields.
  Record,
  // `text` is its name, or `_`. The value.
  Field,
  // `text` is the record's name. The record, then the field as an Atom. Without a record, it is the field's index.
  Access,
  // `text` says which, and is also `=`, `?=`, `!`, `catch`, or the arrow of a generator. One or two operands.
  Operator,
  // What is called, then the arguments.
  Call,
  // `module:function`, in a Call.
  Remote,
  // `fun module:function/arity`
  Named,
  // `text` is its own name, if it has one. Its Clauses.
  Fun,
  // A Group of patterns, a Group of guards that are each a Group of tests, and a Group of expressions.
  Clause,
  // Also `begin ... end`, and generators that are zipped.
  Group,
  // The subject, and a Group of Clauses.
  Case,
  // A Group of Clauses without patterns.
  If,
  // A Group of Clauses, the time to wait, and a Group for `after`.
  Receive,
  // Groups: the body, the Clauses of `of`, those of `catch` with three patterns each, and `after`.
  Try,
  // Groups: the body, and the Clauses of `else`.
  Maybe,
  // `text` is its first symbol. What it collects, then its generators and filters.
  Comprehension,
};

struct Expr {
  Kind kind = Kind::Absent;
  Location place;
  std::string text;
  std::vector<Expr> parts;
  bool is_negative = false;

  explicit operator bool() const { return kind != Kind::Absent; }
  const Expr& operator[](size_t index) const { return parts[index]; }
  bool is_operator(std::string_view name) const { return kind == Kind::Operator && text == name; }
  bool is_atom(std::string_view name) const { return kind == Kind::Atom && text == name; }

  // The lowest word of an Integer's magnitude, or a Float's bits.
  uint64_t word() const {
    uint64_t low = 0;
    std::memcpy(&low, text.data(), sizeof low);
    return low;
  }
  bool is_small_integer() const {
    return kind == Kind::Integer && text.size() == sizeof(uint64_t) && word() <= INT64_MAX;
  }
  int64_t small_integer() const { return static_cast<int64_t>(is_negative ? 0 - word() : word()); }
};

// A function's name and arity.
using Signature = std::pair<std::string, size_t>;

struct Module {
  std::string name;
  // Each is a Fun.
  std::map<Signature, Expr> functions;
  std::set<Signature> exports;
  bool exports_all = false;
  std::optional<Signature> on_load;
  // It names `load_nif`.
  bool loads_nifs = false;
  // It has `-xo_steady`: no process gives way in its own loops, whose time follows the size of their input.
  bool is_steady = false;
  // The module of each.
  std::map<Signature, std::string> imports;
  // Their Fields, whose values are the defaults.
  std::map<std::string, std::vector<Expr>> records;

  bool is_exported(const Signature& function) const {
    return functions.contains(function) && (exports_all || exports.contains(function));
  }
};

}  // namespace xo::erlang
