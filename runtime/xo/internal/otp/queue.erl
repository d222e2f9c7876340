%% Double-ended queues, as {In, Out}: the rear backwards, and the front.
-module(queue).
-xo_steady(true).
-export([new/0, is_queue/1, is_empty/1, len/1, in/2, in_r/2, out/1, out_r/1, to_list/1, from_list/1, reverse/1,
         split/2, join/2, filter/2, filtermap/2, fold/3, any/2, all/2, member/2, delete/2, delete_r/2,
         delete_with/2, delete_with_r/2, get/1, get_r/1, drop/1, drop_r/1, peek/1, peek_r/1,
         cons/2, head/1, tail/1, snoc/2, last/1, daeh/1, init/1, liat/1, lait/1]).
-compile({no_auto_import, [get/1]}).

new() -> {[], []}.

is_queue({In, Out}) -> is_list(In) andalso is_list(Out);
is_queue(_) -> false.

is_empty(Queue) -> checked(Queue) =:= {[], []}.

len(Queue) ->
    {In, Out} = checked(Queue),
    length(In) + length(Out).

in(Item, {[_] = In, []}) -> {[Item], In};
in(Item, {In, Out}) when is_list(In), is_list(Out) -> {[Item | In], Out};
in(_, _) -> error(badarg).

in_r(Item, Queue) -> reverse(in(Item, reverse(Queue))).

out({[], []} = Queue) -> {empty, Queue};
out({In, [Item]}) when is_list(In) -> {{value, Item}, from_rear(In)};
out({In, [Item | Out]}) when is_list(In) -> {{value, Item}, {In, Out}};
out({[Item], []}) -> {{value, Item}, {[], []}};
out({[Last | In], []}) ->
    [Item | Out] = lists:reverse(In),
    {{value, Item}, {[Last], Out}};
out(_) -> error(badarg).

out_r(Queue) ->
    {Result, Rest} = out(reverse(Queue)),
    {Result, reverse(Rest)}.

to_list(Queue) ->
    {In, Out} = checked(Queue),
    Out ++ lists:reverse(In).

from_list(Items) when is_list(Items) -> reverse(from_rear(Items));
from_list(_) -> error(badarg).

reverse({In, Out}) when is_list(In), is_list(Out) -> {Out, In};
reverse(_) -> error(badarg).

split(Count, Queue) when is_integer(Count), Count >= 0 -> split(Count, new(), checked(Queue));
split(_, _) -> error(badarg).

split(0, Front, Rear) -> {Front, Rear};
split(Count, Front, Rear) ->
    case out(Rear) of
        {{value, Item}, Rest} -> split(Count - 1, in(Item, Front), Rest);
        {empty, _} -> error(badarg)
    end.

join(Front, Rear) ->
    case {checked(Front), checked(Rear)} of
        {_, {[], []}} -> Front;
        {{[], []}, _} -> Rear;
        {{FrontIn, FrontOut}, {In, Out}} -> {In, FrontOut ++ lists:reverse(FrontIn, Out)}
    end.

filter(Fun, Queue) when is_function(Fun, 1) ->
    replace(fun(Item) ->
        case Fun(Item) of
            true -> [Item];
            false -> [];
            Items when is_list(Items) -> Items
        end
    end, Queue);
filter(_, _) -> error(badarg).

filtermap(Fun, Queue) when is_function(Fun, 1) ->
    replace(fun(Item) ->
        case Fun(Item) of
            true -> [Item];
            false -> [];
            {true, New} -> [New]
        end
    end, Queue);
filtermap(_, _) -> error(badarg).

replace(Fun, Queue) ->
    {In, Out} = checked(Queue),
    Front = [New || Item <- Out, New <- Fun(Item)],
    Rear = [New || Item <- lists:reverse(In), New <- Fun(Item)],
    balanced(lists:reverse(Rear), Front).

fold(Fun, Initial, Queue) when is_function(Fun, 2) -> lists:foldl(Fun, Initial, to_list(Queue));
fold(_, _, _) -> error(badarg).

any(Test, Queue) when is_function(Test, 1) -> lists:any(Test, to_list(Queue));
any(_, _) -> error(badarg).

all(Test, Queue) when is_function(Test, 1) -> lists:all(Test, to_list(Queue));
all(_, _) -> error(badarg).

member(Item, Queue) ->
    {In, Out} = checked(Queue),
    lists:member(Item, In) orelse lists:member(Item, Out).

delete(Item, Queue) -> delete_with(fun(Other) -> Other =:= Item end, Queue).

delete_r(Item, Queue) -> reverse(delete(Item, reverse(Queue))).

delete_with(Test, {In, Out} = Queue) when is_function(Test, 1), is_list(In), is_list(Out) ->
    case without_first(Test, Out, []) of
        none ->
            case without_first(Test, lists:reverse(In), []) of
                none -> Queue;
                Rear -> balanced(lists:reverse(Rear), Out)
            end;
        Front -> balanced(In, Front)
    end;
delete_with(_, _) -> error(badarg).

delete_with_r(Test, Queue) -> reverse(delete_with(Test, reverse(Queue))).

without_first(_, [], _) -> none;
without_first(Test, [Item | Rest], Seen) ->
    case Test(Item) of
        true -> lists:reverse(Seen, Rest);
        false -> without_first(Test, Rest, [Item | Seen])
    end.

get(Queue) ->
    case peek(Queue) of
        {value, Item} -> Item;
        empty -> error(empty)
    end.

get_r(Queue) -> get(reverse(Queue)).

drop(Queue) ->
    case out(Queue) of
        {empty, _} -> error(empty);
        {_, Rest} -> Rest
    end.

drop_r(Queue) -> reverse(drop(reverse(Queue))).

peek({[], []}) -> empty;
peek({In, [Item | _]}) when is_list(In) -> {value, Item};
peek({[_ | _] = In, []}) -> {value, lists:last(In)};
peek(_) -> error(badarg).

peek_r(Queue) -> peek(reverse(Queue)).

cons(Item, Queue) -> in_r(Item, Queue).
head(Queue) -> get(Queue).
tail(Queue) -> drop(Queue).
snoc(Queue, Item) -> in(Item, Queue).
last(Queue) -> get_r(Queue).
daeh(Queue) -> get_r(Queue).
init(Queue) -> drop_r(Queue).
liat(Queue) -> drop_r(Queue).
lait(Queue) -> drop_r(Queue).

checked({In, Out} = Queue) when is_list(In), is_list(Out) -> Queue;
checked(_) -> error(badarg).

balanced(In, []) -> from_rear(In);
balanced([], Out) -> reverse(from_rear(Out));
balanced(In, Out) -> {In, Out}.

%% Only half moves, so that taking from each end in turn stays cheap.
from_rear([]) -> {[], []};
from_rear([Item]) -> {[], [Item]};
from_rear(Items) ->
    {In, Older} = lists:split(length(Items) div 2, Items),
    {In, lists:reverse(Older)}.
