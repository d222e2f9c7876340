// error[inexhaustive-case] at line 3: no value is matched
pub fn main(flag: Bool) {
  case flag {}
}
