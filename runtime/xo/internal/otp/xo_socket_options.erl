%% The options of sockets. Some are the host's, and the rest are kept in a map.
-module(xo_socket_options).
-xo_steady(true).
-export([read/1, for_opening/1, open/3, set/3, get/3]).

-include("xo_socket.hrl").

-define(DEFAULTS,
        #{active => true, mode => list, packet => 0, packet_size => 0, line_delimiter => $\n, buffer => 9216,
          header => 0, deliver => term, exit_on_close => true, show_econnreset => false, linger => {false, 0},
          send_timeout => infinity, send_timeout_close => false, delay_send => false, high_watermark => 8192,
          low_watermark => 4096, high_msgq_watermark => 8192, low_msgq_watermark => 4096, read_packets => 5}).

%% Gives {Name, Value} for each.
read(Options) when length(Options) >= 0 ->
    Changes = [change(Option) || Option <- Options],
    case lists:member(error, Changes) of
        true -> {error, einval};
        false -> {ok, Changes}
    end;
read(_) -> {error, einval}.

change(Mode) when Mode =:= binary; Mode =:= list -> {mode, Mode};
change({packet, raw}) -> {packet, 0};
change({Name, Value} = Option) ->
    case is_valid(kind(Name), Value) of
        true -> Option;
        false -> error
    end;
change(_) -> error.

kind(Name) when Name =:= nodelay; Name =:= keepalive; Name =:= reuseaddr; Name =:= reuseport; Name =:= broadcast;
                Name =:= ipv6_v6only; Name =:= multicast_loop ->
    host_flag;
kind(Name) when Name =:= recbuf; Name =:= sndbuf; Name =:= tos; Name =:= ttl; Name =:= multicast_ttl -> host_number;
kind(Name) when Name =:= exit_on_close; Name =:= show_econnreset; Name =:= send_timeout_close; Name =:= delay_send ->
    flag;
kind(Name) when Name =:= packet_size; Name =:= buffer; Name =:= high_watermark; Name =:= low_watermark;
                Name =:= high_msgq_watermark; Name =:= low_msgq_watermark; Name =:= read_packets ->
    number;
kind(Name) -> {only, Name}.

is_valid(Kind, Value) when Kind =:= flag; Kind =:= host_flag -> is_boolean(Value);
is_valid(Kind, Value) when Kind =:= number; Kind =:= host_number -> is_integer(Value, 0, 16#7FFFFFFF);
is_valid({only, active}, Value) -> is_boolean(Value) orelse Value =:= once orelse is_integer(Value, -32768, 32767);
is_valid({only, mode}, Value) -> Value =:= binary orelse Value =:= list;
is_valid({only, packet}, Value) -> lists:member(Value, [0, 1, 2, 4, line, http, http_bin, httph, httph_bin]);
is_valid({only, line_delimiter}, Value) -> is_integer(Value, 0, 255);
is_valid({only, send_timeout}, Value) -> Value =:= infinity orelse is_valid(number, Value);
is_valid({only, linger}, {IsOn, Seconds}) -> is_boolean(IsOn) andalso is_valid(number, Seconds);
is_valid({only, header}, Value) -> Value =:= 0;
is_valid({only, deliver}, Value) -> Value =:= term;
is_valid(_, _) -> false.

%% Gives a map of those that say where the socket is, and the changes among the rest.
for_opening(Options) when length(Options) >= 0 ->
    {Place, Others} = lists:foldl(fun place/2, {#{}, []}, Options),
    case read(lists:reverse(Others)) of
        {ok, Changes} -> {Place, Changes};
        _ -> exit(badarg)
    end;
for_opening(_) -> exit(badarg).

place(Family, {Place, Others}) when Family =:= inet; Family =:= inet6; Family =:= local ->
    {Place#{family => Family}, Others};
place({ifaddr, #{addr := Address} = Where}, {Place, Others}) ->
    {maps:merge(Place#{address => Address}, maps:with([family, port], Where)), Others};
place({Name, Address}, {Place, Others}) when Name =:= ip; Name =:= ifaddr -> {Place#{address => Address}, Others};
place({port, Port}, {Place, Others}) when is_integer(Port, 0, 65535) -> {Place#{port => Port}, Others};
place({backlog, Size}, {Place, Others}) when is_integer(Size), Size >= 0 -> {Place#{backlog => Size}, Others};
place({inet_backend, Backend}, Both) when Backend =:= inet; Backend =:= socket -> Both;
place(Option, {Place, Others}) -> {Place, [Option | Others]}.

%% Prepare gets the key of the new device, which is closed again unless that gives `ok`.
open({Family, Kind}, Changes, Prepare) ->
    maybe
        {ok, Key} ?= xo_socket:explain(?SOCKETS:open(Family, Kind =:= datagrams)),
        case maybe ok ?= set_all(Key, Changes), Prepare(Key) end of
            ok -> {ok, Key, maps:merge(?DEFAULTS, maps:from_list(Changes))};
            Failure ->
                ?DEVICES:close(Key),
                Failure
        end
    end.

set_all(_, []) -> ok;
set_all(Key, [{Name, Value} | Rest]) -> maybe ok ?= set(Key, Name, Value), set_all(Key, Rest) end.

%% Tells the host, if it is the host's.
set(Key, linger, Value) -> set_number(Key, linger, bit(Value =:= {true, 0}));
set(Key, Name, Value) ->
    case kind(Name) of
        host_flag -> set_number(Key, Name, bit(Value));
        host_number -> set_number(Key, Name, Value);
        _ -> ok
    end.

bit(true) -> 1;
bit(false) -> 0.

set_number(Key, Name, Number) ->
    case xo_socket:explain(?SOCKETS:set(Key, atom_to_binary(Name), Number)) of
        %% A local socket never delays.
        {error, enotsup} when Name =:= nodelay -> ok;
        Outcome -> Outcome
    end.

get(Key, Names, Options) ->
    Found = [Option || Name <- Names, Option <- look(Key, Name, kind(Name), Options)],
    case lists:member(error, Found) of
        true -> {error, einval};
        false -> {ok, Found}
    end.

%% One that this kind of socket does not have is left out.
look(Key, Name, Kind, _) when Kind =:= host_flag; Kind =:= host_number ->
    case ?SOCKETS:get(Key, atom_to_binary(Name)) of
        {ok, Number} when Kind =:= host_flag -> [{Name, Number =/= 0}];
        {ok, Number} -> [{Name, Number}];
        {error, _} -> []
    end;
look(_, Name, _, Options) when is_map_key(Name, Options) -> [{Name, map_get(Name, Options)}];
look(_, _, _, _) -> [error].
