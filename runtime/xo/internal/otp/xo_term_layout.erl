%% Writes a term on one line, or breaks it into lines where OTP does.
-module(xo_term_layout).
-xo_steady(true).
-export([write/2, print/4]).

-include("xo_term_text.hrl").

%% What follows a tuple's tag is `aligned` after the tag, or has an indent of so many columns.
-record(page, {width, indent}).

write(Term, Style) -> flat(xo_term_outline:outline(Term, Style), []).

%% Columns count from 1.
print(Term, _, 0, Style) -> write(Term, Style);
print(Term, Column, Width, Style) ->
    first_layout(xo_term_outline:outline(Term, Style), max(Column, 1), Width, [aligned, 4, 1]).

first_layout(Part, Column, Width, [Indent | Narrower]) ->
    try
        lay_out(Part, Column, 0, #page{width = Width, indent = Indent})
    catch
        throw:too_far_right -> first_layout(Part, Column, Width, Narrower)
    end.

flat(#word{text = Text}, Rest) -> Text ++ Rest;
flat(#pair{key = Key, value = Value}, Rest) -> flat(Key, " => " ++ flat(Value, Rest));
flat(#group{kind = Kind, items = [First | Others], ending = Ending}, Rest) ->
    {Opening, Closing} = xo_term_outline:brackets(Kind),
    End = case Ending of none -> Closing ++ Rest; {Separator, Last} -> [Separator | flat(Last, Closing ++ Rest)] end,
    Opening ++ flat(First, lists:foldr(fun(Item, After) -> [$, | flat(Item, After)] end, End, Others)).

%% Closers is the number of brackets that close straight after the part.
lay_out(#word{text = Text}, _, _, _) -> Text;
lay_out(Part, Column, Closers, Page) when Column + ?WIDTH(Part) + Closers < Page#page.width -> flat(Part, []);
lay_out(#pair{key = Key, value = Value}, Column, Closers, Page) ->
    Inner = Column + case Page#page.indent of aligned -> 4; Indent -> Indent end,
    [lay_out(Key, Column, Closers, Page), " =>", new_line(Inner) | lay_out(Value, Inner, Closers, Page)];
lay_out(#group{kind = bytes, items = Items}, Column, Closers, Page) ->
    Room = max(7, Page#page.width - Column - 3 - Closers),
    ["<<", fill_bytes(Items, Room, Room, Column + 2), ">>"];
lay_out(#group{kind = tagged, items = [Tag | Items], ending = Ending}, Column, Closers, Page) ->
    [${, Tag#word.text, after_tag(Items, Ending, Column, Tag#word.width + 2, Closers, Page), $}];
lay_out(#group{kind = Kind, items = Items, ending = Ending}, Column, Closers, Page) ->
    {Opening, Closing} = xo_term_outline:brackets(Kind),
    [Opening, items(Items, Ending, Column + length(Opening), Closers, Page), Closing].

after_tag(Items, Ending, Column, Offset, Closers, #page{indent = Indent} = Page)
  when is_integer(Indent), Offset > Indent ->
    Indent =:= 1 orelse demand_left_half(Column + Indent, Page),
    following(Items, Ending, Column + Indent, Column + Offset, Closers, Page);
after_tag(Items, Ending, Column, Offset, Closers, Page) ->
    demand_left_half(Column + Offset + 1, Page),
    case Items of
        [] -> ",...";
        _ -> [$, | items(Items, Ending, Column + Offset, Closers, Page)]
    end.

demand_left_half(Column, Page) -> Column =< Page#page.width div 2 orelse throw(too_far_right).

items([First | Rest], Ending, Margin, Closers, Page) ->
    {Text, Column} = item(First, Margin, closers(Rest, Closers), Page),
    [Text | following(Rest, Ending, Margin, Column, Closers, Page)].

closers([], Closers) -> Closers + 1;
closers(_, _) -> 0.

%% Gives the column after it too. Nothing shares the last line of an item that has parts or is broken.
item(Part, Column, Closers, Page) ->
    Text = lay_out(Part, Column, Closers, Page),
    case is_simple(Part) andalso Column + ?WIDTH(Part) + Closers < Page#page.width of
        true -> {Text, Column + ?WIDTH(Part)};
        false -> {Text, Page#page.width}
    end.

is_simple(#word{}) -> true;
is_simple(#pair{key = Key, value = Value}) -> is_simple(Key) andalso is_simple(Value);
is_simple(#group{}) -> false.

following([], none, _, _, _, _) -> [];
following([], {Separator, #word{text = "..."}}, _, _, _, _) -> [Separator | "..."];
following([], {Separator, Tail}, Margin, Column, Closers, Page) ->
    element(1, next(Separator, Tail, Margin, Column, Closers + 1, Page));
following([First | Rest], Ending, Margin, Column, Closers, Page) ->
    {Text, After} = next($,, First, Margin, Column, closers(Rest, Closers), Page),
    [Text | following(Rest, Ending, Margin, After, Closers, Page)].

next(Separator, Part, Margin, Column, Closers, Page) ->
    End = Column + 1 + ?WIDTH(Part),
    case is_simple(Part) andalso End + max(Closers, 1) < Page#page.width of
        true -> {[Separator | flat(Part, [])], End};
        false ->
            {Text, After} = item(Part, Margin, Closers, Page),
            {[Separator, new_line(Margin) | Text], After}
    end.

fill_bytes([#word{width = Width, text = Text}], Left, _, _) when Width =< Left + 1 -> Text;
fill_bytes([#word{width = Width, text = Text} | Rest], Left, Room, Margin) when Width =< Left ->
    [Text, $, | fill_bytes(Rest, Left - Width - 1, Room, Margin)];
fill_bytes(Items, _, Room, Margin) -> [new_line(Margin) | fill_bytes(Items, Room, Room, Margin)].

new_line(Column) -> [$\n | lists:duplicate(Column - 1, $\s)].
