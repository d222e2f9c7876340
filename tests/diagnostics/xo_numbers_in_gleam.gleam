pub fn narrow(value: U8) {
  Float(value)
}
