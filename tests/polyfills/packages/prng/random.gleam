pub type Seed

@external(erlang, "prng_ffi", "new_seed")
pub fn new_seed(number: Int) -> Seed

@external(erlang, "prng_ffi", "random_int")
pub fn random_int(seed: Seed, least: Int, most: Int) -> #(Int, Seed)

@external(erlang, "prng_ffi", "random_float")
pub fn random_float(seed: Seed, least: Float, most: Float) -> #(Float, Seed)
