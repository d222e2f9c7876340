// Stresses dicts and a persistent queue: Dijkstra's shortest paths over a weighted graph.
import gleam/dict.{type Dict}
import gleam/int
import gleam/io
import gleam/list
import gleam/result

type Edge {
  Edge(to: Int, cost: Int)
}

type Heap {
  Empty
  Heap(cost: Int, node: Int, children: List(Heap))
}

const nodes = 10_000

fn merge(a: Heap, b: Heap) -> Heap {
  case a, b {
    Empty, other | other, Empty -> other
    Heap(x, node, children), Heap(y, ..) if x <= y ->
      Heap(x, node, [b, ..children])
    _, Heap(y, node, children) -> Heap(y, node, [a, ..children])
  }
}

fn merge_pairs(heaps: List(Heap), pairs: List(Heap)) -> Heap {
  case heaps {
    [a, b, ..rest] -> merge_pairs(rest, [merge(a, b), ..pairs])
    _ -> list.fold(list.append(heaps, pairs), Empty, merge)
  }
}

fn edges_of(node: Int) -> List(Edge) {
  use step <- list.map([1, 7, 31, 127, 1021])
  let mixed = { node * 7919 + step * 104_729 } % 1_000_003
  Edge(to: { node + mixed % 50 * step + 1 } % nodes, cost: mixed % 97 + 1)
}

fn search(
  graph: Dict(Int, List(Edge)),
  frontier: Heap,
  settled: Dict(Int, Int),
) -> Dict(Int, Int) {
  case frontier {
    Empty -> settled
    Heap(cost, node, children) -> {
      let rest = merge_pairs(children, [])
      case dict.has_key(settled, node) {
        True -> search(graph, rest, settled)
        False -> {
          let frontier =
            dict.get(graph, node)
            |> result.unwrap([])
            |> list.filter(fn(edge) { !dict.has_key(settled, edge.to) })
            |> list.fold(rest, fn(heap, edge) {
              merge(Heap(cost + edge.cost, edge.to, []), heap)
            })
          search(graph, frontier, dict.insert(settled, node, cost))
        }
      }
    }
  }
}

pub fn main() {
  let graph =
    int.range(0, nodes, dict.new(), fn(graph, node) {
      dict.insert(graph, node, edges_of(node))
    })
  let #(reached, total) =
    int.range(0, 16, #(0, 0), fn(sums, round) {
      let costs = search(graph, Heap(0, round * 997, []), dict.new())
      let total = dict.fold(costs, 0, fn(total, _, cost) { total + cost })
      #(sums.0 + dict.size(costs), sums.1 + total)
    })
  io.println("reached " <> int.to_string(reached))
  io.println("total " <> int.to_string(total))
}
