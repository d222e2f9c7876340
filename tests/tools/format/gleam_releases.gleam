// As Gleam 1.18 lays these out. Its earlier releases differ.

fn a_head_of_seventy_nine_columns(
  first: Int,
  second: Int,
  third: Int,
) -> String {
  let _ = #(
    #(pair, pair),
    #(some_rather_long_name_of_a_variable, another_long_name_of_a_variable),
  )
  <<pair.0.name:size(first * 8)>>
}

type Wide =
  List(
    // A comment stays inside a type.
    Int,
  )
