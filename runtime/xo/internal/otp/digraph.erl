%% Directed graphs, in tables of ETS.
-module(digraph).
-export([new/0, new/1, delete/1, info/1, add_vertex/1, add_vertex/2, add_vertex/3, del_vertex/2, del_vertices/2,
         vertex/2, vertices/1, no_vertices/1, source_vertices/1, sink_vertices/1, add_edge/3, add_edge/4, add_edge/5,
         del_edge/2, del_edges/2, del_path/3, edge/2, edges/1, edges/2, no_edges/1, in_degree/2, out_degree/2,
         in_edges/2, out_edges/2, in_neighbours/2, out_neighbours/2, get_path/3, get_cycle/2, get_short_path/3,
         get_short_cycle/2]).

%% `ends` has `{{in, Vertex}, Edge}`, the same for `out`, and the counts that name vertices and edges.
-record(digraph, {vertices, edges, ends, is_cyclic}).

new() -> new([]).

new(Options) ->
    Options -- [acyclic, cyclic, protected, private] =:= [] orelse error(badarg),
    Access = case lists:member(private, Options) of true -> private; false -> protected end,
    Ends = ets:new(neighbours, [bag, Access]),
    ets:insert(Ends, [{'$v', 0}, {'$e', 0}]),
    #digraph{vertices = ets:new(vertices, [Access]), edges = ets:new(edges, [Access]), ends = Ends,
             is_cyclic = not lists:member(acyclic, Options)}.

