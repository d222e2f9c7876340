%% The tags of Erlang's external term format.
-define(VERSION, 131).
-define(FLOAT, 70).
-define(BITS, 77).
-define(COMPRESSED, 80).
-define(PORT, 120).
-define(PID, 88).
-define(REFERENCE, 90).
-define(BYTE, 97).
-define(INTEGER, 98).
-define(FLOAT_TEXT, 99).
-define(LATIN1_ATOM, 100).
-define(SMALL_TUPLE, 104).
-define(TUPLE, 105).
-define(EMPTY, 106).
-define(STRING, 107).
-define(LIST, 108).
-define(BINARY, 109).
-define(SMALL_BIGNUM, 110).
-define(BIGNUM, 111).
-define(SMALL_LATIN1_ATOM, 115).
-define(MAP, 116).
-define(ATOM, 118).
-define(SMALL_ATOM, 119).

%% The atom that names this node, in a pid or a reference.
-define(THIS_NODE, ?SMALL_ATOM, 13, "nonode@nohost").
