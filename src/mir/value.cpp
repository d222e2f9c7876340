#include "mir/value.hpp"

#include <utility>

#include "base/hash.hpp"

namespace xo::mir {

Value Constants::intern(Constant constant) {
  size_t hash = combine_hash(combine_hash(0, pair_key(constant.type.index, constant.data.index)), constant.value);
  for (Value field : constant.fields) hash = combine_hash(hash, field.bits());
  if (ConstantId known = by_hash_.find(hash, [&](ConstantId id) { return (*this)[id] == constant; })) return known;
  constants_.push_back(std::move(constant));
  return by_hash_.add(hash, ConstantId(constants_.size() - 1));
}

}  // namespace xo::mir
