import north/place as north
import south/place as south

pub fn north() {
  north.Place
}

pub fn south() {
  south.Place
}