tables(#digraph{vertices = Vertices, edges = Edges, ends = Ends}) -> [Vertices, Edges, Ends].

delete(Graph) -> lists:all(fun ets:delete/1, tables(Graph)).

info(Graph) ->
    [{cyclicity, if Graph#digraph.is_cyclic -> cyclic; true -> acyclic end},
     {memory, lists:sum([ets:info(Table, memory) || Table <- tables(Graph)])},
     {protection, ets:info(Graph#digraph.vertices, protection)}].

fresh(Kind, #digraph{ends = Ends}) ->
    [{_, Count}] = ets:take(Ends, Kind),
    ets:insert(Ends, {Kind, Count + 1}),
    [Kind | Count].

found([Object]) -> Object;
found([]) -> false.

%% Vertices

add_vertex(Graph) -> add_vertex(Graph, fresh('$v', Graph)).

add_vertex(Graph, Vertex) -> add_vertex(Graph, Vertex, []).

add_vertex(Graph, Vertex, Label) -> ets:insert(Graph#digraph.vertices, {Vertex, Label}), Vertex.

del_vertex(Graph, Vertex) -> del_edges(Graph, edges(Graph, Vertex)), ets:delete(Graph#digraph.vertices, Vertex).

del_vertices(Graph, Vertices) -> lists:all(fun(Vertex) -> del_vertex(Graph, Vertex) end, Vertices).

vertex(Graph, Vertex) -> found(ets:lookup(Graph#digraph.vertices, Vertex)).

vertices(Graph) -> [Vertex || {Vertex, _} <- ets:tab2list(Graph#digraph.vertices)].

no_vertices(Graph) -> ets:info(Graph#digraph.vertices, size).

source_vertices(Graph) -> [Vertex || Vertex <- vertices(Graph), in_edges(Graph, Vertex) =:= []].

sink_vertices(Graph) -> [Vertex || Vertex <- vertices(Graph), out_edges(Graph, Vertex) =:= []].

%% Edges

add_edge(Graph, From, To) -> add_edge(Graph, From, To, []).

add_edge(Graph, From, To, Label) -> add_edge(Graph, fresh('$e', Graph), From, To, Label).

add_edge(Graph, Edge, From, To, Label) ->
    case {[Vertex || Vertex <- [From, To], vertex(Graph, Vertex) =:= false], edge(Graph, Edge)} of
        {[Absent | _], _} -> {error, {bad_vertex, Absent}};
        {_, {_, OldFrom, OldTo, _}} when {OldFrom, OldTo} =/= {From, To} -> {error, {bad_edge, [From, To]}};
        _ when From =:= To, not Graph#digraph.is_cyclic -> {error, {bad_edge, [From, To]}};
        _ ->
            case not Graph#digraph.is_cyclic andalso get_path(Graph, To, From) of
                false ->
                    ets:insert(Graph#digraph.ends, [{{out, From}, Edge}, {{in, To}, Edge}]),
                    ets:insert(Graph#digraph.edges, {Edge, From, To, Label}),
                    Edge;
                Path -> {error, {bad_edge, Path}}
            end
    end.

del_edge(#digraph{edges = Edges, ends = Ends}, Edge) ->
    [ets:delete_object(Ends, {End, Edge}) || {_, From, To, _} <- ets:take(Edges, Edge), End <- [{out, From}, {in, To}]],
    true.

del_edges(Graph, Edges) -> lists:all(fun(Edge) -> del_edge(Graph, Edge) end, Edges).

del_path(Graph, From, To) ->
    case get_path(Graph, From, To) of
        false -> true;
        Path ->
            Steps = lists:zip(Path, tl(Path), trim),
            del_edges(Graph, [Edge || {One, Next} <- Steps, Edge <- out_edges(Graph, One),
                                      element(3, edge(Graph, Edge)) =:= Next]),
            del_path(Graph, From, To)
    end.

edge(Graph, Edge) -> found(ets:lookup(Graph#digraph.edges, Edge)).

edges(Graph) -> [Edge || {Edge, _, _, _} <- ets:tab2list(Graph#digraph.edges)].

edges(Graph, Vertex) -> out_edges(Graph, Vertex) ++ in_edges(Graph, Vertex).

no_edges(Graph) -> ets:info(Graph#digraph.edges, size).

in_degree(Graph, Vertex) -> length(in_edges(Graph, Vertex)).

out_degree(Graph, Vertex) -> length(out_edges(Graph, Vertex)).

in_edges(Graph, Vertex) -> [Edge || {_, Edge} <- ets:lookup(Graph#digraph.ends, {in, Vertex})].

out_edges(Graph, Vertex) -> [Edge || {_, Edge} <- ets:lookup(Graph#digraph.ends, {out, Vertex})].

in_neighbours(Graph, Vertex) -> lists:reverse([element(2, edge(Graph, Edge)) || Edge <- in_edges(Graph, Vertex)]).

out_neighbours(Graph, Vertex) -> lists:reverse([element(3, edge(Graph, Edge)) || Edge <- out_edges(Graph, Vertex)]).

%% Paths. Any will do for `get_path`, so all are shortest.

get_path(Graph, From, To) -> get_short_path(Graph, From, To).

get_cycle(Graph, Vertex) ->
    Beyond = [[Next, Vertex] || Next <- out_neighbours(Graph, Vertex), Next =/= Vertex],
    case search(Graph, Beyond, [], Vertex, #{}) of
        false -> lists:member(Vertex, out_neighbours(Graph, Vertex)) andalso [Vertex];
        Cycle -> Cycle
    end.

get_short_cycle(Graph, Vertex) -> get_short_path(Graph, Vertex, Vertex).

get_short_path(Graph, From, To) -> search(Graph, [[Next, From] || Next <- out_neighbours(Graph, From)], [], To, #{}).

%% Takes paths backwards: those of one length, and those of the next.
search(_, [], [], _, _) -> false;
search(Graph, [], Longer, To, Seen) -> search(Graph, Longer, [], To, Seen);
search(_, [[To | _] = Path | _], _, To, _) -> lists:reverse(Path);
search(Graph, [[Last | _] | Rest], Longer, To, Seen) when is_map_key(Last, Seen) ->
    search(Graph, Rest, Longer, To, Seen);
search(Graph, [[Last | _] = Path | Rest], Longer, To, Seen) ->
    search(Graph, Rest, [[Next | Path] || Next <- out_neighbours(Graph, Last)] ++ Longer, To, Seen#{Last => []}).
