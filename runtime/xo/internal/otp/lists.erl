%% Functions on lists. Plain sorting is in xo/internal/erlang/lists.xo.
-module(lists).
-export([all/2, any/2, append/1, append/2, concat/1, delete/2, droplast/1, dropwhile/2, duplicate/2, enumerate/1,
         enumerate/2, enumerate/3, filter/2, filtermap/2, flatlength/1, flatmap/2, flatten/1, flatten/2, foldl/3,
         foldr/3, foreach/2, join/2, keydelete/3, keyfind/3, keymap/3, keymember/3, keymerge/3, keyreplace/4,
         keysearch/3, keysort/2, keystore/4, keytake/3, last/1, map/2, mapfoldl/3, mapfoldr/3, max/1, member/2,
         merge/1, merge/2, merge/3, merge3/3, min/1, nth/2, nthtail/2, partition/2, prefix/2, reverse/1, reverse/2,
         search/2, seq/2, seq/3, split/2, splitwith/2, sublist/2, sublist/3, subtract/2, suffix/2, sum/1,
         takewhile/2, ukeymerge/3, ukeysort/2, umerge/1, umerge/2, umerge/3, umerge3/3, uniq/1, uniq/2, unzip/1,
         unzip3/1, usort/1, usort/2, zf/2, zip/2, zip/3, zip3/3, zip3/4, zipwith/3, zipwith/4, zipwith3/4,
         zipwith3/5]).

-define(IS_POSITION(N), is_integer(N), N > 0).

%% Making lists

append([]) -> [];
append([Last]) -> Last;
append([First | Rest]) -> First ++ append(Rest).

append(Front, Back) -> Front ++ Back.

concat(Things) -> flatmap(fun characters_of/1, Things).

characters_of(Thing) when is_list(Thing) -> Thing;
characters_of(Thing) when is_atom(Thing) -> atom_to_list(Thing);
characters_of(Thing) when is_integer(Thing) -> integer_to_list(Thing);
characters_of(Thing) when is_float(Thing) -> float_to_list(Thing).

duplicate(Count, Item) when is_integer(Count), Count >= 0 -> duplicate(Count, Item, []).

duplicate(0, _, Made) -> Made;
duplicate(Count, Item, Made) -> duplicate(Count - 1, Item, [Item | Made]).

enumerate(Items) -> enumerate(1, 1, Items).

enumerate(Index, Items) -> enumerate(Index, 1, Items).

enumerate(Index, Step, Items) when is_integer(Index), is_integer(Step) -> numbered(Index, Step, Items).

numbered(_, _, []) -> [];
numbered(Index, Step, [Item | Rest]) -> [{Index, Item} | numbered(Index + Step, Step, Rest)].

join(_, []) -> [];
join(_, [Last]) -> [Last];
join(Separator, [Item | Rest]) -> [Item, Separator | join(Separator, Rest)].

reverse(Items) when is_list(Items) -> reverse(Items, []).

reverse([], Tail) -> Tail;
reverse([Item | Rest], Tail) -> reverse(Rest, [Item | Tail]);
reverse(_, _) -> error(badarg).

seq(From, To) when is_integer(From), is_integer(To), To >= From - 1 -> count_back(To - From + 1, To, 1, []).

seq(From, To, Step) when is_integer(From), is_integer(To), is_integer(Step),
                         (Step > 0 andalso To >= From - Step) orelse (Step < 0 andalso To =< From - Step) ->
    Count = (To - From + Step) div Step,
    count_back(Count, From + (Count - 1) * Step, Step, []);
seq(Only, Only, 0) when is_integer(Only) -> [Only];
seq(_, _, _) -> error(badarg).

count_back(0, _, _, Made) -> Made;
count_back(Count, Number, Step, Made) -> count_back(Count - 1, Number - Step, Step, [Number | Made]).

flatten(Deep) when is_list(Deep) -> flatten_onto(Deep, []).

flatten(Deep, Tail) when is_list(Deep), is_list(Tail) -> flatten_onto(Deep, Tail).

flatten_onto([], Tail) -> Tail;
flatten_onto([Inner | Rest], Tail) when is_list(Inner) -> flatten_onto(Inner, flatten_onto(Rest, Tail));
flatten_onto([Item | Rest], Tail) -> [Item | flatten_onto(Rest, Tail)].

flatlength(Deep) -> count_leaves(Deep, 0).

count_leaves([], Count) -> Count;
count_leaves([Inner | Rest], Count) when is_list(Inner) -> count_leaves(Rest, count_leaves(Inner, Count));
count_leaves([_ | Rest], Count) -> count_leaves(Rest, Count + 1).

%% Parts of lists

delete(_, []) -> [];
delete(Item, [Item | Rest]) -> Rest;
delete(Item, [Other | Rest]) -> [Other | delete(Item, Rest)].

