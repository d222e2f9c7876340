%% Sends a file to a socket, a part at a time.
-module(xo_sendfile).
-export([whole/2, part/5]).

-define(LARGEST_PART, 262144).

whole(Name, Socket) ->
    maybe
        {ok, File} ?= file:open(Name, [read, raw, binary]),
        try part(File, Socket, 0, 0, []) after file:close(File) end
    end.

%% A count of 0 is all the rest. The options are only hints.
part(File, Socket, Offset, Count, Options) when is_integer(Offset), Offset >= 0, is_integer(Count), Count >= 0,
                                                is_port(Socket), is_list(Options) ->
    End = case Count of 0 -> infinity; _ -> Offset + Count end,
    maybe
        {ok, Reached} ?= send_from(File, Socket, Offset, End),
        {ok, Reached - Offset}
    end;
part(_, _, _, _, _) -> {error, badarg}.

send_from(_, _, End, End) -> {ok, End};
send_from(File, Socket, Offset, End) ->
    case file:pread(File, Offset, min(Offset + ?LARGEST_PART, End) - Offset) of
        {ok, Data} ->
            maybe
                ok ?= xo_socket:send_unframed(Socket, iolist_to_binary(Data)),
                send_from(File, Socket, Offset + iolist_size(Data), End)
            end;
        eof -> {ok, Offset};
        Failure -> Failure
    end.
