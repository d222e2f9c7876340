//// TLS on the connections of `xo/socket`. A client always checks the server's certificate and name.
////
//// ```xo
//// let assert Ok(connection) = tls.connect("example.com", 443, tls.defaults, within: 5000)
//// stream.write(socket.stream(connection), "HEAD / HTTP/1.0\r\n\r\n")
//// ```

import gleam/option.{type Option, None}
import xo/socket.{type Connection}

pub type Config {
  Config(
    /// As PEM. A client trusts these instead of the system's. A server that has any requires a client's certificate.
    authorities: Option(String),
    /// A server must have one.
    identity: Option(Identity),
    /// For ALPN, the most wanted first.
    protocols: List(String),
  )
}

/// Both are PEM. Its own certificate comes first, and then those that lead to an authority.
pub type Identity {
  Identity(certificates: String, key: String)
}

pub const defaults = Config(authorities: None, identity: None, protocols: [])

pub type Error {
  /// The handshake failed. The name is such as `"certificate_expired"` or `"unknown_ca"`.
  Alert(name: String, detail: String)
  /// A certificate, the key or a protocol's name cannot be used.
  BadConfig
  Socket(socket.Error)
}

/// A few words for a message.
@external(erlang, "xo", "describe")
@external(javascript, "xo", "describe")
pub fn describe(error: Error) -> String

/// The time is as for `socket.connect`, and again for the handshake.
@external(erlang, "xo", "connect")
@external(javascript, "xo", "connect")
pub fn connect(
  host: String,
  port: Int,
  config: Config,
  within milliseconds: Int,
) -> Result(Connection, Error)

/// The client's side of a handshake. The plain connection is not to be used again, and what it has read ahead is
/// dropped. After an error it is closed.
@external(erlang, "xo", "upgrade")
@external(javascript, "xo", "upgrade")
pub fn upgrade(
  plain: Connection,
  host: String,
  config: Config,
  within milliseconds: Int,
) -> Result(Connection, Error)

/// The server's side of a handshake, as `upgrade` is the client's.
@external(erlang, "xo", "accept")
@external(javascript, "xo", "accept")
pub fn accept(
  plain: Connection,
  config: Config,
  within milliseconds: Int,
) -> Result(Connection, Error)

/// The one that both sides agreed on.
@external(erlang, "xo", "protocol")
@external(javascript, "xo", "protocol")
pub fn protocol(connection: Connection) -> Result(String, Nil)

/// As DER.
@external(erlang, "xo", "peer_certificate")
@external(javascript, "xo", "peer_certificate")
pub fn peer_certificate(connection: Connection) -> Result(BitArray, Nil)
