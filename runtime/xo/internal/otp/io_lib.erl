%% Terms to text, and text to terms.
-module(io_lib).
-xo_steady(true).
-export([format/2, format/3, fwrite/2, fwrite/3, bformat/2, bformat/3, bfwrite/2, bfwrite/3, scan_format/2,
         unscan_format/1, build_text/1, fread/2, fread/3, indentation/2, nl/0]).
-export([print/1, print/4, write/1, write/2, bwrite/2, write_atom/1, write_atom_as_latin1/1, write_char/1,
         write_char_as_latin1/1, write_latin1_char/1, write_string/1, write_string/2, write_string_as_latin1/1,
         write_latin1_string/1, bwrite_string/3]).
-export([char_list/1, latin1_char_list/1, deep_char_list/1, deep_latin1_char_list/1, printable_list/1,
         printable_latin1_list/1, printable_unicode_list/1]).

-include("xo_term_text.hrl").

-define(TAB_WIDTH, 8).

format(Format, Arguments) -> format(Format, Arguments, []).

format(Format, Arguments, Options) ->
    try
        xo_format:build(xo_format:scan(Format, Arguments), (style(Options, #style{}))#style.limit)
    catch
        error:_ -> error(badarg)
    end.

fwrite(Format, Arguments) -> format(Format, Arguments).

fwrite(Format, Arguments, Options) -> format(Format, Arguments, Options).

bformat(Format, Arguments) -> bformat(Format, Arguments, []).

bformat(Format, Arguments, Options) -> utf8(format(Format, Arguments, Options)).

bfwrite(Format, Arguments) -> bformat(Format, Arguments).

bfwrite(Format, Arguments, Options) -> bformat(Format, Arguments, Options).

utf8(Chars) -> << <<Char/utf8>> || Char <- xo_format:characters(Chars, unicode) >>.

scan_format(Format, Arguments) -> try xo_format:scan(Format, Arguments) catch error:_ -> error(badarg) end.

unscan_format(Items) -> xo_format:unscan(Items).

build_text(Items) -> try xo_format:build(Items, -1) catch error:_ -> error(badarg) end.

fread(Format, Input) -> xo_fread:read(Format, Input).

fread(Continuation, Input, Format) -> xo_fread:resume(Continuation, Input, Format).

indentation([$\n | Rest], _) -> indentation(Rest, 0);
indentation([$\t | Rest], Column) -> indentation(Rest, (Column div ?TAB_WIDTH + 1) * ?TAB_WIDTH);
indentation([Char | Rest], Column) when is_integer(Char) -> indentation(Rest, Column + 1);
indentation([First | Rest], Column) -> indentation(Rest, indentation(First, Column));
indentation(Binary, Column) when is_binary(Binary) -> indentation(xo_format:characters(Binary, unicode), Column);
indentation([], Column) -> Column.

nl() -> "\n".

print(Term) -> print(Term, 1, 80, -1).

print(Term, Column, Width, Depth) -> xo_term_layout:print(Term, Column, Width, #style{depth = Depth, strings = true}).

write(Term) -> write(Term, -1).

write(Term, Depth) when is_integer(Depth) -> xo_term_layout:write(Term, #style{depth = Depth});
write(Term, Options) -> xo_term_layout:write(Term, style(Options, #style{encoding = unicode})).

bwrite(Term, Options) -> utf8(write(Term, Options)).

%% The first of each option counts.
style(Options, Default) -> lists:foldr(fun set_option/2, Default, Options).

set_option({depth, Depth}, Style) when is_integer(Depth) -> Style#style{depth = Depth};
set_option({chars_limit, Limit}, Style) when is_integer(Limit) -> Style#style{limit = Limit};
set_option({encoding, latin1}, Style) -> Style#style{encoding = latin1};
set_option({encoding, Name}, Style) when Name =:= unicode; Name =:= utf8 -> Style#style{encoding = unicode};
set_option({maps_order, Order}, Style) -> Style#style{maps_order = Order};
set_option(_, _) -> error(badarg).

write_atom(Atom) -> xo_literal_text:atom(Atom, unicode).

write_atom_as_latin1(Atom) -> xo_literal_text:atom(Atom, latin1).

write_char($\s) -> "$\\s";
write_char(Char) -> xo_literal_text:char(Char, unicode).

write_char_as_latin1(Char) -> xo_literal_text:char(Char, latin1).

write_latin1_char(Char) when Char =< 255 -> write_char_as_latin1(Char).

write_string(Chars) -> write_string(Chars, $").

write_string(Chars, Quote) -> xo_literal_text:string(Chars, Quote, unicode).

write_string_as_latin1(Chars) -> xo_literal_text:string(Chars, $", latin1).

write_latin1_string(Chars) ->
    latin1_char_list(Chars) orelse error(function_clause),
    write_string(Chars).

bwrite_string(Binary, Quote, Encoding) when is_binary(Binary) ->
    bwrite_string(xo_format:characters(Binary, Encoding), Quote, Encoding);
bwrite_string(Chars, Quote, _) -> utf8(write_string(Chars, Quote)).

char_list(Term) -> is_list_of(fun is_char/1, Term).

latin1_char_list(Term) -> is_list_of(fun is_latin1_char/1, Term).

deep_char_list(Term) -> is_list_of(fun(Item) -> is_char(Item) orelse deep_char_list(Item) end, Term).

deep_latin1_char_list(Term) ->
    is_list_of(fun(Item) -> is_latin1_char(Item) orelse deep_latin1_char_list(Item) end, Term).

printable_list(Term) -> printable_latin1_list(Term).

printable_latin1_list(Term) -> is_list_of(fun(Item) -> xo_literal_text:is_printable(Item, latin1) end, Term).

printable_unicode_list(Term) -> is_list_of(fun(Item) -> xo_literal_text:is_printable(Item, unicode) end, Term).

is_list_of(Accepts, [First | Rest]) -> Accepts(First) andalso is_list_of(Accepts, Rest);
is_list_of(_, Tail) -> Tail =:= [].

is_char(Term) ->
    is_integer(Term, 0, 16#D7FF) orelse is_integer(Term, 16#E000, 16#FFFD) orelse is_integer(Term, 16#10000, 16#10FFFF).

is_latin1_char(Term) -> is_integer(Term, 0, 255).
