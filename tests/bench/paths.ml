(* Stresses dicts and a persistent queue: Dijkstra's shortest paths over a weighted graph. *)
module Dict = Map.Make (Int)

type edge = { target : int; cost : int }
type heap = Empty | Heap of int * int * heap list

let nodes = 10_000

let merge a b =
  match (a, b) with
  | Empty, other | other, Empty -> other
  | Heap (x, node, children), Heap (y, _, _) when x <= y -> Heap (x, node, b :: children)
  | _, Heap (y, node, children) -> Heap (y, node, a :: children)

let rec merge_pairs heaps pairs =
  match heaps with
  | a :: b :: rest -> merge_pairs rest (merge a b :: pairs)
  | _ -> List.fold_left merge Empty (heaps @ pairs)

let edges_of node =
  [ 1; 7; 31; 127; 1021 ]
  |> List.map (fun step ->
         let mixed = ((node * 7919) + (step * 104_729)) mod 1_000_003 in
         { target = (node + (mixed mod 50 * step) + 1) mod nodes; cost = (mixed mod 97) + 1 })

let rec search graph frontier settled =
  match frontier with
  | Empty -> settled
  | Heap (cost, node, children) ->
      let rest = merge_pairs children [] in
      if Dict.mem node settled then search graph rest settled
      else
        let frontier =
          Dict.find_opt node graph |> Option.value ~default:[]
          |> List.filter (fun edge -> not (Dict.mem edge.target settled))
          |> List.fold_left (fun heap edge -> merge (Heap (cost + edge.cost, edge.target, [])) heap) rest
        in
        search graph frontier (Dict.add node cost settled)

let () =
  let graph = Seq.fold_left (fun graph node -> Dict.add node (edges_of node) graph) Dict.empty (Seq.init nodes Fun.id) in
  let reached, total =
    Seq.init 16 Fun.id
    |> Seq.fold_left
         (fun (reached, total) round ->
           let costs = search graph (Heap (0, round * 997, [])) Dict.empty in
           (reached + Dict.cardinal costs, Dict.fold (fun _ cost total -> total + cost) costs total))
         (0, 0)
  in
  Printf.printf "reached %d\ntotal %d\n" reached total
