(* Does nothing, to measure start-up. *)
