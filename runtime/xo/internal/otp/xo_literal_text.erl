%% Atoms, characters and strings as Erlang's source has them. Those above Latin-1 are escaped unless it is `unicode`.
-module(xo_literal_text).
-export([atom/2, char/2, string/3, is_printable/2]).

-define(IS_LOWER(Char), (is_integer(Char, $a, $z) orelse is_integer(Char, $ß, $ÿ) andalso Char =/= $÷)).
-define(IS_UPPER(Char), (is_integer(Char, $A, $Z) orelse is_integer(Char, $À, $Þ) andalso Char =/= $×)).

atom(Atom, Encoding) ->
    Name = [Char || <<Char/utf8>> <= atom_to_binary(Atom)],
    case is_bare(Name) andalso not is_reserved(Atom) of
        true -> Name;
        false -> string(Name, $', Encoding)
    end.

is_bare([First | Rest]) when ?IS_LOWER(First) -> lists:all(fun continues_name/1, Rest);
is_bare(_) -> false.

continues_name(Char) ->
    ?IS_LOWER(Char) orelse ?IS_UPPER(Char) orelse is_integer(Char, $0, $9) orelse Char =:= $_ orelse Char =:= $@.

is_reserved(Atom) ->
    lists:member(Atom, ['after', 'and', 'andalso', 'band', 'begin', 'bnot', 'bor', 'bsl', 'bsr', 'bxor', 'case',
                        'catch', 'cond', 'div', 'else', 'end', 'fun', 'if', 'let', 'maybe', 'not', 'of', 'or',
                        'orelse', 'receive', 'rem', 'try', 'when', 'xor']).

char(Char, Encoding) -> [$$ | escape(Char, none, Encoding, [])].

string(Chars, Quote, Encoding) -> [Quote | quoted(Chars, Quote, Encoding)].

quoted([Char | Rest], Quote, Encoding) -> escape(Char, Quote, Encoding, quoted(Rest, Quote, Encoding));
quoted([], Quote, _) -> [Quote].

escape(Char, Quote, _, Rest) when Char =:= Quote; Char =:= $\\ -> [$\\, Char | Rest];
escape(Char, _, _, Rest) when is_integer(Char, $\s, $~); is_integer(Char, 160, 255) -> [Char | Rest];
escape(Char, _, unicode, Rest) when is_integer(Char), Char > 255 -> [Char | Rest];
escape(Char, _, latin1, Rest) when is_integer(Char), Char > 255 -> "\\x{" ++ integer_to_list(Char, 16) ++ [$} | Rest];
escape(Char, _, _, Rest) when is_integer(Char, $\b, $\r) -> [$\\, binary:at(<<"btnvfr">>, Char - $\b) | Rest];
escape($\e, _, _, Rest) -> [$\\, $e | Rest];
escape($\d, _, _, Rest) -> [$\\, $d | Rest];
escape(Char, _, _, Rest) when is_integer(Char, 0, 255) ->
    [$\\, $0 + Char div 64, $0 + Char div 8 rem 8, $0 + Char rem 8 | Rest].

is_printable(Char, _) when is_integer(Char, $\s, $~); is_integer(Char, 160, 255) -> true;
is_printable(Char, _) when is_integer(Char, $\b, $\r); Char =:= $\e -> true;
is_printable(Char, unicode) ->
    is_integer(Char, 256, 16#D7FF) orelse is_integer(Char, 16#E000, 16#FFFD)
        orelse is_integer(Char, 16#10000, 16#10FFFF);
is_printable(_, latin1) -> false.
