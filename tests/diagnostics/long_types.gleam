pub type Four(a) =
  #(a, a, a, a)

pub type Wide =
  Four(Four(Four(String)))

pub fn late_difference(value: #(Wide, List(Int))) -> #(Wide, List(Float)) {
  value
}

pub fn other_size(value: #(Wide, Int)) -> #(Wide, Int, Int) {
  value
}
