// How the canonical ABI lays out values, and passes them to functions, in a 32-bit memory.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "wit/model.hpp"

namespace xo::wit {

// One of the core values that a value is flattened to.
enum class Flat : uint8_t { I32, I64, F32, F64 };

inline constexpr size_t most_flat_parameters = 16;

struct Layout {
  // It stops growing at `too_large`.
  uint32_t size = 0;
  uint32_t alignment = 1;
  // The size of a variant's discriminant. Its payload follows at `alignment`.
  uint32_t tag_size = 0;
  // Cut short after one more than can be passed.
  std::vector<Flat> flats;
  // Whether it holds a string or a list.
  bool has_addresses = false;

  static constexpr uint32_t too_large = 1U << 27;
};

struct Passing {
  // Of all the parameters, as a tuple.
  Layout parameters;
  Layout result;

  bool are_parameters_in_memory() const { return parameters.flats.size() > most_flat_parameters; }
  bool is_result_in_memory() const { return result.flats.size() > 1; }
  bool uses_memory() const { return parameters.has_addresses || are_parameters_in_memory() || is_result_in_memory(); }
  // Whether the host allocates in the module, for a function that the module imports or exports.
  bool import_allocates() const { return result.has_addresses; }
  bool export_allocates() const { return parameters.has_addresses || are_parameters_in_memory(); }
};

constexpr uint32_t aligned(uint32_t offset, uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

// The model may grow meanwhile.
class Layouts {
 public:
  explicit Layouts(const Model& model) : model_(model) {}

  // No type takes no room.
  const Layout& of(TypeId type);
  Passing passing(const Function& function);

 private:
  Layout compute(const Type& type);
  Layout of_fields(std::span<const Member> fields);
  Layout of_cases(std::span<const Member> cases);

  const Model& model_;
  std::map<TypeId, Layout> known_{{TypeId(), Layout()}};
};

}  // namespace xo::wit
