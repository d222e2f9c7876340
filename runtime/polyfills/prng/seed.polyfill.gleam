//// Before version 5, the package has this module for seeds.

import xo/internal/number/permuted_random

pub type Seed =
  permuted_random.Seed

fn new(number: Int) -> Seed {
  permuted_random.new(number)
}

fn private_new(number: Int) -> Seed {
  permuted_random.new(number)
}
