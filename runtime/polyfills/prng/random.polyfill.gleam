import xo/internal/number/permuted_random

pub type Seed =
  permuted_random.Seed

fn new_seed(number: Int) -> Seed {
  permuted_random.new(number)
}

fn random_int(seed: Seed, least: Int, most: Int) -> #(Int, Seed) {
  permuted_random.int(seed, least, most)
}

fn random_float(seed: Seed, least: Float, most: Float) -> #(Float, Seed) {
  permuted_random.float(seed, least, most)
}
