// Lifts and lowers values by the canonical ABI, with a function for each shape and each of four jobs.
//
// In here every flat value is a Word: an integer, an address, or the bits of a float. So the cases of a variant share
// theirs with no conversions.
#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/boundary/boundary.hpp"
#include "core/component/plan.hpp"
#include "core/component/shapes.hpp"

namespace xo::core {

class CanonicalValues {
 public:
  using Words = std::vector<VariableId>;

  CanonicalValues(Boundary& boundary, const Shapes& shapes, ComponentPlan& plan)
      : boundary_(boundary), program_(boundary.program_), shapes_(shapes), plan_(plan) {}

  static HostTypes& types_of(Boundary& boundary) { return boundary.types_; }

  // Each takes or gives several values, which lie as the fields of a tuple do.
  Words lower(Glue& glue, std::span<const ShapeId> fields, const NodeList& values);
  NodeList lift(Glue& glue, std::span<const ShapeId> fields, std::span<const VariableId> words);
  void store(Glue& glue, std::span<const ShapeId> fields, const NodeList& values, VariableId base, uint32_t offset = 0);
  NodeList load(Glue& glue, std::span<const ShapeId> fields, VariableId base, uint32_t offset = 0);

  // Between a Word and what a core function takes or gives.
  static TypeId core_type(wit::Flat flat);
  static NodeId to_word(Glue& glue, NodeId number);
  static NodeId from_word(Glue& glue, NodeId word, TypeId type);

  // Calls a function that the module imports, which takes and gives only core values.
  NodeId call_import(Glue& glue, std::string module, std::string name, NodeList arguments, TypeId result);
  // Gives bodies to the functions that have been called.
  void finish();

 private:
  enum class Job : uint8_t { Lower, Lift, Store, Load };

  FunctionId routine(Job job, ShapeId shape);
  NodeId closure(Glue& glue, Job job, ShapeId shape);
  TypeId words_type(size_t count);
  NodeId pack(Glue& glue, const Words& words, size_t count);
  static Words unpack(Glue& glue, NodeId packed, size_t count);
  NodeId body_of(Glue& glue, Job job, ShapeId id);
  NodeList fields_of(Glue& glue, VariableId value, const Shape::Case& chosen);
  NodeId for_variant(Glue& glue, VariableId value, const Shape& shape, TypeId result, const auto& outcome_of);
  NodeId for_tag(Glue& glue, NodeId tag, const Shape& shape, const auto& fields_for);

  NodeId lower_one(Glue& glue, VariableId value, const Shape& shape);
  NodeId lower_number(Glue& glue, VariableId value, const Shape& shape) const;
  NodeId lower_bytes(Glue& glue, VariableId value, const Shape& shape);
  NodeId lower_resource(Glue& glue, VariableId value, const Shape& shape);
  NodeId lift_one(Glue& glue, const Words& words, const Shape& shape);
  static NodeId lift_number(Glue& glue, VariableId word, const Shape& shape);
  NodeId lift_bytes(Glue& glue, const Words& words, const Shape& shape);
  NodeId lift_resource(Glue& glue, VariableId word, const Shape& shape);
  NodeId store_one(Glue& glue, VariableId value, VariableId address, ShapeId id);
  NodeId load_one(Glue& glue, VariableId address, ShapeId id);
  NodeId built_in(Glue& glue, std::string_view prefix, wit::TypeId resource, NodeId word);

  Boundary& boundary_;
  Program& program_;
  const Shapes& shapes_;
  ComponentPlan& plan_;
  std::map<std::pair<Job, ShapeId>, FunctionId> routines_;
  std::vector<std::pair<Job, ShapeId>> pending_;
  std::map<std::pair<std::string, std::string>, FunctionId> imports_;
};

}  // namespace xo::core