droplast([_]) -> [];
droplast([Item | Rest]) -> [Item | droplast(Rest)].

last([Item]) -> Item;
last([_ | Rest]) -> last(Rest).

nth(1, [Item | _]) -> Item;
nth(Position, [_ | Rest]) when ?IS_POSITION(Position) -> nth(Position - 1, Rest).

nthtail(0, Items) when is_list(Items) -> Items;
nthtail(1, [_ | Rest]) -> Rest;
nthtail(Count, [_ | Rest]) when ?IS_POSITION(Count) -> nthtail(Count - 1, Rest).

split(Count, Items) when is_integer(Count), Count >= 0, is_list(Items) -> split(Count, Items, []);
split(_, _) -> error(badarg).

split(0, Rest, Front) -> {reverse(Front, []), Rest};
split(Count, [Item | Rest], Front) -> split(Count - 1, Rest, [Item | Front]);
split(_, [], _) -> error(badarg).

sublist(Items, Length) when is_list(Items), is_integer(Length) -> take(Length, Items).

sublist(Items, 1, Length) when is_integer(Length), Length >= 0 -> sublist(Items, Length);
sublist([], Start, _) when is_integer(Start), Start > 1 -> [];
sublist([_ | Rest], Start, Length) when is_integer(Start), Start > 1 -> sublist(Rest, Start - 1, Length).

take(0, _) -> [];
take(Count, []) when Count > 0 -> [];
take(Count, [Item | Rest]) when Count > 0 -> [Item | take(Count - 1, Rest)].

subtract(Items, Unwanted) -> Items -- Unwanted.

uniq(Items) -> uniq(fun(Item) -> Item end, Items).

