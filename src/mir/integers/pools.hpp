// The places in which values from all over a program come together: parameters, results, fields, elements and globals.
//
// Values with parts are in one pool if one can take the other's place, and then so are their parts. So two lists of
// Ints that never meet have different bounds, though they have the same form.
#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "mir/integers/bounds.hpp"
#include "mir/ir.hpp"

namespace xo::mir {

using PoolId = Id<struct PoolTag>;

// Of a pool of numbers.
struct Pool {
  Bounds bounds;
  uint32_t moves = 0;
  // The functions that have relied on the bounds as they are.
  SmallVector<FunctionId> readers;
};

// Where a function gives the first of a run of pools, it makes them when it is first asked.
class Pools {
 public:
  explicit Pools(Program& program);

  Pool& operator[](PoolId first, size_t offset = 0) { return pools_[find(first, offset)]; }
  // Pools that have been joined give the same.
  PoolId find(PoolId first, size_t offset = 0);

  // The parameters, and then the result.
  PoolId signature(FunctionId function);
  // The same for all the closures of a type. The first parameter is the closure.
  PoolId signature(TypeId function_type);
  // The fields of a variant, or the one element of slots.
  PoolId parts(PoolId whole, TypeId type, uint32_t variant);
  PoolId global(GlobalId global) { return find(globals_, global.index); }
  // What the instruction with this result reads or writes, if that is a part of something.
  PoolId accessed(FunctionId function, Value result) const { return accessed_[function][result.local()]; }

  // What a value of the type must be in the pool.
  TypeId form(TypeId type, PoolId first, size_t offset = 0);
  // Gives the program's types and globals the forms that all their pools need.
  void change_types();

  // The constants with parts that are in pools. They join none, because unrelated code shares them.
  std::vector<std::pair<Value, PoolId>> constants;

 private:
  struct Parts {
    uint32_t variant = 0;
    uint32_t count = 0;
    PoolId first;
  };

  struct Link {
    PoolId parent;
    SmallVector<Parts> parts;
  };

  struct Run {
    TypeId type;
    // None for the arguments of a function type or of slots.
    std::optional<uint32_t> variant;
    PoolId first;
  };

  PoolId add(size_t count);
  bool has_parts(TypeId type) const;
  void join(PoolId left, PoolId right);
  PoolId pool_of(Value value);
  void pour(std::span<const Value> values, PoolId first, size_t offset = 0);
  void connect(FunctionId id);
  void connect(FunctionId id, const Instruction& instruction);

  Program& program_;
  Table<PoolId, Pool> pools_;
  Table<PoolId, Link> links_;
  Table<FunctionId, PoolId> signatures_;
  std::unordered_map<TypeId, PoolId> closure_signatures_;
  // All the closures of a type are in one pool.
  std::unordered_map<TypeId, PoolId> closures_;
  PoolId globals_;
  std::vector<Run> runs_;
  Table<FunctionId, Table<LocalId, PoolId>> accessed_;
  // Of the function that is being connected.
  const Function* function_ = nullptr;
  Table<LocalId, PoolId> locals_;
};

}  // namespace xo::mir
