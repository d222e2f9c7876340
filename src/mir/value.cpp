#include "mir/value.hpp"

#include <utility>

#include "base/hash.hpp"

namespace xo::mir {

Value Constants::intern(Constant constant) {
  size_t hash = combine_hash(combine_hash(0, constant.type.index), constant.value);
  for (Value field : constant.fields) hash = combine_hash(hash, field.bits());
  for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
    if ((*this)[entry->second] == constant) return entry->second;
  }
  constants_.push_back(std::move(constant));
  return by_hash_.emplace(hash, ConstantId(constants_.size() - 1))->second;
}

}  // namespace xo::mir
