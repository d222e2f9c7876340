(* Stresses sets and dicts keyed by tuples: Conway's Life on an unbounded grid. *)
module Cell = struct
  type t = int * int

  let compare (x, y) (x', y') = if x <> x' then Int.compare x x' else Int.compare y y'
end

module Cells = Set.Make (Cell)
module Dict = Map.Make (Cell)

let offsets = [ (-1, -1); (-1, 0); (-1, 1); (0, -1); (0, 1); (1, -1); (1, 0); (1, 1) ]

let step alive =
  let count counts cell = Dict.update cell (fun count -> Some (Option.value count ~default:0 + 1)) counts in
  Cells.fold
    (fun (x, y) counts -> List.fold_left (fun counts (dx, dy) -> count counts (x + dx, y + dy)) counts offsets)
    alive Dict.empty
  |> Dict.filter (fun cell count -> count = 3 || (count = 2 && Cells.mem cell alive))
  |> Dict.bindings |> List.map fst |> Cells.of_list

let () =
  let acorn = Cells.of_list [ (1, 0); (3, 1); (0, 2); (1, 2); (4, 2); (5, 2); (6, 2) ] in
  let last = Seq.fold_left (fun alive _ -> step alive) acorn (Seq.init 1200 Fun.id) in
  let spread = Cells.fold (fun (x, y) sum -> sum + (x * 3) + y) last 0 in
  Printf.printf "alive %d\nspread %d\n" (Cells.cardinal last) spread
