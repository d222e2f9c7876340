%% The functions of `erlang`, but for guards, and for those that xo/internal/erlang/erlang.xo has in full.
-module(erlang).
-export(['++'/2, '--'/2, append/2, subtract/2]).
-export([atom_to_binary/2, atom_to_list/1, binary_to_atom/2, binary_to_existing_atom/1, binary_to_existing_atom/2,
         list_to_atom/1, list_to_existing_atom/1]).
-export([integer_to_list/1, integer_to_list/2, list_to_integer/1, list_to_integer/2, list_to_float/1,
         float_to_binary/1, float_to_binary/2, float_to_list/1, float_to_list/2]).
-export([binary_to_list/1, binary_to_list/3, bitstring_to_list/1, list_to_binary/1, list_to_bitstring/1,
         iolist_size/1, iolist_to_iovec/1, split_binary/2, decode_packet/3]).
-export([append_element/2, delete_element/2, insert_element/3, make_tuple/2, make_tuple/3]).
-export([error/2, error/3, nif_error/1, nif_error/2, raise/3, halt/1, halt/2]).
-export([apply/2, apply/3, make_fun/3, function_exported/3, module_loaded/1, fun_info/1, fun_info/2]).
-export([date/0, time/0, localtime/0, universaltime/0, localtime_to_universaltime/1, localtime_to_universaltime/2,
         universaltime_to_localtime/1, posixtime_to_universaltime/1, universaltime_to_posixtime/1,
         now/0, time_offset/0, time_offset/1]).
-export([unique_integer/1, system_info/1, garbage_collect/0, garbage_collect/1, garbage_collect/2, memory/0,
         memory/1, statistics/1]).
-export([phash2/1, phash2/2, crc32/1, crc32/2, crc32_combine/3, adler32/1, adler32/2, adler32_combine/3,
         md5/1, md5_init/0, md5_update/2, md5_final/1]).
-export([term_to_binary/1, term_to_binary/2, term_to_iovec/1, term_to_iovec/2, external_size/1, external_size/2,
         binary_to_term/1, binary_to_term/2]).
-export([pid_to_list/1, list_to_pid/1, ref_to_list/1, fun_to_list/1, display/1]).
-export([nodes/0, nodes/1, is_alive/0, get_cookie/0, disconnect_node/1]).

-include("erlang_processes.hrl").
-include("erlang_ports.hrl").

-define(TYPED, xo@internal@erlang@erlang).
-define(MACHINE, xo@internal@term@machine).
-define(NAMED, xo@internal@term@named).
-define(DAYS, xo@internal@number@calendar).
-define(SECONDS_PER_DAY, 86400).

%% Lists

'++'([Head | Tail], Rest) -> [Head | '++'(Tail, Rest)];
'++'([], Rest) -> Rest;
'++'(_, _) -> error(badarg).

