// error[inexhaustive-case] at line 3: only a catch-all covers bit arrays
pub fn is_empty(bits: BitArray) {
  case bits {
    <<>> -> True
    <<_:1, _:bits>> -> False
  }
}
