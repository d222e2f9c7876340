import zoo/keeper.{feed, type Keeper, Night, type Animal}
import gleam/list as list
// The rest stand apart.
import alpha as _unused
//// This goes to the top.
@internal
@external(javascript, "./zoo.mjs", "count")
@deprecated("Use `tally`")
@external(erlang,"zoo","count",)
pub fn count(of animals: List(Animal), where keep: fn(Animal, Keeper) -> Result(Bool, Nil)) -> Int
/// Who lives where.
pub opaque type Pen(a) { Empty

  /// With a label.
  Full(
  /// The first.
  first: a, rest: List(a)) // after
}
type Rota = List(#(Keeper,Int))
const sizes = [1000,10000,-1234567,0xFF_F, 1_0]
const filled = [1, 2, 3,
 4,]
const ratios = #(1.500, 2., 100000.10e3)
const motto = "Every animal that lives here " <> "is fed twice a day, " <> "whatever the weather is"
fn empty() {}
fn widths() {
  feed("👩‍👩‍👧‍👦👩‍👩‍👧‍👦👩‍👩‍👧‍👦👩‍👩‍👧‍👦 é é 한글 한글 🇫🇮🇫🇮🇫🇮🇫🇮 these count as one column each, so it fits", 1, 22)
  feed("👩‍👩‍👧‍👦👩‍👩‍👧‍👦👩‍👩‍👧‍👦👩‍👩‍👧‍👦 é é 한글 한글 🇫🇮🇫🇮🇫🇮🇫🇮 these count as one column each, and this does not fit", 1)
}
fn forms(pen, _ignored) {
  let assert [first, .._rest] = pen |> list.map(_, feed(_)) |> list.reverse as "a pen is never empty"


  let total = first.weight*2+first.age-1 > 10&&!!first.is_awake||first.name == "the oldest tortoise"
  use animal, keeper <- list.fold(pen, Night(..first, hour: 23, lamps: list.length(pen) + 1000000, keys:))
  list.each(pen, fn(animal) { let fed = feed(animal) fed })
  case animal, keeper { Full(first: _ as one, ..), _ | _, Full(one, ..) if one.age > 100 && one.weight < 3 || total -> panic as "too old"
    // Nobody is here.
    Empty(), "night " as shift <> _ -> { echo shift }

    <<size:8, body:bytes-size(size * 2), _:bits>>, _ -> case body { _ -> <<1:size(8)-unit(2),"a":utf8>> }
    // The end.
  }
  assert [
    // None yet.
  ] == [feed(first_of_all_the_animals_in_the_pen), feed(second_of_all_the_animals_in_the_pen), ..pen]
  use <- feed
}
// The last word.
