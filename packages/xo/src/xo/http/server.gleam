//// An HTTP/1.1 server, for programs that use no packages. The `mist` and `wisp`
//// packages work too.
////
//// ```gleam
//// let assert Ok(listener) = socket.listen("127.0.0.1", 8000)
//// use _request <- server.serve(listener)
//// http.Response(200, [#("content-type", "text/plain")], <<"Hello!">>)
//// ```

import xo/http.{type Request, type Response, Request, Response}
import xo/socket.{type Listener}

/// Answers each connection in a process of its own, and returns only if the
/// listener fails or is closed.
///
/// Each body is whole in memory, and a request's may have 256 MiB. A request's
/// headers have their names in lower case. If the handler fails, or gives a
/// status or a header that is not valid, that is printed and answered with 500.
/// A client that is silent for a minute is dropped.
@external(erlang, "xo", "serve")
@external(javascript, "xo", "serve")
pub fn serve(
  listener: Listener,
  handler: fn(Request(BitArray)) -> Response(BitArray),
) -> socket.Error
