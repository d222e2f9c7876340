(* The values of a program, and the primitives on them. *)

(** Why a call failed, with its place in the source. *)
exception Failed of string

exception Unwinding

let attempt apply closure = try Some (apply closure) with Unwinding -> None

(* For a place that is written before it is read. *)
let blank () = Obj.magic 0
let[@inline never] apart make = make ()
let overflow : (int64 -> unit) ref = ref ignore

module Word = struct
  let[@inline] count bits = Int64.to_int bits land 63
  let[@inline] shift_left value bits = Int64.shift_left value (count bits)
  let[@inline] shift_right value bits = Int64.shift_right value (count bits)
  let[@inline] unsigned_shift_right value bits = Int64.shift_right_logical value (count bits)
  let[@inline] rotate_left value bits = Int64.logor (shift_left value bits) (unsigned_shift_right value (Int64.neg bits))
  let[@inline] unsigned_less left right = Int64.add left Int64.min_int < Int64.add right Int64.min_int

  let[@inline] count_ones value =
    let open Int64 in
    let pairs = sub value (logand (shift_right_logical value 1) 0x5555_5555_5555_5555L) in
    let fours = add (logand pairs 0x3333_3333_3333_3333L) (logand (shift_right_logical pairs 2) 0x3333_3333_3333_3333L) in
    shift_right_logical (mul (logand (add fours (shift_right_logical fours 4)) 0x0F0F_0F0F_0F0F_0F0FL) 0x0101_0101_0101_0101L) 56

  let[@inline] trailing_zeros value = count_ones (Int64.logand (Int64.lognot value) (Int64.pred value))
  let[@inline] smear value bits = Int64.logor value (Int64.shift_right_logical value bits)
  let[@inline] leading_zeros value = count_ones (Int64.lognot (smear (smear (smear (smear (smear (smear value 1) 2) 4) 8) 16) 32))
  let[@inline] upper value = Int64.shift_right_logical value 32
  let[@inline] lower value = Int64.logand value 0xFFFF_FFFFL

  let[@inline] multiply_high left right =
    let open Int64 in
    let middle = add (mul (upper left) (lower right)) (upper (mul (lower left) (lower right))) in
    add (add (mul (upper left) (upper right)) (upper middle)) (upper (add (mul (lower left) (upper right)) (lower middle)))

  let[@inline] of_float (value : float) =
    if value >= 0x1p63 then Int64.max_int else if value > -0x1p63 then Int64.of_float value else if value < 0.0 then Int64.min_int else 0L

  let[@inline] checked_add left right site =
    let sum = Int64.add left right in
    if Int64.logand (Int64.logxor sum left) (Int64.logxor sum right) < 0L then !overflow site;
    sum

  let[@inline] checked_subtract left right site =
    let difference = Int64.sub left right in
    if Int64.logand (Int64.logxor left right) (Int64.logxor left difference) < 0L then !overflow site;
    difference

  let[@inline] checked_multiply left right site =
    let product = Int64.mul left right in
    if left <> 0L && (Int64.div product left <> right || (left = -1L && right = Int64.min_int)) then !overflow site;
    product
end

(* Its bytes, a word that may be read past them, and a word for how many are used. *)
type buffer = bytes

module Store = struct
  external get_word : bytes -> int -> int64 = "%caml_bytes_get64u"
  external set_word : bytes -> int -> int64 -> unit = "%caml_bytes_set64u"

  let[@inline] capacity buffer = Int64.of_int (Bytes.length buffer - 16)
  let[@inline] used buffer = get_word buffer (Bytes.length buffer - 8)
  let[@inline] set_used buffer count = set_word buffer (Bytes.length buffer - 8) count
  let[@inline] load_byte buffer index = Int64.of_int (Char.code (Bytes.unsafe_get buffer (Int64.to_int index)))
  let[@inline] load_word buffer index = get_word buffer (Int64.to_int index)
  let[@inline] store_byte buffer index value = Bytes.unsafe_set buffer (Int64.to_int index) (Char.unsafe_chr (Int64.to_int value land 255))
  let[@inline] store_word buffer index value = set_word buffer (Int64.to_int index) value

  let[@inline] copy target at source from count =
    Bytes.unsafe_blit source (Int64.to_int from) target (Int64.to_int at) (Int64.to_int count)

  let[@inline] make capacity =
    if Word.unsigned_less 0xFFFF_FFFFL capacity then raise Out_of_memory;
    let buffer = Bytes.create (Int64.to_int capacity + 16) in
    set_used buffer 0L;
    buffer
end

let () = assert (not Sys.big_endian && Sys.int_size = 63)

let literal content =
  let buffer = Bytes.extend (Bytes.of_string content) 0 16 in
  Store.set_used buffer (Store.capacity buffer);
  buffer

type bit_array = { buffer : buffer; start : int64; stop : int64 }
type text = { buffer : buffer; start : int; stop : int }
type utf_codepoint = { value : int64 }

let text content = { buffer = literal content; start = 0; stop = String.length content }

