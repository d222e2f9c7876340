%% Random graphs. Whatever has no stated order is sorted.
-module(digraph_calls).
-export([main/0]).
-import(check, [show/2, int/2, pick/1]).
-import(lists, [sort/1]).

nested(Lists) -> sort([sort(List) || List <- Lists]).

size_of(false) -> false;
size_of(Path) -> {hd(Path), lists:last(Path), length(Path)}.

change(Graph, Number) ->
    {From, To} = {int(1, 7), int(1, 7)},
    case int(1, 10) of
        1 -> digraph:del_vertex(Graph, From);
        2 -> digraph:del_edge(Graph, int(1, Number));
        Kind when Kind < 5 -> digraph:add_vertex(Graph, From, To);
        _ ->
            case digraph:add_edge(Graph, Number, From, To, label) of
                {error, {bad_edge, _}} -> bad_edge;
                Result -> Result
            end
    end.

is_sorted(_, false) -> false;
is_sorted(Graph, Order) ->
    lists:all(fun({_, From, To, _}) -> lists:member(To, lists:dropwhile(fun(Each) -> Each =/= From end, Order)) end,
              [digraph:edge(Graph, Edge) || Edge <- digraph:edges(Graph)]).

describe(Graph) ->
    {From, To} = {int(1, 7), int(1, 7)},
    show(parts, [sort(digraph:vertices(Graph)), sort(digraph:edges(Graph)), digraph:vertex(Graph, From),
                 sort(digraph:edges(Graph, From)), sort(digraph:in_neighbours(Graph, From)),
                 digraph:out_degree(Graph, From), digraph:no_edges(Graph)]),
    show(paths, [size_of(digraph:get_short_path(Graph, From, To)), digraph:get_path(Graph, From, To) =:= false,
                 size_of(digraph:get_short_cycle(Graph, From)), digraph:get_cycle(Graph, From) =:= false]),
    show(components, [nested(digraph_utils:components(Graph)), nested(digraph_utils:strong_components(Graph)),
                      nested(digraph_utils:cyclic_strong_components(Graph))]),
    show(reach, [sort(digraph_utils:reachable([From], Graph)), sort(digraph_utils:reaching_neighbours([To], Graph)),
                 sort(digraph_utils:loop_vertices(Graph)), sort(digraph_utils:postorder(Graph))]),
    show(kinds, [digraph_utils:is_acyclic(Graph), digraph_utils:is_tree(Graph), digraph_utils:arborescence_root(Graph),
                 is_sorted(Graph, digraph_utils:topsort(Graph))]),
    [show(derived, {digraph:no_vertices(Other), digraph:no_edges(Other), digraph:delete(Other)})
     || Other <- [digraph_utils:condensation(Graph), digraph_utils:subgraph(Graph, [1, 2, 3, 4])]].

main() ->
    [begin
         Graph = digraph:new([pick([cyclic, acyclic])]),
         [digraph:add_vertex(Graph, Vertex) || Vertex <- lists:seq(1, int(2, 7))],
         show(changes, [change(Graph, Number) || Number <- lists:seq(1, int(1, 25))]),
         describe(Graph),
         show(cut, {digraph:del_path(Graph, 1, 2), digraph:get_path(Graph, 1, 2), digraph:delete(Graph)})
     end || _ <- lists:seq(1, 25)],
    Named = digraph:new(),
    Vertex = digraph:add_vertex(Named),
    show(names, [Vertex, digraph:add_edge(Named, Vertex, digraph:add_vertex(Named)), digraph:get_cycle(Named, Vertex)]).
