// The reader of `.xob` images, without the digest that guards it. What it accepts must survive being written again.
#include "base/bug.hpp"
#include "bytecode/image.hpp"
#include "target.hpp"

void xo::fuzz::try_input(std::string_view input) {
  const auto image = bytecode::deserialise(input);
  if (!image) return;
  const std::string written = bytecode::serialise(*image);
  const auto again = bytecode::deserialise(written);
  if (!again || bytecode::serialise(*again) != written) bug("an image changed when it was written and read");
}
