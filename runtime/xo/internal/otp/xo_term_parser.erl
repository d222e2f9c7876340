%% The terms in a file of them, each of which ends with a full stop.
-module(xo_term_parser).
-export([terms/1]).

terms(Bytes) ->
    try {ok, each(xo_term_scanner:tokens(characters(Bytes)), [])}
    catch throw:{Line, Message} -> {error, {Line, ?MODULE, Message}}
    end.

characters(Bytes) ->
    case unicode:characters_to_list(Bytes, encoding(Bytes)) of
        Chars when is_list(Chars) -> Chars;
        {_, Valid, _} -> throw({1 + length([Char || Char <- Valid, Char =:= $\n]), "cannot translate from UTF-8"})
    end.

%% A comment on one of the first two lines may name it.
encoding(Bytes) ->
    Comments = [Line || <<"%", _/binary>> = Line <- lists:sublist(binary:split(Bytes, <<"\n">>, [global]), 2)],
    Bare = << <<(Byte bor 32)>> || Line <- Comments, <<Byte>> <= Line, not lists:member(Byte, " :=-") >>,
    case binary:match(Bare, <<"codinglatin1">>) of
        nomatch -> unicode;
        _ -> latin1
    end.

each([], Terms) -> lists:reverse(Terms);
each([{Line, _} | _] = Tokens, Terms) ->
    try term(Tokens) of
        {Term, [{_, stop} | Rest]} -> each(Rest, [Term | Terms]);
        {_, []} -> throw({Line, "syntax error before the end"});
        {_, Rest} -> refuse(Rest)
    catch error:_ -> throw({Line, "bad term"})
    end.

refuse([{Line, _} | _]) -> throw({Line, "syntax error"}).

skip(Sign, [{_, Sign} | Rest]) -> Rest;
skip(_, Tokens) -> refuse(Tokens).

term([{_, {number, Number}} | Rest]) -> {Number, Rest};
term([{_, '+'}, {_, {number, Number}} | Rest]) -> {Number, Rest};
term([{_, '-'}, {_, {number, Number}} | Rest]) -> {-Number, Rest};
term([{_, {atom, Name}} | Rest]) -> {list_to_atom(Name), Rest};
term([{Line, {string, First}}, {_, {string, Second}} | Rest]) -> term([{Line, {string, First ++ Second}} | Rest]);
term([{_, {string, Chars}} | Rest]) -> {Chars, Rest};
term([{_, {binary, Chars}} | Rest]) -> {unicode:characters_to_binary(Chars), Rest};
term([{_, '('} | Tokens]) ->
    {Term, Rest} = term(Tokens),
    {Term, skip(')', Rest)};
term([{_, '{'} | Tokens]) -> enclosed(fun term/1, '}', fun list_to_tuple/1, Tokens);
term([{_, '#'}, {_, '{'} | Tokens]) -> enclosed(fun entry/1, '}', fun maps:from_list/1, Tokens);
term([{_, '<<'} | Tokens]) -> enclosed(fun segment/1, '>>', fun list_to_bitstring/1, Tokens);
term([{_, '['}, {_, ']'} | Rest]) -> {[], Rest};
term([{_, '['} | Tokens]) ->
    {Items, AfterItems} = items(fun term/1, Tokens, []),
    {Tail, Rest} = optional('|', fun term/1, [], AfterItems),
    {Items ++ Tail, skip(']', Rest)};
term(Tokens) -> refuse(Tokens).

enclosed(_, Closer, Make, [{_, Closer} | Rest]) -> {Make([]), Rest};
enclosed(Parse, Closer, Make, Tokens) ->
    {Items, Rest} = items(Parse, Tokens, []),
    {Make(Items), skip(Closer, Rest)}.

items(Parse, Tokens, Earlier) ->
    case Parse(Tokens) of
        {Item, [{_, ','} | Rest]} -> items(Parse, Rest, [Item | Earlier]);
        {Item, Rest} -> {lists:reverse(Earlier, [Item]), Rest}
    end.

optional(Sign, Parse, _, [{_, Sign} | Rest]) -> Parse(Rest);
optional(_, _, Default, Rest) -> {Default, Rest}.

entry(Tokens) ->
    {Key, AfterKey} = term(Tokens),
    {Value, Rest} = term(skip('=>', AfterKey)),
    {{Key, Value}, Rest}.

segment(Tokens) ->
    {Value, AfterValue} = term(Tokens),
    {Size, AfterSize} = optional(':', fun term/1, default, AfterValue),
    {Options, Rest} = optional('/', fun options/1, [], AfterSize),
    Type = [Option || Option <- Options, not lists:member(Option, [big, little, integer, signed, unsigned])],
    Values = if is_list(Value) -> Value; true -> [Value] end,
    {[bits(Each, Size, Type, lists:member(little, Options)) || Each <- Values], Rest}.

options([{_, {atom, Name}} | Tokens]) ->
    {Others, Rest} = optional('-', fun options/1, [], Tokens),
    {[list_to_atom(Name) | Others], Rest}.

bits(Value, default, [], _) -> <<Value>>;
bits(Value, Size, [], false) -> <<Value:Size>>;
bits(Value, Size, [], true) -> <<Value:Size/little>>;
bits(Value, default, [float], IsLittle) -> bits(Value, 64, [float], IsLittle);
bits(Value, Size, [float], false) -> <<Value:Size/float>>;
bits(Value, Size, [float], true) -> <<Value:Size/float-little>>;
bits(Value, default, [utf8], _) -> <<Value/utf8>>;
bits(Value, default, [Type], _) when is_binary(Value), Type =:= binary -> Value.
