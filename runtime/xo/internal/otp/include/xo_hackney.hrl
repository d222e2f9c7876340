%% What the parts of hackney share.

-define(URL, xo@internal@devices@http_url).
-define(FAIL(Reason), throw({hackney, Reason})).

%% As in xo/internal/devices/http_url.xo.
-record(url, {scheme, user, host, port, target}).

-record(request, {method, url, headers, body, options}).

%% `sending` is plain, chunked or done. `unread` is how the rest of the response's body is delimited.
-record(exchange, {request, socket, sending = plain, unread = no_response, buffer = <<>>}).