uniq(KeyOf, Items) when is_function(KeyOf, 1) -> unseen(KeyOf, Items, #{}).

unseen(_, [], _) -> [];
unseen(KeyOf, [Item | Rest], Seen) ->
    Key = KeyOf(Item),
    case is_map_key(Key, Seen) of
        true -> unseen(KeyOf, Rest, Seen);
        false -> [Item | unseen(KeyOf, Rest, Seen#{Key => []})]
    end.

%% Questions

member(_, []) -> false;
member(Item, [Item | _]) -> true;
member(Item, [_ | Rest]) -> member(Item, Rest);
member(_, _) -> error(badarg).

prefix([Item | Front], [Item | Rest]) -> prefix(Front, Rest);
prefix([], Items) when is_list(Items) -> true;
prefix([_ | _], Items) when is_list(Items) -> false.

suffix(Back, Items) ->
    Extra = length(Items) - length(Back),
    Extra >= 0 andalso nthtail(Extra, Items) =:= Back.

max([First | Rest]) -> greatest(Rest, First).

greatest([], Best) -> Best;
greatest([Item | Rest], Best) -> greatest(Rest, erlang:max(Best, Item)).

min([First | Rest]) -> least(Rest, First).

least([], Best) -> Best;
least([Item | Rest], Best) -> least(Rest, erlang:min(Best, Item)).

sum(Numbers) -> sum(Numbers, 0).

sum([], Total) -> Total;
sum([Number | Rest], Total) -> sum(Rest, Total + Number).

%% Functions of each element

all(_, []) -> true;
all(Test, [Item | Rest]) ->
    case Test(Item) of
        true -> all(Test, Rest);
        false -> false
    end.

any(_, []) -> false;
any(Test, [Item | Rest]) ->
    case Test(Item) of
        true -> true;
        false -> any(Test, Rest)
    end.

search(_, []) -> false;
search(Test, [Item | Rest]) ->
    case Test(Item) of
        true -> {value, Item};
        false -> search(Test, Rest)
    end.

dropwhile(_, []) -> [];
dropwhile(Test, [Item | Rest] = Items) ->
    case Test(Item) of
        true -> dropwhile(Test, Rest);
        false -> Items
    end.

takewhile(_, []) -> [];
takewhile(Test, [Item | Rest]) ->
    case Test(Item) of
        true -> [Item | takewhile(Test, Rest)];
        false -> []
    end.

splitwith(Test, Items) -> splitwith(Test, Items, []).

splitwith(_, [], Front) -> {reverse(Front, []), []};
splitwith(Test, [Item | Rest] = Items, Front) ->
    case Test(Item) of
        true -> splitwith(Test, Rest, [Item | Front]);
        false -> {reverse(Front, []), Items}
    end.

partition(Test, Items) -> partition(Test, Items, [], []).

partition(_, [], Passed, Failed) -> {reverse(Passed, []), reverse(Failed, [])};
partition(Test, [Item | Rest], Passed, Failed) ->
    case Test(Item) of
        true -> partition(Test, Rest, [Item | Passed], Failed);
        false -> partition(Test, Rest, Passed, [Item | Failed])
    end.

filter(Test, Items) -> [Item || Item <- Items, Test(Item)].

filtermap(_, []) -> [];
filtermap(Fun, [Item | Rest]) ->
    case Fun(Item) of
        true -> [Item | filtermap(Fun, Rest)];
        {true, Value} -> [Value | filtermap(Fun, Rest)];
        false -> filtermap(Fun, Rest)
    end.

zf(Fun, Items) -> filtermap(Fun, Items).

map(_, []) -> [];
map(Fun, [Item | Rest]) -> [Fun(Item) | map(Fun, Rest)].

flatmap(_, []) -> [];
flatmap(Fun, [Item | Rest]) -> Fun(Item) ++ flatmap(Fun, Rest).

foreach(_, []) -> ok;
foreach(Fun, [Item | Rest]) ->
    Fun(Item),
    foreach(Fun, Rest).

foldl(_, State, []) -> State;
foldl(Fun, State, [Item | Rest]) -> foldl(Fun, Fun(Item, State), Rest).

foldr(_, State, []) -> State;
foldr(Fun, State, [Item | Rest]) -> Fun(Item, foldr(Fun, State, Rest)).

mapfoldl(Fun, State, Items) ->
    {Backwards, Final} = mapfold_onto(Fun, State, Items, []),
    {reverse(Backwards, []), Final}.

mapfoldr(Fun, State, Items) -> mapfold_onto(Fun, State, reverse(Items), []).

mapfold_onto(_, State, [], Values) -> {Values, State};
mapfold_onto(Fun, State, [Item | Rest], Values) ->
    {Value, Next} = Fun(Item, State),
    mapfold_onto(Fun, Next, Rest, [Value | Values]).

%% Lists of tuples

keyfind(Key, Position, Tuples) when ?IS_POSITION(Position) -> find_key(Key, Position, Tuples);
keyfind(_, _, _) -> error(badarg).

find_key(_, _, []) -> false;
find_key(Key, Position, [Tuple | _]) when element(Position, Tuple) == Key -> Tuple;
find_key(Key, Position, [_ | Rest]) -> find_key(Key, Position, Rest);
find_key(_, _, _) -> error(badarg).

keymember(Key, Position, Tuples) -> keyfind(Key, Position, Tuples) =/= false.

keysearch(Key, Position, Tuples) ->
    case keyfind(Key, Position, Tuples) of
        false -> false;
        Tuple -> {value, Tuple}
    end.

keydelete(Key, Position, Tuples) when ?IS_POSITION(Position) -> splice_key(Key, Position, Tuples, [], []).

keyreplace(Key, Position, Tuples, New) when ?IS_POSITION(Position), is_tuple(New) ->
    splice_key(Key, Position, Tuples, [New], []).

keystore(Key, Position, Tuples, New) when ?IS_POSITION(Position), is_tuple(New) ->
    splice_key(Key, Position, Tuples, [New], [New]).

splice_key(_, _, [], _, IfMissing) -> IfMissing;
splice_key(Key, Position, [Tuple | Rest], Instead, _) when element(Position, Tuple) == Key -> Instead ++ Rest;
splice_key(Key, Position, [Other | Rest], Instead, IfMissing) ->
    [Other | splice_key(Key, Position, Rest, Instead, IfMissing)].

keytake(Key, Position, Tuples) ->
    case keyfind(Key, Position, Tuples) of
        false -> false;
        Tuple -> {value, Tuple, keydelete(Key, Position, Tuples)}
    end.

keymap(Fun, Position, Tuples) when ?IS_POSITION(Position) ->
    map(fun(Tuple) -> setelement(Position, Tuple, Fun(element(Position, Tuple))) end, Tuples).

%% Sorting and merging

keysort(Position, Tuples) when ?IS_POSITION(Position) -> lists:sort(by_key(Position), Tuples).

usort(Items) -> without_repeats(fun is_in_order/2, lists:sort(Items)).

usort(InOrder, Items) -> without_repeats(InOrder, lists:sort(InOrder, Items)).

ukeysort(Position, Tuples) when ?IS_POSITION(Position) -> usort(by_key(Position), Tuples).

is_in_order(First, Second) -> First =< Second.

by_key(Position) -> fun(First, Second) -> element(Position, First) =< element(Position, Second) end.

without_repeats(InOrder, [First, Second | Rest]) ->
    case InOrder(Second, First) of
        true -> without_repeats(InOrder, [First | Rest]);
        false -> [First | without_repeats(InOrder, [Second | Rest])]
    end;
without_repeats(_, Short) -> Short.

merge(Lists) -> merge_all(fun merge/2, Lists).

merge(Left, Right) -> merge(fun is_in_order/2, Left, Right).

merge(InOrder, [First | Left] = Lefts, [Second | Right] = Rights) ->
    case InOrder(First, Second) of
        true -> [First | merge(InOrder, Left, Rights)];
        false -> [Second | merge(InOrder, Lefts, Right)]
    end;
merge(_, Left, Right) -> whichever_remains(Left, Right).

merge3(First, Second, Third) -> merge(merge(First, Second), Third).

keymerge(Position, Left, Right) when ?IS_POSITION(Position) -> merge(by_key(Position), Left, Right).

umerge(Lists) -> merge_all(fun umerge/2, Lists).

umerge(Left, Right) -> umerge(fun is_in_order/2, Left, Right).

umerge(InOrder, [First | Left] = Lefts, [Second | Right] = Rights) ->
    case InOrder(First, Second) of
        true ->
            case InOrder(Second, First) of
                true -> [First | umerge(InOrder, Left, Right)];
                false -> [First | umerge(InOrder, Left, Rights)]
            end;
        false -> [Second | umerge(InOrder, Lefts, Right)]
    end;
umerge(_, Left, Right) -> whichever_remains(Left, Right).

umerge3(First, Second, Third) -> umerge(umerge(First, Second), Third).

ukeymerge(Position, Left, Right) when ?IS_POSITION(Position) -> umerge(by_key(Position), Left, Right).

whichever_remains([], Right) when is_list(Right) -> Right;
whichever_remains(Left, []) when is_list(Left) -> Left.

merge_all(_, []) -> [];
merge_all(_, [Only]) when is_list(Only) -> Only;
merge_all(Merge, [_, _ | _] = Lists) -> merge_all(Merge, merge_pairs(Merge, Lists)).

merge_pairs(Merge, [First, Second | Rest]) -> [Merge(First, Second) | merge_pairs(Merge, Rest)];
merge_pairs(_, Short) -> Short.

%% Zipping

zip(Firsts, Seconds) -> zip(Firsts, Seconds, fail).

zip(Firsts, Seconds, How) -> zipwith(fun(First, Second) -> {First, Second} end, Firsts, Seconds, How).

zipwith(Fun, Firsts, Seconds) -> zipwith(Fun, Firsts, Seconds, fail).

zipwith(Fun, [First | Firsts], [Second | Seconds], How) -> [Fun(First, Second) | zipwith(Fun, Firsts, Seconds, How)];
zipwith(_, [], [], fail) -> [];
zipwith(_, [], [], {pad, {_, _}}) -> [];
zipwith(_, Firsts, Seconds, trim) when is_list(Firsts), is_list(Seconds) -> [];
zipwith(Fun, Firsts, Seconds, {pad, {First, Second}} = How) when is_list(Firsts), is_list(Seconds) ->
    zipwith(Fun, padded(Firsts, First), padded(Seconds, Second), How).

zip3(Firsts, Seconds, Thirds) -> zip3(Firsts, Seconds, Thirds, fail).

zip3(Firsts, Seconds, Thirds, How) ->
    zipwith3(fun(First, Second, Third) -> {First, Second, Third} end, Firsts, Seconds, Thirds, How).

zipwith3(Fun, Firsts, Seconds, Thirds) -> zipwith3(Fun, Firsts, Seconds, Thirds, fail).

zipwith3(Fun, [First | Firsts], [Second | Seconds], [Third | Thirds], How) ->
    [Fun(First, Second, Third) | zipwith3(Fun, Firsts, Seconds, Thirds, How)];
zipwith3(_, [], [], [], fail) -> [];
zipwith3(_, [], [], [], {pad, {_, _, _}}) -> [];
zipwith3(_, Firsts, Seconds, Thirds, trim) when is_list(Firsts), is_list(Seconds), is_list(Thirds) -> [];
zipwith3(Fun, Firsts, Seconds, Thirds, {pad, {First, Second, Third}} = How) ->
    zipwith3(Fun, padded(Firsts, First), padded(Seconds, Second), padded(Thirds, Third), How).

padded([], Padding) -> [Padding];
padded([_ | _] = Items, _) -> Items.

unzip(Pairs) -> unzip(reverse(Pairs), [], []).

unzip([], Firsts, Seconds) -> {Firsts, Seconds};
unzip([{First, Second} | Rest], Firsts, Seconds) -> unzip(Rest, [First | Firsts], [Second | Seconds]).

unzip3(Triples) -> unzip3(reverse(Triples), [], [], []).

unzip3([], Firsts, Seconds, Thirds) -> {Firsts, Seconds, Thirds};
unzip3([{First, Second, Third} | Rest], Firsts, Seconds, Thirds) ->
    unzip3(Rest, [First | Firsts], [Second | Seconds], [Third | Thirds]).
