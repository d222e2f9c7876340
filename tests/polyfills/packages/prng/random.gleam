pub type Seed

@external(erlang, "absent", "new_seed")
pub fn new_seed(number: Int) -> Seed

@external(erlang, "absent", "random_int")
pub fn random_int(seed: Seed, least: Int, most: Int) -> #(Int, Seed)

@external(erlang, "absent", "random_float")
pub fn random_float(seed: Seed, least: Float, most: Float) -> #(Float, Seed)
