// error[inexhaustive-case] at line 3: a prefix never counts as a catch-all
pub fn main(text: String) {
  case text {
    "" <> rest -> rest
  }
}