'--'(Items, Unwanted) when length(Items) >= 0 -> without_counted(Items, count_each(Unwanted, #{}));
'--'(_, _) -> error(badarg).

count_each([Item | Rest], Counts) ->
    case Counts of
        #{Item := Count} -> count_each(Rest, Counts#{Item := Count + 1});
        _ -> count_each(Rest, Counts#{Item => 1})
    end;
count_each([], Counts) -> Counts;
count_each(_, _) -> error(badarg).

without_counted([Item | Rest], Counts) ->
    case Counts of
        #{Item := Count} when Count > 0 -> without_counted(Rest, Counts#{Item := Count - 1});
        _ -> [Item | without_counted(Rest, Counts)]
    end;
without_counted([], _) -> [].

append(First, Second) -> '++'(First, Second).

subtract(Items, Unwanted) -> '--'(Items, Unwanted).

%% Atoms

atom_to_binary(Atom, latin1) -> list_to_binary(atom_to_list(Atom));
atom_to_binary(Atom, Encoding) when Encoding =:= utf8; Encoding =:= unicode -> atom_to_binary(Atom);
atom_to_binary(_, _) -> error(badarg).

atom_to_list(Atom) -> [Character || <<Character/utf8>> <= atom_to_binary(Atom)].

binary_to_atom(Name, latin1) -> list_to_atom(binary_to_list(Name));
binary_to_atom(Name, Encoding) when Encoding =:= utf8; Encoding =:= unicode -> binary_to_atom(Name);
binary_to_atom(_, _) -> error(badarg).

list_to_atom(Name) -> binary_to_atom(characters_as_utf8(Name, <<>>)).

%% There is no table of atoms that could fill up, so every atom counts as existing.
binary_to_existing_atom(Name) -> binary_to_atom(Name).

binary_to_existing_atom(Name, Encoding) -> binary_to_atom(Name, Encoding).

list_to_existing_atom(Name) -> list_to_atom(Name).

characters_as_utf8([Character | Rest], Text) -> characters_as_utf8(Rest, <<Text/binary, Character/utf8>>);
characters_as_utf8([], Text) -> Text;
characters_as_utf8(_, _) -> error(badarg).

%% Numbers

integer_to_list(Integer) -> binary_to_list(integer_to_binary(Integer)).

integer_to_list(Integer, Base) -> binary_to_list(integer_to_binary(Integer, Base)).

list_to_integer(Digits) -> binary_to_integer(characters_as_utf8(Digits, <<>>)).

list_to_integer(Digits, Base) -> binary_to_integer(characters_as_utf8(Digits, <<>>), Base).

list_to_float(Digits) -> binary_to_float(characters_as_utf8(Digits, <<>>)).

float_to_binary(Float) -> float_to_binary(Float, []).

float_to_binary(Float, Options) -> xo_float_text:format(Float, Options).

float_to_list(Float) -> float_to_list(Float, []).

float_to_list(Float, Options) -> binary_to_list(float_to_binary(Float, Options)).

%% Binaries

binary_to_list(Binary) when is_binary(Binary) -> [Byte || <<Byte>> <= Binary];
binary_to_list(_) -> error(badarg).

binary_to_list(Binary, First, Last) when is_integer(First), is_integer(Last), First =< Last ->
    binary_to_list(binary_part(Binary, First - 1, Last - First + 1));
binary_to_list(_, _, _) -> error(badarg).

bitstring_to_list(Bits) when is_binary(Bits) -> binary_to_list(Bits);
bitstring_to_list(Bits) ->
    <<Bytes:(bit_size(Bits) div 8)/binary, Rest/bits>> = Bits,
    binary_to_list(Bytes) ++ [Rest].

list_to_binary(Data) when is_list(Data) -> iolist_to_binary(Data);
list_to_binary(_) -> error(badarg).

list_to_bitstring(Data) when is_list(Data) -> append_bits(Data, <<>>);
list_to_bitstring(_) -> error(badarg).

append_bits([Byte | Rest], Bits) when is_integer(Byte, 0, 255) -> append_bits(Rest, <<Bits/bits, Byte>>);
append_bits([First | Rest], Bits) -> append_bits(Rest, append_bits(First, Bits));
append_bits([], Bits) -> Bits;
append_bits(More, Bits) -> <<Bits/bits, More/bits>>.

iolist_size(Data) -> add_iolist_size(Data, 0).

add_iolist_size([Byte | Rest], Size) when is_integer(Byte, 0, 255) -> add_iolist_size(Rest, Size + 1);
add_iolist_size([First | Rest], Size) -> add_iolist_size(Rest, add_iolist_size(First, Size));
add_iolist_size([], Size) -> Size;
add_iolist_size(Binary, Size) when is_binary(Binary) -> Size + byte_size(Binary);
add_iolist_size(_, _) -> error(badarg).

iolist_to_iovec(Data) -> [Binary || Binary <- [iolist_to_binary(Data)], Binary =/= <<>>].

split_binary(Bits, Position) ->
    case Bits of
        <<First:Position/binary, Second/bits>> -> {First, Second};
        _ -> error(badarg)
    end.

decode_packet(Type, Binary, Options) -> xo_packet:decode(Type, Binary, Options).

%% Tuples

append_element(Tuple, Item) -> list_to_tuple(tuple_to_list(Tuple) ++ [Item]).

delete_element(Position, Tuple) when is_integer(Position, 1, tuple_size(Tuple)) ->
    list_to_tuple(splice_elements(Position, tuple_to_list(Tuple), fun tl/1));
delete_element(_, _) -> error(badarg).

insert_element(Position, Tuple, Item) when is_integer(Position, 1, tuple_size(Tuple) + 1) ->
    list_to_tuple(splice_elements(Position, tuple_to_list(Tuple), fun(Rest) -> [Item | Rest] end));
insert_element(_, _, _) -> error(badarg).

splice_elements(1, Items, Change) -> Change(Items);
splice_elements(Position, [First | Rest], Change) -> [First | splice_elements(Position - 1, Rest, Change)].

make_tuple(Size, Item) when is_integer(Size, 0, 16#FFFFFF) -> list_to_tuple(gleam@list:repeat(Item, Size));
make_tuple(_, _) -> error(badarg).

make_tuple(Size, Default, Items) -> set_elements(Items, make_tuple(Size, Default)).

set_elements([{Position, Item} | Rest], Tuple) -> set_elements(Rest, setelement(Position, Tuple, Item));
set_elements([], Tuple) -> Tuple;
set_elements(_, _) -> error(badarg).

%% Exceptions. What more these are given is for the stack trace.

error(Reason, _Arguments) -> error(Reason).

error(Reason, _Arguments, _Options) -> error(Reason).

nif_error(Reason) -> error(Reason).

nif_error(Reason, _Arguments) -> error(Reason).

raise(error, Reason, Trace) when is_list(Trace) -> error(Reason);
raise(exit, Reason, Trace) when is_list(Trace) -> exit(Reason);
raise(throw, Reason, Trace) when is_list(Trace) -> throw(Reason);
raise(_, _, _) -> badarg.

halt(Status) when is_integer(Status), Status >= 0 -> ?TYPED:halt(Status);
halt(abort) -> ?TYPED:halt(134);
halt(Slogan) ->
    gleam@io:println_error(characters_as_utf8(Slogan, <<>>)),
    ?TYPED:halt(1).

%% The options say whether to wait for output, which never waits here.
halt(Status, Options) when is_list(Options) -> halt(Status);
halt(_, _) -> error(badarg).

%% Funs

apply(Fun, []) -> Fun();
apply(Fun, [A]) -> Fun(A);
apply(Fun, [A, B]) -> Fun(A, B);
apply(Fun, [A, B, C]) -> Fun(A, B, C);
apply(Fun, [A, B, C, D]) -> Fun(A, B, C, D);
apply(Fun, [A, B, C, D, E]) -> Fun(A, B, C, D, E);
apply(Fun, [A, B, C, D, E, F]) -> Fun(A, B, C, D, E, F);
apply(Fun, [A, B, C, D, E, F, G]) -> Fun(A, B, C, D, E, F, G);
apply(Fun, [A, B, C, D, E, F, G, H]) -> Fun(A, B, C, D, E, F, G, H);
apply(Fun, [A, B, C, D, E, F, G, H, I]) -> Fun(A, B, C, D, E, F, G, H, I);
apply(Fun, [A, B, C, D, E, F, G, H, I, J]) -> Fun(A, B, C, D, E, F, G, H, I, J);
apply(Fun, [A, B, C, D, E, F, G, H, I, J, K]) -> Fun(A, B, C, D, E, F, G, H, I, J, K);
apply(Fun, [A, B, C, D, E, F, G, H, I, J, K, L]) -> Fun(A, B, C, D, E, F, G, H, I, J, K, L);
apply(_, Arguments) when length(Arguments) > 12 -> error({unsupported, {arity, length(Arguments)}});
apply(_, _) -> error(badarg).

apply(Module, Name, Arguments) -> apply(make_fun(Module, Name, length(Arguments)), Arguments).

make_fun(Module, Name, Arity) when is_atom(Module), is_atom(Name), is_integer(Arity, 0, 255) ->
    ?NAMED:find_any(Module, Name, Arity);
make_fun(_, _, _) -> error(badarg).

%% It goes by way of find_any, which has the compiler keep the functions that the program names.
function_exported(Module, Name, Arity) when is_atom(Module), is_atom(Name), is_integer(Arity) ->
    ?NAMED:has(Module, Name, Arity) andalso is_function(?NAMED:find_any(Module, Name, Arity));
function_exported(_, _, _) -> error(badarg).

module_loaded(Module) when is_atom(Module) -> code:module_status(Module) =:= loaded;
module_loaded(_) -> error(badarg).

fun_info(Fun) -> [fun_info(Fun, Item) || Item <- [module, name, arity, type]].

fun_info(Fun, arity) -> {arity, ?MACHINE:arity(Fun)};
fun_info(Fun, module) when is_function(Fun) -> {module, program};
fun_info(Fun, type) when is_function(Fun) -> {type, local};
fun_info(Fun, name) when is_function(Fun) ->
    {name, binary_to_atom(<<"-fun-", (integer_to_binary(?MACHINE:code_number(Fun)))/binary, "-">>)};
fun_info(Fun, Item) when is_function(Fun) -> error({unsupported, Item});
fun_info(_, _) -> error(badarg).

%% Time

date() -> element(1, localtime()).

time() -> element(2, localtime()).

localtime() -> posixtime_to_universaltime(erlang:system_time(second) + xo@internal@os:utc_offset()).

universaltime() -> posixtime_to_universaltime(erlang:system_time(second)).

%% The runtime knows only the offset that the zone has now.
localtime_to_universaltime(Local) ->
    posixtime_to_universaltime(universaltime_to_posixtime(Local) - xo@internal@os:utc_offset()).

localtime_to_universaltime(Local, IsSummer) when is_boolean(IsSummer); IsSummer =:= undefined ->
    localtime_to_universaltime(Local);
localtime_to_universaltime(_, _) -> error(badarg).

universaltime_to_localtime(Universal) ->
    posixtime_to_universaltime(universaltime_to_posixtime(Universal) + xo@internal@os:utc_offset()).

posixtime_to_universaltime(Seconds) ->
    Days = ?DAYS:floor_divide(Seconds, ?SECONDS_PER_DAY),
    InDay = Seconds - Days * ?SECONDS_PER_DAY,
    {?DAYS:to_date(Days), {InDay div 3600, InDay div 60 rem 60, InDay rem 60}}.

universaltime_to_posixtime({Date, {Hour, Minute, Second}})
  when is_integer(Hour, 0, 23), is_integer(Minute, 0, 59), is_integer(Second, 0, 59) ->
    Days = ?DAYS:to_days(Date),
    ?DAYS:to_date(Days) =:= Date orelse error(badarg),
    Days * ?SECONDS_PER_DAY + Hour * 3600 + Minute * 60 + Second;
universaltime_to_posixtime(_) -> error(badarg).

%% It waits for the clock to move, so that the next call gives another time.
now() -> next_timestamp(erlang:timestamp()).

next_timestamp(Start) ->
    case erlang:timestamp() of
        Start -> next_timestamp(Start);
        Later -> Later
    end.

time_offset() -> erlang:system_time() - erlang:monotonic_time().

time_offset(Unit) -> erlang:convert_time_unit(time_offset(), native, Unit).

%% The system

unique_integer([Modifier | Rest]) when Modifier =:= positive; Modifier =:= monotonic -> unique_integer(Rest);
unique_integer([]) -> ?TYPED:unique_integer();
unique_integer(_) -> error(badarg).

system_info(otp_release) -> "29";
system_info(version) -> "17.0";
system_info(machine) -> "BEAM";
system_info(system_version) -> "Erlang/OTP 29 [xo]\n";
system_info(system_architecture) ->
    case ?MACHINE:is_native() of
        true -> "unknown-unknown-linux-gnu";
        false -> "wasm32-unknown-wasi"
    end;
system_info(Item) when Item =:= wordsize; Item =:= {wordsize, internal}; Item =:= {wordsize, external} -> 8;
system_info(Item) when Item =:= schedulers; Item =:= schedulers_online -> ?MACHINE:schedulers();
system_info(Item)
  when Item =:= logical_processors; Item =:= logical_processors_available; Item =:= logical_processors_online ->
    unknown;
system_info(os_type) -> os:type();
system_info(start_time) -> 0;
system_info(process_count) -> length(processes());
system_info(endian) -> little;
system_info(Item) when Item =:= build_type; Item =:= emu_type -> opt;
system_info(debug_compiled) -> false;
system_info(Item) when Item =:= port_count; Item =:= creation -> 0;
system_info(time_warp_mode) -> multi_time_warp;
system_info(Item) -> error({unsupported, Item}).

%% As in an emulator whose allocators keep no counts.
memory() -> error(notsup).

memory(_) -> error(notsup).

statistics(wall_clock) ->
    Now = erlang:monotonic_time(millisecond),
    Last = xo@internal@term@shared:get(wall_clock, 0),
    xo@internal@term@shared:put(wall_clock, Now),
    {Now, Now - Last};
statistics(Item) when Item =:= scheduler_wall_time; Item =:= scheduler_wall_time_all -> undefined;
statistics(Item) when is_atom(Item) -> error({unsupported, Item});
statistics(_) -> error(badarg).

%% Memory is freed without being asked for.
garbage_collect() -> true.

garbage_collect(Pid) -> is_process_alive(Pid).

garbage_collect(Pid, []) -> garbage_collect(Pid);
garbage_collect(Pid, [{type, _} | Options]) -> garbage_collect(Pid, Options);
garbage_collect(_, [Option | _]) -> error({unsupported, Option}).

%% Nodes, of which this is the only one

nodes() -> [].

nodes(Kind) when is_atom(Kind) -> nodes([Kind]);
nodes(Kinds) ->
    xo_processes:allow_only([visible, hidden, connected, this, known], Kinds),
    [node() || lists:member(this, Kinds) orelse lists:member(known, Kinds)].

is_alive() -> false.

get_cookie() -> nocookie.

disconnect_node(_) -> ignored.

%% Hashes

phash2(Term) -> phash2(Term, 1 bsl 27).

phash2(Term, Range) when is_integer(Range, 1, 1 bsl 32) -> xo@internal@term@portable_hash:hash(Term) rem Range;
phash2(_, _) -> error(badarg).

crc32(Data) -> crc32(0, Data).

crc32(Earlier, Data) -> xo@internal@term@checksum:crc32(checksum_word(Earlier), iolist_to_binary(Data)).

crc32_combine(First, Second, SecondSize) ->
    xo@internal@term@checksum:combine_crc32(checksum_word(First), checksum_word(Second), checksum_word(SecondSize)).

adler32(Data) -> adler32(1, Data).

adler32(Earlier, Data) -> xo@internal@term@checksum:adler32(checksum_word(Earlier), iolist_to_binary(Data)).

adler32_combine(First, Second, SecondSize) ->
    xo@internal@term@checksum:combine_adler32(checksum_word(First), checksum_word(Second), checksum_word(SecondSize)).

checksum_word(Value) when is_integer(Value, 0, 16#FFFFFFFF) -> Value;
checksum_word(_) -> error(badarg).

md5(Data) -> ?MACHINE:md5(iolist_to_binary(Data)).

%% A context has to be a binary, so it is the data so far.
md5_init() -> <<>>.

md5_update(Context, Data) -> <<Context/binary, (iolist_to_binary(Data))/binary>>.

md5_final(Context) -> ?MACHINE:md5(Context).

%% The external format

term_to_binary(Term) -> term_to_binary(Term, []).

term_to_binary(Term, Options) -> xo_term_encoder:encode(Term, Options).

term_to_iovec(Term) -> [term_to_binary(Term)].

term_to_iovec(Term, Options) -> [term_to_binary(Term, Options)].

external_size(Term) -> byte_size(term_to_binary(Term)).

external_size(Term, Options) -> byte_size(term_to_binary(Term, Options)).

binary_to_term(Binary) -> binary_to_term(Binary, []).

binary_to_term(Binary, Options) -> xo_term_decoder:decode(Binary, Options).

%% Text

pid_to_list(Pid) when is_pid(Pid) -> binary_to_list(?MACHINE:identity_text(Pid));
pid_to_list(_) -> error(badarg).

%% The parts are those of `describe` in xo/internal/process/identity.xo.
list_to_pid([$< | Text]) ->
    case dotted_numbers(Text) of
        [Home, Slot, Serial] when Home < 255, Slot < 1 bsl 26, Serial < 1 bsl 29 ->
            ?MACHINE:pid_from_number(((Serial * 256 + Home) bsl 26) + Slot);
        _ -> error(badarg)
    end;
list_to_pid(_) -> error(badarg).

dotted_numbers(Text) ->
    case lists:splitwith(fun(Char) -> is_integer(Char, $0, $9) end, Text) of
        {Digits, [$. | Rest]} -> [list_to_integer(Digits) | dotted_numbers(Rest)];
        {Digits, ">"} -> [list_to_integer(Digits)];
        _ -> error(badarg)
    end.

fun_to_list(Fun) -> "#Fun<" ++ integer_to_list(?MACHINE:arity(Fun)) ++ ">".

ref_to_list(Reference) when is_reference(Reference) -> binary_to_list(?MACHINE:identity_text(Reference));
ref_to_list(_) -> error(badarg).

display(Term) ->
    gleam@io:println(characters_as_utf8(lists:flatten(io_lib:format("~0p", [Term])), <<>>)),
    true.
