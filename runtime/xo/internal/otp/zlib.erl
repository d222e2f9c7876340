%% Compression. Other processes get a turn after each step.
-module(zlib).
-export([compress/1, uncompress/1, zip/1, unzip/1, gzip/1, gunzip/1, open/0, close/1, set_controlling_process/2]).
-export([deflateInit/1, deflateInit/2, deflateInit/6, deflateSetDictionary/2, deflateParams/3, deflate/2, deflate/3,
         deflateReset/1, deflateEnd/1]).
-export([inflateInit/1, inflateInit/2, inflateInit/3, inflateSetDictionary/2, inflateGetDictionary/1, inflate/2,
         inflate/3, safeInflate/2, inflateReset/1, inflateEnd/1]).

-define(DEVICES, xo@internal@devices).
-define(RESOURCE, xo@internal@term@resource).
-define(ZLIB, xo@internal@devices@zlib).

-define(PLAIN, 15).
-define(RAW, -15).
-define(GZIP, 31).

%% `mode` is idle, deflate, inflate or closed, and `stage` is fresh, started or ended. What is `held` is input that
%% waits to be inflated, or output that a change of parameters forced out.
-record(stream, {owner, mode = idle, key, stage = fresh, held = <<>>, at_end}).

%% In one call

compress(Data) -> deflate_whole(Data, ?PLAIN).

zip(Data) -> deflate_whole(Data, ?RAW).

gzip(Data) -> deflate_whole(Data, ?GZIP).

uncompress(Data) -> inflate_whole(Data, ?PLAIN, cut).

unzip(Data) -> inflate_whole(Data, ?RAW, cut).

gunzip(Data) -> inflate_whole(Data, ?GZIP, reset).

deflate_whole(Data, WindowBits) ->
    Z = open(),
    deflateInit(Z, default, deflated, WindowBits, 8, default),
    try iolist_to_binary(deflate(Z, Data, finish)) after close(Z) end.

inflate_whole(Data, WindowBits, AtEnd) ->
    Z = open(),
    inflateInit(Z, WindowBits, AtEnd),
    try
        Output = inflate(Z, Data),
        inflateEnd(Z),
        iolist_to_binary(Output)
    after close(Z)
    end.

%% Streams

