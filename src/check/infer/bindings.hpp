// The variables in scope at one point of a function.
#pragma once

#include <cstdint>
#include <vector>

#include "check/program.hpp"
#include "check/symbol_map.hpp"

namespace xo::check {

struct Binding {
  Symbol name;
  // Variant inference binds a name again, to the same thing with a narrower type.
  Reference reference;
  TypeId type;
  // How many functions enclose the variable's declaration.
  uint32_t depth = 0;
};

class Bindings {
 public:
  const Binding* find(Symbol name) const {
    const uint32_t* position = innermost_.find(name);
    return position == nullptr || *position == 0 ? nullptr : &entries_[*position - 1].binding;
  }

  void add(const Binding& binding) {
    uint32_t& position = innermost_[binding.name];
    entries_.push_back({binding, position});
    position = static_cast<uint32_t>(entries_.size());
  }

  size_t size() const { return entries_.size(); }

  // Ends the scope of all but the first `count` bindings.
  void truncate(size_t count) {
    for (; entries_.size() > count; entries_.pop_back()) {
      innermost_[entries_.back().binding.name] = entries_.back().shadowed;
    }
  }

  std::vector<Symbol> names() const {
    std::vector<Symbol> names;
    names.reserve(entries_.size());
    for (const Entry& entry : entries_) names.push_back(entry.binding.name);
    return names;
  }

 private:
  struct Entry {
    Binding binding;
    uint32_t shadowed;
  };

  std::vector<Entry> entries_;
  // Positions count from 1, so that 0 is none.
  SymbolMap<uint32_t> innermost_;
};

}  // namespace xo::check
