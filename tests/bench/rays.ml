(* Stresses vector maths in small records: a ray tracer with shadows and reflections. *)
type vector = { x : float; y : float; z : float }
type sphere = { centre : vector; radius : float; shine : float }
type hit = { distance : float; sphere : sphere }

let size = 300
let light = { x = 0.48; y = 0.8; z = -0.36 }
let[@inline] add a b = { x = a.x +. b.x; y = a.y +. b.y; z = a.z +. b.z }
let[@inline] scale a by = { x = a.x *. by; y = a.y *. by; z = a.z *. by }
let[@inline] subtract a b = { x = a.x -. b.x; y = a.y -. b.y; z = a.z -. b.z }
let[@inline] dot a b = (a.x *. b.x) +. (a.y *. b.y) +. (a.z *. b.z)
let unit a = scale a (1.0 /. sqrt (dot a a))

let nearest scene from along =
  List.fold_left
    (fun best sphere ->
      let offset = subtract sphere.centre from in
      let middle = dot offset along in
      let square = (middle *. middle) -. dot offset offset +. (sphere.radius *. sphere.radius) in
      if square < 0.0 then best
      else
        let distance = middle -. sqrt square in
        match best with
        | _ when distance < 0.001 -> best
        | Some hit when hit.distance < distance -> best
        | _ -> Some { distance; sphere })
    None scene

let rec trace scene from along depth =
  match nearest scene from along with
  | Some { distance; sphere } when depth > 0 ->
      let point = add from (scale along distance) in
      let normal = unit (subtract point sphere.centre) in
      let lit = match nearest scene point light with None -> Float.max 0.0 (dot normal light) | Some _ -> 0.0 in
      let bounce = subtract along (scale normal (2.0 *. dot along normal)) in
      lit +. (sphere.shine *. trace scene point bounce (depth - 1))
  | _ -> 0.1

let () =
  let ball scene n =
    let centre = { x = float ((n mod 4 * 2) - 3); y = float ((n mod 3) - 1); z = float ((n / 4 * 2) + 6) } in
    { centre; radius = 0.8; shine = 0.5 } :: scene
  in
  let ground = { centre = { x = 0.0; y = -1002.0; z = 8.0 }; radius = 1000.0; shine = 0.2 } in
  let scene = Seq.fold_left ball [ ground ] (Seq.init 16 Fun.id) in
  let place n = (float n /. float size) -. 0.5 in
  let total = ref 0 in
  for row = 0 to size - 1 do
    for column = 0 to size - 1 do
      let along = unit { x = place column; y = place row; z = 1.0 } in
      total := !total + truncate (trace scene { x = 0.0; y = 0.0; z = 0.0 } along 4 *. 255.0)
    done
  done;
  Printf.printf "brightness %d\n" !total
