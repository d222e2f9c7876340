%% Stands in for the package hackney, which needs parse transforms. Each request has a connection of its own.
-module(hackney).
-xo_replaces_package(true).
-export([request/1, request/2, request/3, request/4, request/5, send_body/2, finish_send_body/1, start_response/1,
         body/1, body/2, stream_body/1, skip_body/1, close/1, location/1]).
-export([get/1, get/2, get/3, get/4, head/1, head/2, head/3, head/4, post/1, post/2, post/3, post/4, put/1, put/2,
         put/3, put/4, patch/1, patch/2, patch/3, patch/4, delete/1, delete/2, delete/3, delete/4, options/1, options/2,
         options/3, options/4]).

-compile({no_auto_import, [get/1, put/2]}).

-include("xo_hackney.hrl").

%% Requests

request(Url) -> request(get, Url).

request(Method, Url) -> request(Method, Url, []).

request(Method, Url, Headers) -> request(Method, Url, Headers, <<>>).

request(Method, Url, Headers, Body) -> request(Method, Url, Headers, Body, []).

request(Method, Url, Headers, Body, Options) ->
    attempt(fun() -> perform(xo_hackney_request:new(Method, Url, Headers, Body, Options), 0) end).

get(Url) -> request(get, Url).
get(Url, Headers) -> request(get, Url, Headers).
get(Url, Headers, Body) -> request(get, Url, Headers, Body).
get(Url, Headers, Body, Options) -> request(get, Url, Headers, Body, Options).

head(Url) -> request(head, Url).
head(Url, Headers) -> request(head, Url, Headers).
head(Url, Headers, Body) -> request(head, Url, Headers, Body).
head(Url, Headers, Body, Options) -> request(head, Url, Headers, Body, Options).

post(Url) -> request(post, Url).
post(Url, Headers) -> request(post, Url, Headers).
post(Url, Headers, Body) -> request(post, Url, Headers, Body).
post(Url, Headers, Body, Options) -> request(post, Url, Headers, Body, Options).

put(Url) -> request(put, Url).
put(Url, Headers) -> request(put, Url, Headers).
put(Url, Headers, Body) -> request(put, Url, Headers, Body).
put(Url, Headers, Body, Options) -> request(put, Url, Headers, Body, Options).

patch(Url) -> request(patch, Url).
patch(Url, Headers) -> request(patch, Url, Headers).
patch(Url, Headers, Body) -> request(patch, Url, Headers, Body).
patch(Url, Headers, Body, Options) -> request(patch, Url, Headers, Body, Options).

delete(Url) -> request(delete, Url).
delete(Url, Headers) -> request(delete, Url, Headers).
delete(Url, Headers, Body) -> request(delete, Url, Headers, Body).
delete(Url, Headers, Body, Options) -> request(delete, Url, Headers, Body, Options).

options(Url) -> request(options, Url).
options(Url, Headers) -> request(options, Url, Headers).
options(Url, Headers, Body) -> request(options, Url, Headers, Body).
options(Url, Headers, Body, Options) -> request(options, Url, Headers, Body, Options).

attempt(Action) ->
    try Action() catch throw:{hackney, Reason} -> {error, Reason} end.

perform(#request{body = Body} = Request, Hops) ->
    Exchange = xo_hackney_wire:open(Request),
    case Body of
        stream -> {ok, keep(make_ref(), Exchange)};
        _ -> redirect(xo_hackney_wire:read_head(Exchange), Hops)
    end.

redirect({Status, Headers, #exchange{request = Request} = Exchange} = Response, Hops) ->
    #request{method = Method, options = #{follow_redirect := Follows, force_redirect := IsForced}} = Request,
    case xo_hackney_request:values(<<"location">>, Headers) of
        [Location | _] when Follows, Status =:= 303 orelse Status =:= 301 orelse Status =:= 302
                                     orelse Status =:= 307 orelse Status =:= 308 ->
            case Status =:= 303 orelse IsForced orelse Method =:= <<"GET">> orelse Method =:= <<"HEAD">> of
                true -> follow(Status, Location, Exchange, Hops);
                false -> {ok, {maybe_redirect, Status, Headers, keep(make_ref(), Exchange)}}
            end;
        _ -> respond(Response, make_ref())
    end.

follow(Status, Location, #exchange{request = #request{options = #{max_redirect := Most}} = Request} = Exchange, Hops) ->
    xo_hackney_wire:close(Exchange),
    Hops < Most orelse ?FAIL({max_redirect_overflow, Hops}),
    perform(xo_hackney_request:redirected(Request, Status, Location), Hops + 1).

respond({Status, Headers, #exchange{request = #request{method = <<"HEAD">>}} = Exchange}, _) ->
    xo_hackney_wire:close(Exchange),
    {ok, Status, Headers};
respond({Status, Headers, #exchange{request = #request{options = Options}} = Exchange}, Reference) ->
    case Options of
        #{with_body := true, max_body := Most} -> {ok, Status, Headers, gather(Exchange, Most, <<>>)};
        _ -> {ok, Status, Headers, keep(Reference, Exchange)}
    end.

%% Exchanges that are under way are in the dictionary of the process that began them.

keep(Reference, Exchange) ->
    erlang:put({?MODULE, Reference}, Exchange),
    Reference.

%% The exchange is forgotten, unless the action keeps it.
resume(Reference, Action) ->
    case erase({?MODULE, Reference}) of
        undefined -> {error, req_not_found};
        Exchange -> attempt(fun() -> Action(Exchange) end)
    end.

send_body(Reference, Body) ->
    resume(Reference, fun(Exchange) -> keep(Reference, xo_hackney_wire:send_body(Exchange, Body)), ok end).

finish_send_body(Reference) ->
    resume(Reference, fun(Exchange) -> keep(Reference, xo_hackney_wire:finish_body(Exchange)), ok end).

start_response(Reference) -> resume(Reference, fun(Sent) -> respond(xo_hackney_wire:read_head(Sent), Reference) end).

body(Reference) -> body(Reference, infinity).

body(Reference, Most) -> resume(Reference, fun(Exchange) -> {ok, gather(Exchange, Most, <<>>)} end).

%% As in hackney, the part that passes the limit is the last, and is given whole.
gather(Exchange, Most, Body) when byte_size(Body) > Most ->
    xo_hackney_wire:close(Exchange),
    Body;
gather(Exchange, Most, Body) ->
    case attempt(fun() -> xo_hackney_wire:read_part(Exchange) end) of
        done -> Body;
        {error, closed} -> ?FAIL({closed, Body});
        {error, Reason} -> ?FAIL(Reason);
        {Part, Rest} -> gather(Rest, Most, <<Body/binary, Part/binary>>)
    end.

stream_body(Reference) ->
    resume(Reference, fun(Exchange) ->
        maybe
            {Part, Rest} ?= xo_hackney_wire:read_part(Exchange),
            keep(Reference, Rest),
            {ok, Part}
        end
    end).

skip_body(Reference) -> resume(Reference, fun xo_hackney_wire:close/1).

close(Reference) -> skip_body(Reference), ok.

location(Reference) ->
    resume(Reference, fun(#exchange{request = #request{url = Url}} = Exchange) ->
        keep(Reference, Exchange),
        <<(?URL:origin(Url))/binary, (Url#url.target)/binary>>
    end).
