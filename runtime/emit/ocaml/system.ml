(* The calls of runtime/native that every program may need. An address is a place in a small memory, in which the
   runtime stages the bytes that it passes. *)
let heap_start = 128L
let memory = ref (Bytes.make 128 '\000')
let[@inline] peek address = Word.lower (Int64.of_int32 (Bytes.get_int32_le !memory (Int64.to_int address)))
let[@inline] poke address value = Bytes.set_int32_le !memory (Int64.to_int address) (Int64.to_int32 value)
let peek_address address = Bytes.get_int64_le !memory (Int64.to_int address)
let poke_address address value = Bytes.set_int64_le !memory (Int64.to_int address) value
let bytes_at address size = if size = 0L then "" else Bytes.sub_string !memory (Int64.to_int address) (Int64.to_int size)

let xo_claim size =
  let start = Bytes.length !memory in
  memory := Bytes.cat !memory (Bytes.make (Int64.to_int size + 8) '\000');
  Int64.of_int start

let fail message =
  if is_library then raise (Failed message);
  close_out_noerr stdout;
  prerr_endline message;
  exit 101

let writing act = try act () with Sys_error _ -> fail ((if is_library then "" else "error: ") ^ "cannot write to standard output")
let flushes_each_write = Out_channel.isatty stdout

let xo_write descriptor address size line_feeds =
  let write channel =
    output channel !memory (Int64.to_int address) (Int64.to_int size);
    if line_feeds > 0L then output_char channel '\n'
  in
  if descriptor = 1L then writing (fun () -> write stdout; if flushes_each_write then flush stdout)
  else begin
    writing (fun () -> flush stdout);
    try write stderr; flush stderr with Sys_error _ -> ()
  end

let xo_exit status : unit =
  writing (fun () -> flush stdout);
  exit (Int64.to_int status land 255)

let xo_exit_after_failure () = xo_exit 101L
let xo_print_trace () = ()

(* The record is as runtime/xo/internal/failure.xo writes it. *)
let xo_abandon_call record : unit =
  let text at = bytes_at (peek_address (Int64.add record at)) (peek_address (Int64.add record (Int64.add at 8L))) in
  let site = Int64.to_int (peek record) and paths = String.split_on_char '\n' (text 8L) in
  let count = List.length paths - 1 in
  let place = if site = 0 then "" else Printf.sprintf "%s:%d: " (List.nth paths (site mod count)) (site / count) in
  raise (Failed (place ^ text 24L ^ if text 40L = "" then "" else ": " ^ text 40L))

let random_state = lazy (Random.State.make_self_init ())
let xo_random_bits () = Random.State.bits64 (Lazy.force random_state)

(* It gives the size of the whole answer, which it writes only if that fits. *)
let answer bytes address capacity =
  let size = String.length bytes in
  if size <= Int64.to_int capacity then Bytes.blit_string bytes 0 !memory (Int64.to_int address) size;
  Int64.of_int size

let with_zeros texts = String.concat "" (List.map (fun text -> text ^ "\000") (Array.to_list texts))
let xo_arguments address capacity = answer (if is_library then "" else with_zeros Sys.argv) address capacity

let run start =
  Gc.set { (Gc.get ()) with minor_heap_size = 1 lsl 20; space_overhead = 200 };
  set_binary_mode_out stdout true;
  set_binary_mode_out stderr true;
  try start (); xo_exit 0L with
  | Stack_overflow -> fail "error: stack overflow"
  | Out_of_memory -> fail "out of memory"
