
(* The calls of runtime/native/os.h: the environment, clocks and files. A failure is the negative of its number in WASI. *)
let checked act =
  try act ()
  with Unix.Unix_error (error, _, _) ->
    Int64.neg
      (match error with
      | EACCES -> 2L | EAGAIN | EWOULDBLOCK -> 6L | EBADF -> 8L | EBUSY -> 10L | EEXIST -> 20L | EFBIG -> 22L | EINTR -> 27L
      | EINVAL -> 28L | EISDIR -> 31L | ELOOP -> 32L | EMFILE -> 33L | EMLINK -> 34L | ENAMETOOLONG -> 37L | ENFILE -> 41L
      | ENOENT -> 44L | ENOMEM -> 48L | ENOSPC -> 51L | ENOTDIR -> 54L | ENOTEMPTY -> 55L | ENXIO -> 60L | EPERM -> 63L
      | EPIPE -> 64L | EROFS -> 69L | ESPIPE -> 70L | EXDEV -> 75L | _ -> 29L)

let performed act = checked (fun () -> act (); 0L)

let text_at address =
  let start = Int64.to_int address in
  Bytes.sub_string !memory start (Bytes.index_from !memory start '\000' - start)

let files : (int64, Unix.file_descr) Hashtbl.t = Hashtbl.of_seq (List.to_seq [ (0L, Unix.stdin); (1L, Unix.stdout); (2L, Unix.stderr) ])
let with_file descriptor act = match Hashtbl.find_opt files descriptor with Some file -> checked (fun () -> act file) | None -> -8L

(* OCaml cannot remove a variable of the process's own. *)
let variables = ref (Array.to_list (Unix.environment ()))
let xo_environment address capacity = answer (with_zeros (Array.of_list !variables)) address capacity

let xo_set_variable name value =
  let prefix = text_at name ^ "=" in
  variables := List.filter (fun each -> not (String.starts_with ~prefix each)) !variables @ if value = 0L then [] else [ prefix ^ text_at value ];
  0L

let xo_working_directory address capacity = checked (fun () -> answer (Unix.getcwd ()) address capacity)
let xo_read_link path address capacity = checked (fun () -> answer (Unix.readlink (text_at path)) address capacity)

let xo_list_directory path address capacity =
  checked (fun () ->
      let directory = Unix.opendir (text_at path) in
      let next () = try Some (Unix.readdir directory) with End_of_file -> None in
      Fun.protect ~finally:(fun () -> Unix.closedir directory) (fun () -> answer (with_zeros (Array.of_seq (Seq.of_dispenser next))) address capacity))

let xo_clock () = Int64.mul (Int64.of_float (Unix.gettimeofday () *. 1e6)) 1000L

(* OCaml has only the time of day, so a step back is left out. *)
let last_clock = ref 0L
let steps_back = ref 0L

let xo_monotonic_clock () =
  let now = xo_clock () in
  if now < !last_clock then steps_back := Int64.add !steps_back (Int64.sub !last_clock now);
  last_clock := now;
  Int64.add now !steps_back

let xo_utc_offset () =
  let now = Unix.time () in
  let local = Unix.localtime now and utc = Unix.gmtime now in
  let days = if local.tm_year = utc.tm_year then local.tm_yday - utc.tm_yday else local.tm_year - utc.tm_year in
  Int64.of_int ((((((days * 24) + local.tm_hour - utc.tm_hour) * 60) + local.tm_min - utc.tm_min) * 60) + local.tm_sec - utc.tm_sec)

let xo_pause nanoseconds = performed (fun () -> Unix.sleepf (Int64.to_float nanoseconds /. 1e9))

(* With one process, input may as well be waited for by reading it. *)
let xo_await nanoseconds wants_input = if wants_input <> 0L then 1L else if nanoseconds < 0L then 2L else (ignore (xo_pause nanoseconds); 0L)

let record_of (file : Unix.stats) =
  let kind = match file.st_kind with S_REG -> 8 | S_DIR -> 4 | S_CHR -> 2 | S_BLK -> 6 | S_LNK -> 10 | S_FIFO -> 1 | S_SOCK -> 12 in
  let seconds time = Float.to_int (Float.floor time) in
  let record = Buffer.create 80 in
  List.iter
    (fun field -> Buffer.add_int64_le record (Int64.of_int field))
    [ file.st_size; (kind lsl 12) lor file.st_perm; file.st_nlink; file.st_ino; file.st_uid; file.st_gid; file.st_dev;
      seconds file.st_atime; seconds file.st_mtime; seconds file.st_ctime ];
  Buffer.contents record

let xo_status path follows_link address capacity =
  checked (fun () -> answer (record_of ((if follows_link <> 0L then Unix.stat else Unix.lstat) (text_at path))) address capacity)

let xo_file_status descriptor address capacity = with_file descriptor (fun file -> answer (record_of (Unix.fstat file)) address capacity)
let last_descriptor = ref 2L

let xo_open_file path modes =
  let has mode = Int64.logand modes mode <> 0L in
  let access : Unix.open_flag list = if not (has 2L) then [ O_RDONLY ] else [ O_CREAT; (if has 1L then O_RDWR else O_WRONLY) ] in
  let others = List.filter_map (fun (mode, flag) -> if has mode then Some flag else None) Unix.[ (4L, O_TRUNC); (8L, O_APPEND); (16L, O_EXCL) ] in
  checked (fun () ->
      let file = Unix.openfile (text_at path) ((Unix.O_CLOEXEC :: access) @ others) 0o666 in
      last_descriptor := Int64.succ !last_descriptor;
      Hashtbl.add files !last_descriptor file;
      !last_descriptor)

let xo_open path opening = xo_open_file path [| 1L; 6L; 10L |].(Int64.to_int opening)
let xo_close descriptor = with_file descriptor (fun file -> Hashtbl.remove files descriptor; Unix.close file; 0L)

let move_bytes move descriptor address size offset =
  with_file descriptor (fun file ->
      if offset >= 0L then ignore (Unix.lseek file (Int64.to_int offset) SEEK_SET);
      Int64.of_int (move file !memory (Int64.to_int address) (Int64.to_int size)))

let xo_read_at descriptor address capacity offset = move_bytes Unix.read descriptor address capacity offset
let xo_write_at descriptor address size offset = move_bytes Unix.write descriptor address size offset
let xo_read descriptor address capacity = xo_read_at descriptor address capacity (-1L)
let xo_write_some descriptor address size = xo_write_at descriptor address size (-1L)

let xo_change_file change descriptor operand =
  with_file descriptor (fun file ->
      let size = Int64.to_int operand in
      if change > 1L then Unix.fsync file else if change = 0L || size > (Unix.fstat file).st_size then Unix.ftruncate file size;
      0L)

(* To OCaml, two zeros mean the present. *)
let xo_set_times path accessed modified =
  performed (fun () -> Unix.utimes (text_at path) (Int64.to_float accessed +. 1e-6) (Int64.to_float modified))

let xo_set_owner path user group = performed (fun () -> Unix.chown (text_at path) (Int64.to_int user) (Int64.to_int group))

(* The numbers are those of `XoChange`. *)
let xo_change_path change path operand =
  let name = text_at path in
  performed (fun () ->
      match change with
      | 0L -> Unix.mkdir name 0o777
      | 1L -> Unix.rmdir name
      | 2L -> Unix.unlink name
      | 3L -> Unix.utimes name 0.0 0.0
      | 4L -> Unix.chmod name (Int64.to_int operand)
      | 5L -> Unix.rename (text_at operand) name
      | 6L -> Unix.link (text_at operand) name
      | _ -> Unix.symlink (text_at operand) name)
