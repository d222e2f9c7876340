// error[unknown-variable] at line 4: a size sees only its own bit array
pub fn main(pair: #(Int, BitArray)) {
  case pair {
    #(width, <<value:size(width)>>) -> value
    _ -> 0
  }
}
