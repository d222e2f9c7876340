#pragma once

#include "wit/model.hpp"

namespace xo::wit {

// One world, with all that it refers to.
struct ChosenWorld {
  Model model;
  WorldId id;

  const World& world() const { return model[id]; }
};

enum class Side : uint8_t { Import, Export };

}  // namespace xo::wit
