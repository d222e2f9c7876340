(* Calls from a host, and the values that cross. *)
module Crossing = struct
  (* A value that cannot cross. The export is to blame. *)
  exception Misfit of string

  let lacks_host _ = raise (Misfit "the library needs its host, and `set_host` has not been called")
  let started : (unit, exn) result option ref = ref None

  (* If the library's statements fail, so does every call. *)
  let enter start before after place body =
    let located act = try act () with Misfit reason -> raise (Failed (place ^ reason)) in
    if Option.is_none !started then begin
      started := Some (Ok ());
      try located start with Failed _ as failure -> started := Some (Error failure)
    end;
    Result.iter_error raise (Option.get !started);
    before ();
    Fun.protect ~finally:after (fun () -> located body)

  let whole_of_host = Whole.small
  let whole_to_host number = if Whole.is_int number then Whole.to_int number else raise (Misfit "integer overflow")
  let word_of_host = Int64.of_int
  let word_to_host word = whole_to_host (Whole.of_word word)
  let text_of_host content = if String.is_valid_utf_8 content then text content else raise (Misfit "this string is not UTF-8")
  let text_to_host (text : text) = Bytes.sub_string text.buffer text.start (text.stop - text.start)
  let utf_codepoint_of_host letter = { value = Int64.of_int (Uchar.to_int letter) }
  let utf_codepoint_to_host codepoint = Uchar.of_int (Int64.to_int codepoint.value)
  let bit_array_of_host content : bit_array = { buffer = literal content; start = 0L; stop = Int64.of_int (8 * String.length content) }

  let bit_array_to_host (bits : bit_array) =
    let start = Int64.to_int bits.start and size = Int64.to_int (Int64.sub bits.stop bits.start) in
    if size mod 8 <> 0 then raise (Misfit "this BitArray is not whole bytes");
    String.init (size / 8) (fun index -> Char.chr ((Bytes.get_uint16_be bits.buffer ((start / 8) + index) lsr (8 - (start mod 8))) land 255))
end

