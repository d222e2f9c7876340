%% ETS's match patterns and match specifications.
-module(xo_match_spec).
-export([compile/1, run/2, keys/2, keeps_key/2]).

%% A compiled one is a list of {Head, Pattern, Guards, Body}. Guards and bodies are funs of the object and the bindings.
compile(Clauses) when length(Clauses) >= 0 -> [clause(Clause) || Clause <- Clauses];
compile(_) -> error(badarg).

clause({Head, Guards, [_ | _] = Body}) when length(Guards) >= 0, length(Body) > 0 ->
    Pattern = pattern(Head),
    Bound = lists:usort(variables(Pattern)),
    {Head, Pattern, expressions(Guards, Bound), lists:last(expressions(Body, Bound))};
clause(_) -> error(badarg).

%% Gives {ok, Result} or false.
run([], _) -> false;
run([{_, Pattern, Guards, Body} | Rest], Object) ->
    Bindings = match(Pattern, Object, #{}),
    case Bindings =/= false andalso all_hold(Guards, Object, Bindings) of
        true -> {ok, try Body(Object, Bindings) catch error:_ -> 'EXIT' end};
        false -> run(Rest, Object)
    end.

all_hold([], _, _) -> true;
all_hold(Guards, Object, Bindings) ->
    try lists:all(fun(Guard) -> Guard(Object, Bindings) =:= true end, Guards) catch error:_ -> false end.

%% The only keys that can match, or `any`.
keys(Clauses, Position) ->
    Keys = [key(Pattern, Position) || {_, Pattern, _, _} <- Clauses],
    case lists:member(any, Keys) of
        true -> any;
        false -> [Key || {exactly, Key} <- Keys]
    end.

key({exactly, Object}, Position) when tuple_size(Object) >= Position -> {exactly, element(Position, Object)};
key({tuple, Size, Fields}, Position) when Size >= Position ->
    case lists:nth(Position, Fields) of
        {exactly, _} = Key -> Key;
        _ -> any
    end;
key(_, _) -> any.

%% Whether a clause of the source is sure to give an object with the key that it matched.
keeps_key({Head, _, Body}, Position) ->
    case lists:last(Body) of
        '$_' -> true;
        {const, New} when tuple_size(New) >= Position, tuple_size(Head) >= Position ->
            rebuilds({const, element(Position, New)}, element(Position, Head));
        {New} when tuple_size(New) >= Position ->
            Key = element(Position, New),
            Key =:= {element, Position, '$_'}
                orelse is_tuple(Head) andalso tuple_size(Head) >= Position
                    andalso rebuilds(Key, element(Position, Head));
        _ -> false
    end.

rebuilds({const, Value}, Head) -> pattern(Head) =:= {exactly, Value};
rebuilds({Fields}, Head) when is_tuple(Fields), is_tuple(Head) -> rebuilds(tuple_to_list(Fields), tuple_to_list(Head));
rebuilds([First | Rest], [Head | Tail]) -> rebuilds(First, Head) andalso rebuilds(Rest, Tail);
rebuilds(Expression, Head) -> Expression =:= Head andalso Head =/= '_' andalso not is_tuple(Head).

%% Patterns

pattern('_') -> any;
pattern(Atom) when is_atom(Atom) -> variable(Atom);
pattern([Head | Tail] = List) -> unless_plain(List, [pattern(Head), pattern(Tail)], fun(Parts) -> {cons, Parts} end);
pattern(Tuple) when is_tuple(Tuple) ->
    unless_plain(Tuple, [pattern(Field) || Field <- tuple_to_list(Tuple)],
                 fun(Parts) -> {tuple, tuple_size(Tuple), Parts} end);
pattern(Map) when is_map(Map) -> {map, [{map_key(Key), pattern(Value)} || Key := Value <- Map]};
pattern(Other) -> {exactly, Other}.

map_key(Key) when is_atom(Key) -> pattern(Key) =:= {exactly, Key} orelse error(badarg), Key;
map_key(Key) -> Key.

unless_plain(Whole, Parts, Combine) ->
    case lists:all(fun({exactly, _}) -> true; (_) -> false end, Parts) of
        true -> {exactly, Whole};
        false -> Combine(Parts)
    end.

variable(Atom) ->
    case atom_to_binary(Atom) of
        <<"$0">> -> {variable, 0};
        <<$$, First, Rest/binary>> when First >= $1, First =< $9 -> number(Rest, First - $0, Atom);
        _ -> {exactly, Atom}
    end.

number(<<>>, Number, _) -> {variable, Number};
number(<<Digit, Rest/binary>>, Number, Atom) when Digit >= $0, Digit =< $9 ->
    number(Rest, Number * 10 + Digit - $0, Atom);
number(_, _, Atom) -> {exactly, Atom}.

variables({variable, Number}) -> [Number];
variables({cons, Parts}) -> lists:flatmap(fun variables/1, Parts);
variables({tuple, _, Parts}) -> lists:flatmap(fun variables/1, Parts);
variables({map, Entries}) -> [Number || {_, Part} <- Entries, Number <- variables(Part)];
variables(_) -> [].

match(_, _, false) -> false;
match(any, _, Bindings) -> Bindings;
match({exactly, Value}, Value, Bindings) -> Bindings;
match({variable, Number}, Value, Bindings) ->
    case Bindings of
        #{Number := Earlier} -> Earlier =:= Value andalso Bindings;
        _ -> Bindings#{Number => Value}
    end;
match({cons, [First, Rest]}, [Head | Tail], Bindings) -> match(Rest, Tail, match(First, Head, Bindings));
match({tuple, Size, Fields}, Tuple, Bindings) when tuple_size(Tuple) =:= Size ->
    match_fields(Fields, 1, Tuple, Bindings);
match({map, []}, Map, Bindings) when is_map(Map) -> Bindings;
match({map, [{Key, Part} | Rest]}, Map, Bindings) when is_map_key(Key, Map) ->
    match({map, Rest}, Map, match(Part, map_get(Key, Map), Bindings));
match(_, _, _) -> false.

match_fields([], _, _, Bindings) -> Bindings;
match_fields([Field | Rest], Position, Tuple, Bindings) ->
    match_fields(Rest, Position + 1, Tuple, match(Field, element(Position, Tuple), Bindings)).

%% Expressions

expressions(Sources, Bound) -> [expression(Source, Bound) || Source <- Sources].

expression('$_', _) -> fun(Object, _) -> Object end;
expression('$$', Bound) -> fun(_, Bindings) -> [map_get(Number, Bindings) || Number <- Bound] end;
expression(Atom, Bound) when is_atom(Atom) ->
    case variable(Atom) of
        {variable, Number} ->
            lists:member(Number, Bound) orelse error(badarg),
            fun(_, Bindings) -> map_get(Number, Bindings) end;
        _ -> constant(Atom)
    end;
expression({const, Value}, _) -> constant(Value);
expression({Fields}, Bound) when is_tuple(Fields) -> applied(fun erlang:list_to_tuple/1, tuple_to_list(Fields), Bound);
expression([Head | Tail], Bound) -> applied(fun([First, Rest]) -> [First | Rest] end, [Head, Tail], Bound);
expression(Map, Bound) when is_map(Map) ->
    applied(fun maps:from_list/1, [{{Key, Value}} || Key := Value <- Map], Bound);
expression(Call, Bound) when is_tuple(Call) ->
    case tuple_to_list(Call) of
        ['andalso' | [_ | _] = Operands] -> short_circuit(false, expressions(Operands, Bound));
        ['orelse' | [_ | _] = Operands] -> short_circuit(true, expressions(Operands, Bound));
        [Name | Arguments] -> applied(function(Name, length(Arguments)), Arguments, Bound);
        [] -> error(badarg)
    end;
expression(Other, _) -> constant(Other).

constant(Value) -> fun(_, _) -> Value end.

applied(Function, Sources, Bound) ->
    Arguments = expressions(Sources, Bound),
    fun(Object, Bindings) -> Function([Argument(Object, Bindings) || Argument <- Arguments]) end.

short_circuit(Decisive, []) -> constant(not Decisive);
short_circuit(Decisive, [First | Others]) ->
    Rest = short_circuit(Decisive, Others),
    fun(Object, Bindings) ->
        case First(Object, Bindings) of
            Decisive -> Decisive;
            Truth when is_boolean(Truth) -> Rest(Object, Bindings)
        end
    end.

%% As a fun of the list of its arguments.
function('and', Count) when Count > 0 -> fun(Truths) -> lists:foldl(fun(A, B) -> A and B end, true, Truths) end;
function('or', Count) when Count > 0 -> fun(Truths) -> lists:foldl(fun(A, B) -> A or B end, false, Truths) end;
function(self, 0) -> fun([]) -> self() end;
function(node, 0) -> fun([]) -> node() end;
function(Name, 1) -> Fun = unary(Name), fun([A]) -> Fun(A) end;
function(Name, 2) -> Fun = binary(Name), fun([A, B]) -> Fun(A, B) end;
function(is_record, 3) -> fun([A, Tag, Size]) -> is_record(A, Tag, Size) end;
function(is_integer, 3) -> fun([A, Lowest, Highest]) -> is_integer(A, Lowest, Highest) end;
function(binary_part, 3) -> fun([A, Start, Size]) -> binary_part(A, Start, Size) end;
function(_, _) -> error(badarg).

unary(is_atom) -> fun erlang:is_atom/1;
unary(is_binary) -> fun erlang:is_binary/1;
unary(is_bitstring) -> fun erlang:is_bitstring/1;
unary(is_boolean) -> fun erlang:is_boolean/1;
unary(is_float) -> fun erlang:is_float/1;
unary(is_function) -> fun erlang:is_function/1;
unary(is_integer) -> fun erlang:is_integer/1;
unary(is_list) -> fun erlang:is_list/1;
unary(is_map) -> fun erlang:is_map/1;
unary(is_number) -> fun erlang:is_number/1;
unary(is_pid) -> fun erlang:is_pid/1;
unary(is_port) -> fun erlang:is_port/1;
unary(is_reference) -> fun erlang:is_reference/1;
unary(is_tuple) -> fun erlang:is_tuple/1;
unary(abs) -> fun erlang:abs/1;
unary(bit_size) -> fun erlang:bit_size/1;
unary(byte_size) -> fun erlang:byte_size/1;
unary(ceil) -> fun erlang:ceil/1;
unary(float) -> fun erlang:float/1;
unary(floor) -> fun erlang:floor/1;
unary(hd) -> fun erlang:hd/1;
unary(length) -> fun erlang:length/1;
unary(map_size) -> fun erlang:map_size/1;
unary(node) -> fun erlang:node/1;
unary(round) -> fun erlang:round/1;
unary(size) -> fun erlang:size/1;
unary(tl) -> fun erlang:tl/1;
unary(trunc) -> fun erlang:trunc/1;
unary(tuple_size) -> fun erlang:tuple_size/1;
unary('+') -> fun erlang:'+'/1;
unary('-') -> fun erlang:'-'/1;
unary('not') -> fun erlang:'not'/1;
unary('bnot') -> fun erlang:'bnot'/1;
unary(_) -> error(badarg).

binary('+') -> fun erlang:'+'/2;
binary('-') -> fun erlang:'-'/2;
binary('*') -> fun erlang:'*'/2;
binary('/') -> fun erlang:'/'/2;
binary('div') -> fun erlang:'div'/2;
binary('rem') -> fun erlang:'rem'/2;
binary('band') -> fun erlang:'band'/2;
binary('bor') -> fun erlang:'bor'/2;
binary('bxor') -> fun erlang:'bxor'/2;
binary('bsl') -> fun erlang:'bsl'/2;
binary('bsr') -> fun erlang:'bsr'/2;
binary('xor') -> fun erlang:'xor'/2;
binary('==') -> fun erlang:'=='/2;
binary('/=') -> fun erlang:'/='/2;
binary('=:=') -> fun erlang:'=:='/2;
binary('=/=') -> fun erlang:'=/='/2;
binary('<') -> fun erlang:'<'/2;
binary('=<') -> fun erlang:'=<'/2;
binary('>') -> fun erlang:'>'/2;
binary('>=') -> fun erlang:'>='/2;
binary(binary_part) -> fun erlang:binary_part/2;
binary(element) -> fun erlang:element/2;
binary(is_function) -> fun erlang:is_function/2;
binary(is_map_key) -> fun erlang:is_map_key/2;
binary(map_get) -> fun erlang:map_get/2;
binary(max) -> fun erlang:max/2;
binary(min) -> fun erlang:min/2;
binary(_) -> error(badarg).
