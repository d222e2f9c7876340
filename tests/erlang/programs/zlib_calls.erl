%% Builds of zlib differ in what they compress to, so this shows only what that inflates to.
-module(zlib_calls).
-export([main/0]).

-define(HELLO, <<120, 156, 203, 72, 205, 201, 201, 7, 0, 6, 44, 2, 21>>).

main() ->
    check:seed(7),
    Noise = << <<(check:int(0, 255))>> || _ <- lists:seq(1, 40000) >>,
    Large = <<Noise/binary, (binary:copy(<<"abc">>, 50000))/binary>>,
    whole(Large),
    settings(),
    flushes(Large),
    ends(),
    bounded(),
    dictionaries(),
    misuse(),
    owners().

attempt(Fun) -> try Fun() catch error:Reason -> {raised, Reason} end.

with_stream(Label, Fun) ->
    Z = zlib:open(),
    check:show(Label, attempt(fun() -> Fun(Z) end)),
    attempt(fun() -> zlib:close(Z) end).

flat(Data) -> iolist_to_binary(Data).

whole(Large) ->
    Pairs = [{fun zlib:compress/1, fun zlib:uncompress/1}, {fun zlib:zip/1, fun zlib:unzip/1},
             {fun zlib:gzip/1, fun zlib:gunzip/1}],
    [begin
         check:show(round_trip, [Unpack(Pack(Data)) =:= flat(Data) || Data <- [<<>>, ["a", [<<0>>] | <<"b">>], Large]]),
         Small = Pack("hi"),
         Inputs = [<<>>, [Small, Small], [Small, "junk"], [Small, 0, 0], binary:part(Small, 0, 3), <<255, 255>>, atom],
         check:show(unpack, [attempt(fun() -> Unpack(Input) end) || Input <- Inputs])
     end || {Pack, Unpack} <- Pairs],
    check:show(known, {zlib:uncompress(?HELLO), attempt(fun() -> zlib:gunzip(?HELLO) end)}).

packed(Level, Bits, Strategy, Data) ->
    Z = zlib:open(),
    ok = zlib:deflateInit(Z, Level, deflated, Bits, 8, Strategy),
    Packed = zlib:deflate(Z, Data, finish),
    ok = zlib:deflateEnd(Z),
    ok = zlib:close(Z),
    flat(Packed).

settings() ->
    Text = binary:copy(<<"to be or not ">>, 40),
    [check:show({Level, Strategy}, {byte_size(Packed) < byte_size(Text), zlib:uncompress(Packed) =:= Text})
     || Level <- [none, default, best_speed, best_compression, 5], Strategy <- [default, filtered, huffman_only, rle],
        Packed <- [packed(Level, 15, Strategy, Text)]],
    [with_stream({bits, Out, In}, fun(Z) ->
         Packed = packed(default, Out, default, "window"),
         zlib:inflateInit(Z, In),
         {flat(zlib:inflate(Z, Packed)), zlib:inflateEnd(Z)}
     end) || {Out, In} <- [{-9, -9}, {9, 15}, {15, 9}, {31, 47}, {15, 47}, {25, 16}, {15, 32}, {31, 15}, {-8, -8},
                           {24, 31}, {3, 15}, {15, 20}, {15, 48}]],
    with_stream(parameters, fun(Z) ->
        zlib:deflateInit(Z),
        First = zlib:deflate(Z, Text),
        ok = zlib:deflateParams(Z, none, default),
        Packed = flat([First, zlib:deflate(Z, Text, finish)]),
        {byte_size(Packed) > byte_size(Text), zlib:uncompress(Packed) =:= flat([Text, Text])}
    end).

flushes(Large) ->
    [Out, In] = [zlib:open(), zlib:open()],
    zlib:deflateInit(Out, default, deflated, -15, 8, default),
    zlib:inflateInit(In, -15),
    Pass = fun(Data, Flush) -> flat(zlib:inflate(In, zlib:deflate(Out, Data, Flush))) end,
    check:show(flushes, [Pass("one", none), Pass("two", sync), Pass("", sync), Pass("onetwo", full)]),
    check:show(large, Pass(Large, sync) =:= Large),
    check:show(marker, binary:longest_common_suffix([flat(zlib:deflate(Out, "x", sync)), <<0, 0, 255, 255>>])),
    check:show(reset, [zlib:deflateReset(Out), zlib:inflateReset(In), Pass("again", finish)]),
    check:show(ended, [zlib:deflateEnd(Out), zlib:inflateEnd(In), zlib:close(Out), zlib:close(In)]).

ends() ->
    [with_stream({at_end, AtEnd, Bits}, fun(Z) ->
         zlib:inflateInit(Z, Bits, AtEnd),
         {[flat(zlib:inflate(Z, Part)) || Part <- Parts], zlib:inflateEnd(Z)}
     end) || AtEnd <- [cut, reset, error, other], {Bits, One} <- [{15, ?HELLO}, {31, zlib:gzip("hello")}],
             Parts <- [[One, <<>>], [[One, One]], [One, One], [One, binary:part(One, 0, 2)],
                       [<<Byte>> || <<Byte>> <= One]]].

