%% How a term is to be written, and the outline that xo_term_outline makes of it for xo_term_layout.

%% A negative depth or limit is none.
-record(style, {depth = -1, limit = -1, encoding = latin1, strings = false, maps_order = undefined}).

%% Each width is that of the part on one line.
-record(word, {width, text}).
-record(pair, {width, key, value}).
%% The kind is list, tuple, tagged, map or bytes. The ending is none, or what follows the items: {Separator, Part}.
-record(group, {width, kind, items, ending}).

-define(WIDTH(Part), element(2, Part)).
