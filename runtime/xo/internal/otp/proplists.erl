%% Lists of properties: tuples whose first element is the key, and atoms, each of which stands for {Atom, true}.
-module(proplists).
-xo_steady(true).
-export([append_values/2, compact/1, delete/2, expand/2, from_map/1, get_all_values/2, get_bool/2, get_keys/1,
         get_value/2, get_value/3, is_defined/2, lookup/2, lookup_all/2, normalize/2, property/1, property/2, split/2,
         substitute_aliases/2, substitute_negations/2, to_map/1, to_map/2, unfold/1]).

%% The short and long forms

property({Key, true}) when is_atom(Key) -> Key;
property(Entry) -> Entry.

property(Key, Value) -> property({Key, Value}).

compact(Entries) -> [property(Entry) || Entry <- Entries].

unfold(Entries) -> lists:map(fun unfolded/1, Entries).

unfolded(Key) when is_atom(Key) -> {Key, true};
unfolded(Entry) -> Entry.

has_key(Key, Key) when is_atom(Key) -> true;
has_key(Key, Entry) when element(1, Entry) =:= Key -> true;
has_key(_, _) -> false.

key_of(Key) when is_atom(Key) -> {ok, Key};
key_of(Entry) when tuple_size(Entry) > 0 -> {ok, element(1, Entry)};
key_of(_) -> error.

%% Looking up

lookup(_, []) -> none;
lookup(Key, [Entry | Rest]) ->
    case has_key(Key, Entry) of
        true -> unfolded(Entry);
        false -> lookup(Key, Rest)
    end.

lookup_all(Key, Entries) -> [unfolded(Entry) || Entry <- Entries, has_key(Key, Entry)].

is_defined(Key, Entries) -> lookup(Key, Entries) =/= none.

get_value(Key, Entries) -> get_value(Key, Entries, undefined).

get_value(Key, Entries, Default) ->
    case lookup(Key, Entries) of
        {_, Value} -> Value;
        _ -> Default
    end.

get_bool(Key, Entries) -> get_value(Key, Entries) =:= true.

get_all_values(Key, Entries) -> [Value || {_, Value} <- lookup_all(Key, Entries)].

append_values(Key, Entries) -> spliced(get_all_values(Key, Entries)).

spliced([Items | Rest]) when is_list(Items) -> Items ++ spliced(Rest);
spliced([Item | Rest]) -> [Item | spliced(Rest)];
spliced([]) -> [].

get_keys(Entries) -> lists:uniq([Key || Entry <- Entries, {ok, Key} <- [key_of(Entry)]]).

%% Rewriting

delete(Key, Entries) -> [Entry || Entry <- Entries, not has_key(Key, Entry)].

split(Entries, Keys) ->
    {Groups, Others} = lists:foldr(fun file_under_key/2, {maps:from_keys(Keys, []), []}, Entries),
    {[map_get(Key, Groups) || Key <- Keys], Others}.

file_under_key(Entry, {Groups, Others}) ->
    case key_of(Entry) of
        {ok, Key} when is_map_key(Key, Groups) -> {Groups#{Key := [Entry | map_get(Key, Groups)]}, Others};
        _ -> {Groups, [Entry | Others]}
    end.

substitute_aliases(Aliases, Entries) -> [substituted(fun renamed/2, Aliases, Entry) || Entry <- Entries].

substitute_negations(Negations, Entries) -> [substituted(fun negated/2, Negations, Entry) || Entry <- Entries].

substituted(_, [], Entry) -> Entry;
substituted(Change, [{Old, New} | Rest], Entry) ->
    case has_key(Old, Entry) of
        true -> property(Change(New, unfolded(Entry)));
        false -> substituted(Change, Rest, Entry)
    end.

renamed(Key, Entry) -> setelement(1, Entry, Key).

negated(Key, {_, true}) -> {Key, false};
negated(Key, _) -> {Key, true}.

%% An expansion stays a list until the end, so that no other expansion applies inside it.
expand(Expansions, Entries) when is_list(Entries) ->
    Expand = fun({Property, Expansion}, Expanded) ->
        expand_first(key_of(Property), property(Property), Expansion, Expanded)
    end,
    spliced(lists:foldl(Expand, Entries, Expansions)).

expand_first(error, _, _, Entries) -> Entries;
expand_first({ok, Key}, Property, Expansion, Entries) ->
    case lists:splitwith(fun(Entry) -> not has_key(Key, Entry) end, Entries) of
        {Before, [First | After]} -> Before ++ expand_head(Key, Property, Expansion, [property(First) | After]);
        {_, []} -> Entries
    end.

expand_head(Key, Property, Expansion, [Property | Rest]) -> [Expansion | delete(Key, Rest)];
expand_head(_, _, _, Entries) -> Entries.

normalize(Entries, Stages) -> compact(lists:foldl(fun apply_stage/2, Entries, Stages)).

apply_stage({aliases, Aliases}, Entries) -> substitute_aliases(Aliases, Entries);
apply_stage({negations, Negations}, Entries) -> substitute_negations(Negations, Entries);
apply_stage({expand, Expansions}, Entries) -> expand(Expansions, Entries).

%% Maps

from_map(Map) -> maps:to_list(Map).

to_map(Entries) -> lists:foldr(fun override/2, #{}, unfold(Entries)).

to_map(Entries, Stages) -> to_map(normalize(Entries, Stages)).

%% A tuple that is no pair has no value, and hides the later entries of its key, as it does from get_value.
override({Key, Value}, Map) -> Map#{Key => Value};
override(Entry, Map) when tuple_size(Entry) > 0 -> maps:remove(element(1, Entry), Map);
override(_, Map) -> Map.
