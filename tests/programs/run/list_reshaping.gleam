// The gleam/list functions that build, cut and reorder lists, at their edges.
import gleam/int
import gleam/io
import gleam/list
import gleam/string

fn show(name: String, run: fn(List(Int)) -> a) -> Nil {
  let results = list.map([[], [7], [3, 1, 4, 1]], run)
  io.println(name <> " " <> string.inspect(results))
}

fn show_counts(name: String, run: fn(List(Int), Int) -> a) -> Nil {
  use count <- list.each([-1, 0, 1, 3, 4, 5])
  show(name <> " " <> int.to_string(count), run(_, count))
}

pub fn main() {
  show("wrap", fn(items) { list.prepend(list.wrap(items), list.new()) })
  show("append", list.append(_, [0]))
  show("flatten", fn(items) { list.flatten([[], items, [], items, []]) })
  show("intersperse", list.intersperse(_, with: 0))
  show("reverse", list.reverse)
  show("map", list.map(_, with: int.negate))
  show(
    "flat_map",
    list.flat_map(over: _, with: fn(n) { list.repeat(n, n - 2) }),
  )
  show("filter", list.filter(_, keeping: int.is_odd))
  show("filter_map", list.filter_map(_, with: fn(n) { int.divide(12, n - 1) }))
  show("unique", list.unique)
  show("scan", list.scan(over: _, from: 10, with: int.add))
  show("take_while", list.take_while(in: _, satisfying: int.is_odd))
  show("drop_while", list.drop_while(in: _, satisfying: int.is_odd))
  show("split_while", list.split_while(list: _, satisfying: int.is_odd))
  show("partition", list.partition(_, with: int.is_odd))
  show("chunk", list.chunk(in: _, by: int.is_odd))
  show("window_by_2", list.window_by_2)
  show("map2", list.map2(_, [10, 20], with: int.add))
  show("zip", fn(items) { list.unzip(list.zip(items, with: ["a", "b"])) })
  show("strict_zip", list.strict_zip(_, with: ["a"]))
  show("transpose", fn(items) { list.transpose([[0], items, [], [5, 6]]) })
  show("interleave", fn(items) { list.interleave([[0], items, [], [5, 6]]) })
  show("permutations", list.permutations)
  show("combination_pairs", list.combination_pairs)
  show("shuffle", fn(items) { list.sort(list.shuffle(items), int.compare) })
  show_counts("take", list.take)
  show_counts("drop", list.drop)
  show_counts("split", list.split)
  show_counts("sized_chunk", list.sized_chunk)
  show_counts("window", list.window)
  show_counts("combinations", list.combinations)
  show_counts("sample", fn(items, count) {
    let chosen = list.sample(from: items, up_to: count)
    #(list.length(chosen), list.all(chosen, list.contains(items, _)))
  })
}
