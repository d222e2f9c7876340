// Pairs a type of WIT with the Gleam type that stands for it. docs/components.md says which can.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/boundary/host_types.hpp"
#include "wit/abi.hpp"
#include "wit/chosen_world.hpp"

namespace xo::core {

using ShapeId = Id<struct ShapeTag>;

struct Shape {
  enum class Kind : uint8_t {
    // Nil, where WIT has no type.
    Nothing,
    // Any number, or for the runtime a handle, flags or the index of a case.
    Number,
    Codepoint,
    // A string, or a list of numbers that Gleam has as bytes.
    Bytes,
    // These have one part.
    List,
    Converted,
    // A tuple, a record, or anything with cases. Only the last has a tag.
    Cases,
    Flags,
    // A resource of the host's, or of the component's own.
    Imported,
    Exported,
  };
  struct Case {
    // Of the Gleam type.
    uint32_t variant = 0;
    // They lie as those of a tuple do.
    std::vector<ShapeId> fields;
  };

  Kind kind = Kind::Nothing;
  TypeId type;
  wit::Layout layout;
  // For a Number, or the elements of Bytes: the sized type that WIT has.
  TypeId number;
  ShapeId part;
  std::vector<Case> cases;
  wit::TypeId resource;
  bool is_borrowed = false;
  // Whether it holds a resource of the host's that is borrowed.
  bool borrows = false;
};

class Shapes {
 public:
  Shapes(Program& program, HostTypes& types, const wit::ChosenWorld& world)
      : program_(program), types_(types), world_(world), layouts_(world.model) {}

  // The runtime may also have a String for any bytes, and a U32 for a handle, flags or the index of a case.
  ShapeId pair(wit::TypeId declared, TypeId type, bool is_runtime);
  ShapeId pair_handle(wit::TypeId resource, bool is_borrowed, TypeId type, bool is_runtime);
  // Why the first types since the last call of this did not fit, if some did not. Their shapes mean nothing.
  std::string take_misfit() { return std::exchange(misfit_, {}); }
  std::nullopt_t refuse(std::string reason);

  const Shape& operator[](ShapeId id) const { return shapes_[id]; }
  wit::Passing passing(const wit::Function& function) { return layouts_.passing(function); }

 private:
  // These give nothing if the types are of different kinds.
  std::optional<Shape> make(wit::TypeId declared, TypeId type);
  std::optional<Shape> make_list(wit::TypeId element, TypeId type);
  std::optional<Shape> make_cases(const wit::Type& declared, TypeId type);
  std::optional<Shape> make_flags(const wit::Type& declared, TypeId type);
  std::optional<Shape> make_handle(wit::TypeId resource, bool is_borrowed, TypeId type);
  std::vector<ShapeId> pair_fields(const wit::Type& declared, const Variant& variant);
  std::vector<ShapeId> pair_payload(const wit::Member& declared, const Variant& variant);
  ShapeId pair(wit::TypeId declared, TypeId type);
  bool has_count(const wit::Type& declared, std::string_view parts, std::string_view name, size_t count);
  void check_name(const wit::Member& declared, std::string_view name);
  HostType describe(TypeId type) { return types_[types_.describe(type, Style::Natural)]; }
  std::string show(wit::TypeId declared) const;

  Program& program_;
  HostTypes& types_;
  const wit::ChosenWorld& world_;
  wit::Layouts layouts_;
  StableTable<ShapeId, Shape> shapes_;
  std::map<std::tuple<wit::TypeId, TypeId, bool>, ShapeId> known_;
  std::map<wit::TypeId, TypeId> representations_;
  bool is_runtime_ = false;
  std::string misfit_;
};

}  // namespace xo::core
