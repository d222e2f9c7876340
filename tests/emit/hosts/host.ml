(* Calls a library, and plays a game. *)
let call_shop () =
  let open Shop in
  Printf.printf "%d %s %s\n" limit greeting sample.name;
  let ink = dearer { name = "ïnk"; price = 2; tags = [ "x"; "y" ]; weight = None } 3 in
  Printf.printf "%s %d %s %g\n" ink.name ink.price (String.concat "" ink.tags) (Option.get ink.weight);
  Printf.printf "%d\n" (total (items (add (add (new_1 ()) ink) sample)));
  assert (parse "41" = Ok (41, true));
  assert (parse "é" = Error "É");
  assert (grow (Group [ Dot; Circle { radius = 2.0 } ]) = Group [ Circle { radius = 1.0 }; Circle { radius = 4.0 } ]);
  let node left value = Node { left; value; right = Leaf } in
  assert (sum (node (node Leaf 1) 2) = 3);
  assert (twice (fun n -> n * 3) 1 = 9);
  assert (reverse "\000\001\255" = "\255\001\000");
  (try print_int (positive 0) with Failed message -> print_endline message);
  Printf.printf "%d\n" (total (List.init 200_000 (fun _ -> sample)))

let play () =
  let is_held = ref false in
  Ball.set_host
    {
      Ball.is_down = (fun button -> !is_held && button = "ArrowRight");
      rectangle = (fun x _ _ _ _ color -> Printf.printf "rectangle %g %d\n" x color);
      text = (fun text _ _ _ _ _ -> Printf.printf "text %s\n" text);
    };
  let still = Ball.update (Ball.init ()) 0.5 in
  is_held := true;
  Ball.draw (Ball.update still 0.5);
  Ball.draw still

let () =
  call_shop ();
  play ()
