// Every gleam/list function that walks a list copes with a million elements.
import gleam/dict
import gleam/int
import gleam/io
import gleam/list.{Continue}
import gleam/option.{Some}
import gleam/pair
import gleam/result
import gleam/string

fn show(name: String, value: a) -> Nil {
  io.println(name <> " " <> string.inspect(value))
}

fn summary(name: String, items: List(a)) -> Nil {
  show(name, #(list.length(items), list.last(items)))
}

pub fn main() {
  let size = 1_000_000
  let items = int.range(size, 0, [], list.prepend)
  let pairs = list.zip(items, items)
  let positive = fn(n) { n > 0 }
  summary("repeat", list.repeat(0, size))
  summary("append", list.append(items, items))
  summary("flatten", list.flatten(list.map(items, list.wrap)))
  summary("intersperse", list.intersperse(items, 0))
  summary("index_map", list.index_map(items, int.add))
  summary("map_fold", list.map_fold(items, 0, pair.new).1)
  summary("try_map", list.try_map(items, Ok) |> result.unwrap([]))
  summary("filter", list.filter(items, int.is_odd))
  summary("filter_map", list.filter_map(items, Ok))
  summary("unique", list.unique(list.map(items, fn(n) { n / 8 })))
  summary("scan", list.scan(items, 0, int.add))
  summary("split", list.split(items, size - 1).0)
  summary("take_while", list.take_while(items, positive))
  summary("drop_while", list.drop_while(items, positive))
  summary("split_while", list.split_while(items, positive).0)
  summary("partition", list.partition(items, int.is_odd).0)
  summary("chunk", list.chunk(items, fn(n) { n / 2 }))
  summary("sized_chunk", list.sized_chunk(items, 3))
  summary("window", list.window(items, 2))
  summary("window_by_2", list.window_by_2(items))
  summary("strict_zip", list.strict_zip(items, items) |> result.unwrap([]))
  summary("unzip", list.unzip(pairs).1)
  summary("interleave", list.interleave([items, items]))
  summary("combinations", list.combinations(items, 1))
  summary("key_set", list.key_set(pairs, 0, 0))
  summary("key_filter", list.key_filter(pairs, size))
  summary("sort", list.sort(list.shuffle(items), int.compare))
  summary("option.all", option.all(list.map(items, Some)) |> option.unwrap([]))
  summary("result.all", result.all(list.map(items, Ok)) |> result.unwrap([]))
  show("sample", list.length(list.sample(items, 1000)))
  show("group", dict.size(list.group(items, int.is_odd)))
  show("searches", #(list.all(items, positive), list.contains(items, 0)))
  show("finds", #(list.key_find(pairs, size), list.max(items, int.compare)))
  show("key_pop", list.key_pop(pairs, size) |> result.map(pair.first))
  show("fold_right", list.fold_right(items, 0, int.add))
  show("index_fold", list.index_fold(items, 0, fn(_, _, index) { index }))
  show("try_fold", list.try_fold(items, 0, fn(_, n) { Ok(n) }))
  show("fold_until", list.fold_until(items, 0, fn(_, n) { Continue(n) }))
  show("try_each", list.try_each(items, Ok))
  show("inspect", string.byte_size(string.inspect(items)))
}
