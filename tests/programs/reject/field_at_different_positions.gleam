// error[unknown-field] at line 8: the variants hold the field at different places
pub type Pet {
  Cat(name: String, lives: Int)
  Dog(tricks: Int, name: String)
}

pub fn name(pet: Pet) {
  pet.name
}