(* Builds a list from its front. A cell has the form of a list's, and no one else sees it until it is whole. *)
module Links = struct
  type 'a cell = { item : 'a; mutable rest : 'a list }
  type 'a t = { first : 'a cell; mutable last : 'a cell }

  external to_list : 'a cell -> 'a list = "%identity"

  let[@inline] start () =
    let first = { item = blank (); rest = [] } in
    { first; last = first }

  let[@inline] add links item =
    let cell = { item; rest = [] } in
    links.last.rest <- to_list cell;
    links.last <- cell

  let[@inline] finish links rest =
    links.last.rest <- rest;
    links.first.rest
end

module Row = struct
  let make length filler =
    if length > 0xFFFF_FFFFL then raise Out_of_memory;
    Array.make (Int64.to_int length) filler

  let padded items length filler = Array.append items (Array.make (length - Array.length items) filler)

  (* Nothing says whether the row is shared, so it is always copied. *)
  let splice row index remove insert filler =
    if remove = 0L && insert = 0L then Array.copy row
    else
      let made = make (Int64.add (Int64.of_int (Array.length row)) (Int64.sub insert remove)) filler in
      let index = Int64.to_int index and remove = Int64.to_int remove and insert = Int64.to_int insert in
      Array.blit row 0 made 0 index;
      Array.blit row (index + remove) made (index + insert) (Array.length row - index - remove);
      made
end

(* These two are the types of xo/internal/integer/parts. *)
type digits = Small | Unsigned | Big of buffer
type integer = { low : int64; digits : digits }

(* An Int is an `int` if that holds it, and otherwise an `integer`. *)
module Whole = struct
  type t = private Immediate | Large of int64 * digits

  external small : int -> t = "%identity"
  external to_int : t -> int = "%identity"
  external of_integer : integer -> t = "%identity"
  external to_integer : t -> integer = "%identity"
  external is_int : t -> bool = "%obj_is_int"

  let large_add : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_subtract : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_multiply : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_quotient : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_remainder : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_and : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_or : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_xor : (t -> t -> int64 -> t) ref = ref (blank ())
  let large_compare : (t -> t -> int64 -> int64) ref = ref (blank ())

  let[@inline] of_word low =
    if Int64.of_int (Int64.to_int low) = low then small (Int64.to_int low) else of_integer { low; digits = Small }

  let pack number = if number.digits == Small then of_word number.low else of_integer number
  let unpack number = if is_int number then { low = Int64.of_int (to_int number); digits = Small } else to_integer number
  let[@inline] low number = if is_int number then Int64.of_int (to_int number) else (to_integer number).low
  let[@inline] fits_word number = is_int number || (to_integer number).digits == Small

  (* No case of a match is so far from zero. *)
  let[@inline] key number = if is_int number then to_int number else max_int

  (* Twice the count of its limbs, and one more if it is negative. It is 0 for one that has no buffer. *)
  let label number = match number.digits with Big buffer -> Int64.to_int (Store.get_word buffer 0) | _ -> 0

  let[@inline] saturate number =
    if fits_word number then low number else Int64.add Int64.max_int (Int64.of_int (label (to_integer number) land 1))

  let same_large left right =
    let limbs number = match number.digits with Big buffer -> Bytes.sub buffer 0 (8 + (label number / 2 * 8)) | _ -> Bytes.empty in
    left.low = right.low && (left.digits == Small) = (right.digits == Small) && limbs left = limbs right

  let[@inline] same left right = left == right || ((not (is_int left || is_int right)) && same_large (to_integer left) (to_integer right))
  let[@inline] less left right = if is_int left && is_int right then to_int left < to_int right else !large_compare left right 0L < 0L

  let[@inline] add left right site =
    if is_int left && is_int right then
      let sum = to_int left + to_int right in
      if (sum lxor to_int left) land (sum lxor to_int right) >= 0 then small sum else !large_add left right site
    else !large_add left right site

  let[@inline] subtract left right site =
    if is_int left && is_int right then
      let difference = to_int left - to_int right in
      if (to_int left lxor to_int right) land (to_int left lxor difference) >= 0 then small difference else !large_subtract left right site
    else !large_subtract left right site

  let[@inline] multiply left right site =
    if is_int left && is_int right && Float.abs (Float.of_int (to_int left) *. Float.of_int (to_int right)) < 4e18 then
      small (to_int left * to_int right)
    else !large_multiply left right site

  let[@inline] quotient left right =
    if is_int left && is_int right && to_int right > 0 then small (to_int left / to_int right) else !large_quotient left right 0L

  let[@inline] remainder left right =
    if is_int left && is_int right && to_int right > 0 then small (to_int left mod to_int right) else !large_remainder left right 0L

  let[@inline] logand left right = if is_int left && is_int right then small (to_int left land to_int right) else !large_and left right 0L
  let[@inline] logor left right = if is_int left && is_int right then small (to_int left lor to_int right) else !large_or left right 0L
  let[@inline] logxor left right = if is_int left && is_int right then small (to_int left lxor to_int right) else !large_xor left right 0L
end