drain(Z, {continue, Output}) -> [iolist_size(Output) | drain(Z, zlib:safeInflate(Z, []))];
drain(_, {finished, Output}) -> [iolist_size(Output)].

bounded() ->
    [with_stream({bounded, Size}, fun(Z) ->
         zlib:inflateInit(Z),
         Sizes = drain(Z, zlib:safeInflate(Z, zlib:compress(binary:copy(<<0>>, Size)))),
         {lists:max(Sizes), lists:sum(Sizes), zlib:inflateEnd(Z)}
     end) || Size <- [0, 100, 16384, 32768, 1000000]].

with_dictionary(Bits) ->
    Z = zlib:open(),
    zlib:deflateInit(Z, default, deflated, Bits, 8, default),
    Checksum = zlib:deflateSetDictionary(Z, ["hello", " world"]),
    Bits > 0 andalso check:show(checksum, Checksum),
    try flat(zlib:deflate(Z, "hello world, hello", finish)) after zlib:close(Z) end.

dictionaries() ->
    <<Start:3/binary, Rest/binary>> = Packed = with_dictionary(15),
    with_stream(asked, fun(Z) ->
        zlib:inflateInit(Z),
        [attempt(Step) || Step <- [fun() -> zlib:inflateSetDictionary(Z, "early") end,
                                   fun() -> zlib:inflate(Z, Start) end, fun() -> zlib:inflate(Z, Rest) end,
                                   fun() -> zlib:inflateSetDictionary(Z, "wrong") end,
                                   fun() -> zlib:inflateSetDictionary(Z, "hello world") end,
                                   fun() -> flat(zlib:inflate(Z, [])) end, fun() -> zlib:inflateReset(Z) end,
                                   fun() -> zlib:safeInflate(Z, Packed) end]]
    end),
    with_stream(told, fun(Z) -> zlib:inflateInit(Z), zlib:inflate(Z, Packed, [{exception_on_need_dict, false}]) end),
    with_stream(raw, fun(Z) ->
        zlib:inflateInit(Z, -15),
        zlib:inflateSetDictionary(Z, "hello world"),
        flat(zlib:inflate(Z, with_dictionary(-15)))
    end),
    check:show(gzip, attempt(fun() -> with_dictionary(31) end)),
    with_stream(late, fun(Z) -> zlib:deflateInit(Z), zlib:deflate(Z, "a", sync), zlib:deflateSetDictionary(Z, "a") end).

misuse() ->
    [with_stream(misuse, Fun) || Fun <- [
        fun(Z) -> zlib:deflate(Z, "a") end,
        fun(Z) -> zlib:inflateEnd(Z) end,
        fun(Z) -> zlib:deflateInit(Z), zlib:inflateInit(Z) end,
        fun(Z) -> zlib:deflateInit(Z), zlib:inflate(Z, "a") end,
        fun(Z) -> zlib:close(Z), zlib:close(Z) end,
        fun(Z) -> zlib:deflateInit(Z, 10) end,
        fun(Z) -> zlib:deflateInit(Z, 1, other, 15, 8, default) end,
        fun(Z) -> zlib:deflateInit(Z, 1, deflated, 15, 0, default) end,
        fun(Z) -> zlib:deflateInit(Z, 1, deflated, 15, 8, other) end,
        fun(Z) -> zlib:deflateInit(Z), zlib:deflate(Z, "a", other) end,
        fun(Z) -> zlib:deflateInit(Z), zlib:deflate(Z, "a", finish), zlib:deflate(Z, "b") end,
        fun(Z) -> zlib:deflateInit(Z), zlib:deflateEnd(Z) end,
        fun(Z) -> zlib:deflateInit(Z), zlib:deflate(Z, "a", sync), zlib:deflateEnd(Z) end,
        fun(Z) -> zlib:inflateInit(Z), {attempt(fun() -> zlib:inflateEnd(Z) end), zlib:deflateInit(Z)} end,
        fun(Z) -> zlib:inflateInit(Z), zlib:inflate(Z, "garbage") end,
        fun(_) -> zlib:close(make_ref()) end,
        fun(Z) -> is_reference(Z) end]].

owners() ->
    Main = self(),
    {Opener, Monitor} = spawn_monitor(fun() ->
        Z = zlib:open(),
        zlib:inflateInit(Z),
        ok = zlib:set_controlling_process(Z, Main),
        Main ! {Z, attempt(fun() -> zlib:inflate(Z, ?HELLO) end)}
    end),
    receive {'DOWN', Monitor, process, Opener, normal} -> ok end,
    receive {Given, Refusal} -> check:show(given, {Refusal, flat(zlib:inflate(Given, ?HELLO)), zlib:close(Given)}) end.
