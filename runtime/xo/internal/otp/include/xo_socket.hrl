%% The state of a socket's process, and what carries a stream's bytes.

-define(DEVICES, xo@internal@devices).
-define(SOCKETS, xo@internal@devices@sockets).

%% The funs run in the socket's process and never wait. After `again` they have subscribed it to the device.
-record(transport, {
    %% fun(Key) -> {ok, Bytes} | {drained, Bytes} | eof | again | {error, Reason}. `drained` is `ok` and then `again`.
    read,
    %% fun(Key, Bytes) -> {ok, Count} | again | {error, Reason}
    write,
    %% fun(Key, read | write | read_write) -> ok | {error, Reason}
    shutdown,
    %% The tags of the owner's messages.
    data = tcp, http = http, closed = tcp_closed, error = tcp_error, passive = tcp_passive,
    %% Whatever the transport's own module wants to keep.
    details
}).

-record(socket, {
    key,
    owner,
    %% The term that stands for the socket in messages.
    name,
    transport,
    %% true, false, once or a count
    active,
    %% A map of the other options.
    options,
    %% Those that wait in recv or accept, as {Pid, Reference, Wish}, the first to come first.
    waiters = [],
    %% Whether it is no use to read before the next xo_ready.
    is_drained = false,
    input = <<>>,
    %% Whether HTTP's first line has been read, and the end of its headers has not.
    is_in_headers = false,
    output = <<>>,
    %% How many bytes it has been given to send.
    sent = 0,
    %% Those that wait for the output to shrink, as {Pid, Reference, Size}.
    senders = [],
    %% open, {ending, How} while a shutdown waits for the output, or {error, Reason}
    writing = open
}).