open() -> ?RESOURCE:new(zlib, [#stream{owner = self()}]).

close(Z) ->
    Stream = own(Z),
    Stream#stream.mode =:= closed andalso error(not_initialized),
    release(Z, Stream, closed).

set_controlling_process(Z, Pid) when is_pid(Pid) ->
    #stream{key = Key} = Stream = own(Z),
    store(Z, Stream#stream{owner = Pid}),
    Key =:= undefined orelse ?DEVICES:give(Key, Pid) orelse ?DEVICES:close(Key),
    ok;
set_controlling_process(_, _) -> error(badarg).

own(Z) ->
    case ?RESOURCE:get(Z, zlib, 0) of
        #stream{owner = Owner} = Stream when Owner =:= self() -> Stream;
        _ -> error(not_on_controlling_process)
    end.

own(Z, Mode) ->
    case own(Z) of
        #stream{mode = Mode} = Stream -> Stream;
        _ when Mode =:= idle -> error(already_initialized);
        _ -> error(not_initialized)
    end.

store(Z, Stream) ->
    ?RESOURCE:exchange(Z, zlib, 0, Stream),
    ok.

release(Z, #stream{owner = Owner, key = Key}, Mode) ->
    Key =:= undefined orelse ?DEVICES:close(Key),
    store(Z, #stream{owner = Owner, mode = Mode}).

restarted(Stream) ->
    checked(?ZLIB:reset(Stream#stream.key)),
    Stream#stream{stage = fresh}.

reset(Z, Mode) -> store(Z, (restarted(own(Z, Mode)))#stream{held = <<>>}).

checked({ok, Value}) -> Value;
checked({error, Reason}) -> error(Reason).

prepend(<<>>, Chunks) -> Chunks;
prepend(Chunk, Chunks) -> [Chunk | Chunks].

%% Deflating

deflateInit(Z) -> deflateInit(Z, default).

deflateInit(Z, Level) -> deflateInit(Z, Level, deflated, ?PLAIN, 8, default).

deflateInit(Z, Level, Method, WindowBits, MemoryLevel, Strategy) ->
    Method =:= deflated orelse error(bad_compression_method),
    is_integer(MemoryLevel, 1, 9) orelse error(bad_memlevel),
    check_window(WindowBits, [{-15, -9}, {8, 15}, {25, 31}]),
    Stream = own(Z, idle),
    Key = checked(?ZLIB:open_deflater(WindowBits, level(Level), strategy(Strategy), MemoryLevel)),
    store(Z, Stream#stream{mode = deflate, key = Key}).

check_window(Bits, Ranges) ->
    is_integer(Bits, -15, -8) orelse is_integer(Bits, 8, 47) orelse error(bad_windowbits),
    lists:any(fun({Lowest, Highest}) -> is_integer(Bits, Lowest, Highest) end, Ranges) orelse error(stream_error).

level(default) -> -1;
level(none) -> 0;
level(best_speed) -> 1;
level(best_compression) -> 9;
level(Level) when is_integer(Level, 0, 9) -> Level;
level(_) -> error(bad_compression_level).

strategy(default) -> 0;
strategy(filtered) -> 1;
strategy(huffman_only) -> 2;
strategy(rle) -> 3;
strategy(_) -> error(bad_compression_strategy).

flush(none) -> 0;
flush(sync) -> 2;
flush(full) -> 3;
flush(finish) -> 4;
flush(_) -> error(bad_flush_mode).

deflateSetDictionary(Z, Dictionary) ->
    checked(?ZLIB:set_dictionary((own(Z, deflate))#stream.key, iolist_to_binary(Dictionary))),
    erlang:adler32(Dictionary).

deflateParams(Z, Level, Strategy) ->
    {LevelNumber, StrategyNumber} = {level(Level), strategy(Strategy)},
    Output = iolist_to_binary(deflate(Z, <<>>, sync)),
    Stream = own(Z, deflate),
    store(Z, Stream#stream{held = Output}),
    checked(?ZLIB:tune(Stream#stream.key, LevelNumber, StrategyNumber)),
    ok.

deflate(Z, Data) -> deflate(Z, Data, none).

deflate(Z, Data, Flush) ->
    case {flush(Flush), iolist_to_binary(Data), own(Z, deflate)} of
        {_, <<>>, #stream{stage = ended}} when Flush =:= finish -> [];
        {_, _, #stream{stage = ended}} -> error(stream_error);
        {Number, Input, #stream{key = Key, held = Held} = Stream} ->
            store(Z, Stream#stream{held = <<>>, stage = case Flush of finish -> ended; _ -> started end}),
            deflate_steps(Key, Number, Input, prepend(Held, []))
    end.

deflate_steps(Key, Flush, Input, Chunks) ->
    case checked(?ZLIB:step(Key, Flush, Input)) of
        {step, unfinished, Output, Rest} ->
            erlang:yield(),
            deflate_steps(Key, Flush, Rest, prepend(Output, Chunks));
        {step, _, Output, _} -> lists:reverse(prepend(Output, Chunks))
    end.

deflateReset(Z) -> reset(Z, deflate).

deflateEnd(Z) ->
    Stream = own(Z, deflate),
    release(Z, Stream, idle),
    Stream#stream.stage =:= started andalso error(data_error),
    ok.

%% Inflating

inflateInit(Z) -> inflateInit(Z, ?PLAIN).

inflateInit(Z, WindowBits) -> inflateInit(Z, WindowBits, cut).

inflateInit(Z, WindowBits, AtEnd) ->
    lists:member(AtEnd, [cut, reset, error]) orelse error(bad_eos_behavior),
    check_window(WindowBits, [{-15, 16}, {24, 32}, {40, 47}]),
    Stream = own(Z, idle),
    store(Z, Stream#stream{mode = inflate, key = checked(?ZLIB:open_inflater(WindowBits)), at_end = AtEnd}).

inflateSetDictionary(Z, Dictionary) ->
    checked(?ZLIB:set_dictionary((own(Z, inflate))#stream.key, iolist_to_binary(Dictionary))),
    ok.

inflateGetDictionary(Z) -> checked(?ZLIB:get_dictionary((own(Z, inflate))#stream.key)).

inflate(Z, Data) -> inflate(Z, Data, []).

inflate(Z, Data, Options) ->
    Raises = lists:foldl(fun({exception_on_need_dict, Is}, _) when is_boolean(Is) -> Is; (_, _) -> error(badarg) end,
                         true, Options),
    case inflate_steps(Z, Data, []) of
        {need_dictionary, Checksum, _} when Raises -> error({need_dictionary, Checksum});
        Result -> Result
    end.

inflate_steps(Z, Data, Chunks) ->
    case safeInflate(Z, Data) of
        {continue, Output} -> inflate_steps(Z, <<>>, Output ++ Chunks);
        {finished, Output} -> lists:reverse(Chunks, Output);
        {need_dictionary, Checksum, Output} -> {need_dictionary, Checksum, lists:reverse(Chunks, Output)}
    end.

safeInflate(Z, Data) ->
    #stream{held = Held} = Stream = own(Z, inflate),
    {Result, Next} = inflate_step(Stream#stream{held = joined(Held, iolist_to_binary(Data))}),
    store(Z, Next),
    element(1, Result) =:= continue andalso erlang:yield(),
    Result.

joined(<<>>, New) -> New;
joined(Held, <<>>) -> Held;
joined(Held, New) -> <<Held/binary, New/binary>>.

inflate_step(#stream{stage = ended, held = Held, at_end = AtEnd} = Stream) when Held =:= <<>>; AtEnd =:= cut ->
    {{finished, []}, Stream#stream{held = <<>>}};
inflate_step(#stream{stage = ended, at_end = error}) -> error(data_error);
inflate_step(#stream{stage = ended, at_end = reset} = Stream) -> inflate_step(restarted(Stream));
inflate_step(#stream{key = Key, held = Input, at_end = AtEnd} = Stream) ->
    {step, Stop, Output, Rest} = checked(?ZLIB:step(Key, flush(none), Input)),
    Chunks = prepend(Output, []),
    Next = Stream#stream{held = Rest},
    case Stop of
        unfinished -> {{continue, Chunks}, Next};
        drained -> {{finished, Chunks}, Next};
        ended when Rest =:= <<>>; AtEnd =:= cut -> {{finished, Chunks}, Next#stream{stage = ended, held = <<>>}};
        ended -> {{continue, Chunks}, Next#stream{stage = ended}};
        {need_dictionary, Checksum} -> {{need_dictionary, Checksum, Chunks}, Next}
    end.

inflateReset(Z) -> reset(Z, inflate).

inflateEnd(Z) ->
    Stream = own(Z, inflate),
    release(Z, Stream, idle),
    Stream#stream.stage =:= ended orelse error(data_error),
    ok.
