(* Stresses closures that build closures: parser combinators for arithmetic, over a list of graphemes. *)
let modulus = 1_000_003
let pure value input = Some (value, input)
let ( let* ) first next input = match first input with Some (value, rest) -> next value rest | None -> None
let either first second input = match first input with None -> second input | found -> found

let token accept = function
  | first :: rest -> Option.map (fun value -> (value, rest)) (accept first)
  | [] -> None

let symbol wanted = token (fun found -> if String.equal found wanted then Some () else None)

(* int_of_string_opt raises and catches an exception for each failure. *)
let digit text = match text.[0] with '0' .. '9' as c -> Some (Char.code c - 48) | _ -> None

let rec many item =
  let some =
    let* first = item in
    let* rest = many item in
    pure (first :: rest)
  in
  either some (pure [])

let chain sign join item =
  let* first = item in
  let* rest = many (let* () = symbol sign in item) in
  pure (List.fold_left (fun a b -> join a b mod modulus) first rest)

let number () =
  let* first = token digit in
  let* rest = many (token digit) in
  pure (List.fold_left (fun total digit -> (total * 10) + digit) first rest)

let rec group () =
  let* () = symbol "(" in
  let* value = sum () in
  let* () = symbol ")" in
  pure value

and sum () = either (number ()) (group ()) |> chain "*" ( * ) |> chain "+" ( + )

let rec formula seed depth =
  if depth = 0 then string_of_int (seed mod 1000)
  else
    let part n = formula (((seed * 31) + n) mod modulus) (depth - 1) in
    "(" ^ part 1 ^ "+" ^ part 2 ^ "*" ^ part 3 ^ ")"

let () =
  let graphemes text = String.to_seq text |> Seq.map (String.make 1) |> List.of_seq in
  let inputs = List.map (fun seed -> graphemes (formula seed 6)) [ 1; 2; 3; 4 ] in
  let parse hash input =
    match sum () input with Some (value, []) -> ((hash * 31) + value) mod modulus | _ -> assert false
  in
  let hash = Seq.fold_left (fun hash _ -> List.fold_left parse hash inputs) 0 (Seq.init 150 Fun.id) in
  Printf.printf "hash %d\n" hash
