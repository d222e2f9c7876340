%% Searches of a digraph, depth first.
-module(digraph_utils).
-export([components/1, strong_components/1, cyclic_strong_components/1, condensation/1, reachable/2,
         reachable_neighbours/2, reaching/2, reaching_neighbours/2, preorder/1, postorder/1, topsort/1, is_acyclic/1,
         loop_vertices/1, is_tree/1, is_arborescence/1, arborescence_root/1, subgraph/2, subgraph/3]).

forwards(Graph) -> fun(Vertex) -> digraph:out_neighbours(Graph, Vertex) end.

backwards(Graph) -> fun(Vertex) -> digraph:in_neighbours(Graph, Vertex) end.

%% Gives what has been seen, and then backwards the vertices as they were entered and as they were left.
walk([], _, Progress) -> Progress;
walk([Vertex | Rest], Next, {Seen, _, _} = Progress) when is_map_key(Vertex, Seen) -> walk(Rest, Next, Progress);
walk([Vertex | Rest], Next, {Seen, Entered, Left}) ->
    {AllSeen, AllEntered, AllLeft} = walk(Next(Vertex), Next, {Seen#{Vertex => []}, [Vertex | Entered], Left}),
    walk(Rest, Next, {AllSeen, AllEntered, [Vertex | AllLeft]}).

entered(Starts, Next) -> element(2, walk(Starts, Next, {#{}, [], []})).

last_left_first(Graph) -> element(3, walk(digraph:vertices(Graph), forwards(Graph), {#{}, [], []})).

trees(Starts, Next) ->
    Grow = fun(Start, {Trees, Earlier}) ->
        {Seen, Tree, _} = walk([Start], Next, {Earlier, [], []}),
        {[Tree || Tree =/= []] ++ Trees, Seen}
    end,
    element(1, lists:foldl(Grow, {[], #{}}, Starts)).

components(Graph) ->
    trees(digraph:vertices(Graph), fun(Vertex) -> (forwards(Graph))(Vertex) ++ (backwards(Graph))(Vertex) end).

strong_components(Graph) -> trees(last_left_first(Graph), backwards(Graph)).

cyclic_strong_components(Graph) ->
    [Component || [First | Rest] = Component <- strong_components(Graph), Rest =/= [] orelse has_loop(Graph, First)].

condensation(Graph) ->
    Condensed = digraph:new(),
    Components = list_to_tuple([digraph:add_vertex(Condensed, Component) || Component <- strong_components(Graph)]),
    Home = homes(tuple_to_list(Components)),
    Pairs = [{map_get(From, Home), map_get(To, Home)} || From := _ <- Home, To <- digraph:out_neighbours(Graph, From)],
    [digraph:add_edge(Condensed, element(From, Components), element(To, Components))
     || {From, To} <- lists:usort(Pairs), From =/= To],
    Condensed.

homes(Components) -> #{Vertex => Index || {Index, Component} <- lists:enumerate(Components), Vertex <- Component}.

roots(Graph) ->
    Components = strong_components(Graph),
    Home = homes(Components),
    [hd(Component) || Component <- Components,
                      [] =:= [From || Vertex <- Component, From <- digraph:in_neighbours(Graph, Vertex),
                                      map_get(From, Home) =/= map_get(Vertex, Home)]].

reachable(Vertices, Graph) -> entered(Vertices, forwards(Graph)).

reachable_neighbours(Vertices, Graph) -> reachable(lists:flatmap(forwards(Graph), Vertices), Graph).

reaching(Vertices, Graph) -> entered(Vertices, backwards(Graph)).

reaching_neighbours(Vertices, Graph) -> reaching(lists:flatmap(backwards(Graph), Vertices), Graph).

preorder(Graph) -> lists:reverse(reachable(roots(Graph), Graph)).

postorder(Graph) -> lists:reverse(element(3, walk(roots(Graph), forwards(Graph), {#{}, [], []}))).

topsort(Graph) -> length(strong_components(Graph)) =:= digraph:no_vertices(Graph) andalso last_left_first(Graph).

is_acyclic(Graph) -> cyclic_strong_components(Graph) =:= [].

has_loop(Graph, Vertex) -> lists:member(Vertex, digraph:out_neighbours(Graph, Vertex)).

loop_vertices(Graph) -> [Vertex || Vertex <- digraph:vertices(Graph), has_loop(Graph, Vertex)].

is_tree(Graph) -> digraph:no_edges(Graph) =:= digraph:no_vertices(Graph) - 1 andalso length(components(Graph)) =:= 1.

is_arborescence(Graph) -> arborescence_root(Graph) =/= no.

arborescence_root(Graph) ->
    case is_tree(Graph) andalso digraph:source_vertices(Graph) of
        [Root] -> {yes, Root};
        _ -> no
    end.

subgraph(Graph, Vertices) -> subgraph(Graph, Vertices, []).

subgraph(Graph, Vertices, Options) ->
    Part = digraph:new(case proplists:get_value(type, Options, inherit) of
        inherit -> [Value || {Item, Value} <- digraph:info(Graph), Item =/= memory];
        Type -> Type
    end),
    Kept = fun(Label) -> case proplists:get_value(keep_labels, Options, true) of true -> Label; false -> [] end end,
    [digraph:add_vertex(Part, Vertex, Kept(Label))
     || Each <- Vertices, {Vertex, Label} <- [digraph:vertex(Graph, Each)]],
    [digraph:add_edge(Part, Edge, From, To, Kept(Label))
     || Vertex <- Vertices, Each <- digraph:out_edges(Graph, Vertex),
        {Edge, From, To, Label} <- [digraph:edge(Graph, Each)]],
    Part.
