@traced

import gleeunit/should

@blame_caller
pub fn equal(a: t, b: t) -> t {
  should.equal(a, b)
  a
}
