pub type Place {
  Place
}
