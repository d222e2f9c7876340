//// An HTTP client, for programs that use no packages. The `gleam_httpc` package works too.
////
//// ```gleam
//// let assert Ok(response) = http.request(http.Get, "https://example.com") |> http.send
//// ```

import gleam/option.{type Option, None}

pub type Method {
  Get
  Post
  Head
  Put
  Delete
  Options
  Patch
  Other(String)
}

pub type Request(body) {
  Request(
    method: Method,
    url: String,
    headers: List(#(String, String)),
    body: body,
  )
}

/// The names of the headers are in lower case.
pub type Response(body) {
  Response(status: Int, headers: List(#(String, String)), body: body)
}

pub type Config {
  Config(
    /// In milliseconds, for the whole response.
    timeout: Int,
    follow_redirects: Bool,
    /// In bytes.
    largest_body: Int,
    /// The certificates to trust instead of the system's, as PEM.
    authorities: Option(String),
  )
}

/// 30 seconds, 256 MiB, and redirects are followed.
pub const defaults = Config(
  timeout: 30_000,
  follow_redirects: True,
  largest_body: 268_435_456,
  authorities: None,
)

pub type Error {
  /// It, or a redirect's, is not a URL of `http` or `https`.
  InvalidUrl
  InvalidMethod
  InvalidHeader(name: String)
  UnknownHost
  /// By the error's name in POSIX, such as `"ECONNREFUSED"`.
  FailedToConnect(name: String)
  /// The handshake failed. The name is such as `"certificate_expired"` or `"unknown_ca"`.
  TlsAlert(name: String, detail: String)
  Timeout
  /// The connection ended before the response did.
  Closed
  InvalidResponse(detail: String)
  TooLarge
  NotUtf8
}

/// A few words for a message.
@external(erlang, "xo", "describe")
@external(javascript, "xo", "describe")
pub fn describe(error: Error) -> String

/// It has no headers, and an empty body.
@external(erlang, "xo", "request")
@external(javascript, "xo", "request")
pub fn request(method: Method, url: String) -> Request(String)

/// Replaces any of that name.
@external(erlang, "xo", "set_header")
@external(javascript, "xo", "set_header")
pub fn set_header(
  request: Request(body),
  name: String,
  value: String,
) -> Request(body)

@external(erlang, "xo", "set_body")
@external(javascript, "xo", "set_body")
pub fn set_body(request: Request(old), body: new) -> Request(new)

/// The first of that name.
@external(erlang, "xo", "get_header")
@external(javascript, "xo", "get_header")
pub fn get_header(response: Response(body), name: String) -> Result(String, Nil)

/// A response of any status is `Ok`.
@external(erlang, "xo", "send")
@external(javascript, "xo", "send")
pub fn send(request: Request(String)) -> Result(Response(String), Error)

@external(erlang, "xo", "send_bits")
@external(javascript, "xo", "send_bits")
pub fn send_bits(
  request: Request(BitArray),
) -> Result(Response(BitArray), Error)

@external(erlang, "xo", "dispatch")
@external(javascript, "xo", "dispatch")
pub fn dispatch(
  config: Config,
  request: Request(String),
) -> Result(Response(String), Error)

@external(erlang, "xo", "dispatch_bits")
@external(javascript, "xo", "dispatch_bits")
pub fn dispatch_bits(
  config: Config,
  request: Request(BitArray),
) -> Result(Response(BitArray), Error)
