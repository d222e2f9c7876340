// Numbers things by their names, so that adding one seldom changes another's number. Cached code can then hold them.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"

namespace xo {

// Leaves out the numbers that tell instances apart: `list.map'3` is one of `list.map`.
inline std::string without_instance_numbers(std::string_view name) {
  std::string stem;
  bool is_in_number = false;
  for (const char letter : name) {
    is_in_number = letter == '\'' || (is_in_number && letter >= '0' && letter <= '9');
    if (!is_in_number) stem += letter;
  }
  return stem;
}

// The same on every host.
inline uint32_t hash_of_name(std::string_view name) {
  uint32_t hash = 0;
  for (const unsigned char letter : name) hash = static_cast<uint32_t>(combine_hash(hash, letter));
  return hash;
}

class StablePlaces {
 public:
  explicit StablePlaces(size_t most) : is_taken_(std::bit_ceil(2 * most)) {}

  size_t size() const { return is_taken_.size(); }

  uint32_t take(std::string_view name) {
    const uint32_t hash = hash_of_name(name);
    size_t place = combine_hash(hash, repeats_[hash]++) % size();
    while (is_taken_[place]) place = (place + 1) % size();
    is_taken_[place] = true;
    return static_cast<uint32_t>(place);
  }

 private:
  std::vector<bool> is_taken_;
  std::unordered_map<uint32_t, uint32_t> repeats_;
};

}  // namespace xo
