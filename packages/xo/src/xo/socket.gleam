//// TCP, UDP and local sockets. A socket belongs to the process that opened it, and closes when that ends.
////
//// ```xo
//// let assert Ok(listener) = socket.listen("127.0.0.1", 4000)
//// use connection <- socket.serve(listener)
//// stream.write(socket.stream(connection), "Hello\n")
//// ```

import xo/stream.{type Stream}

pub type Listener

/// `xo/tls` makes a secure one of it.
pub type Connection

pub type Udp

/// The host of a local socket is its path, and its port is 0.
pub type Address {
  Address(host: String, port: Int)
}

pub type Error {
  UnknownHost
  /// Nothing listens there.
  Refused
  AddressInUse
  NoAccess
  TimedOut
  Closed
  /// Any other, by its name in POSIX, such as `"EMFILE"`.
  Other(name: String)
}

/// As a time in milliseconds.
pub const for_ever = -1

/// A few words for a message.
@external(erlang, "xo", "describe")
@external(javascript, "xo", "describe")
pub fn describe(error: Error) -> String

/// The addresses of a host as text, those of IPv4 first. There is at least one.
@external(erlang, "xo", "look_up")
@external(javascript, "xo", "look_up")
pub fn look_up(host: String) -> Result(List(String), Error)

@external(erlang, "xo", "host_name")
@external(javascript, "xo", "host_name")
pub fn host_name() -> Result(String, Error)

/// The host `"127.0.0.1"` is for this machine alone, and `"0.0.0.0"` or `"::"` for all. The port 0 is any that is free.
@external(erlang, "xo", "listen")
@external(javascript, "xo", "listen")
pub fn listen(host: String, port: Int) -> Result(Listener, Error)

/// It makes a file at the path, where there must be none.
@external(erlang, "xo", "listen_locally")
@external(javascript, "xo", "listen_locally")
pub fn listen_locally(path: String) -> Result(Listener, Error)

@external(erlang, "xo", "listener_address")
@external(javascript, "xo", "listener_address")
pub fn listener_address(listener: Listener) -> Address

/// The time is for a client to come. After that, reads and writes wait for ever.
@external(erlang, "xo", "accept")
@external(javascript, "xo", "accept")
pub fn accept(
  listener: Listener,
  within milliseconds: Int,
) -> Result(Connection, Error)

/// Gives each connection a process of its own, which is not linked, and closes it after the handler. This returns
/// only if the listener fails or is closed. While descriptors are short, clients wait.
@external(erlang, "xo", "serve")
@external(javascript, "xo", "serve")
pub fn serve(listener: Listener, handler: fn(Connection) -> a) -> Error

/// Its connections stay open.
@external(erlang, "xo", "close_listener")
@external(javascript, "xo", "close_listener")
pub fn close_listener(listener: Listener) -> Nil

/// The time is for the lookup, and again for each of the host's addresses that is tried.
@external(erlang, "xo", "connect")
@external(javascript, "xo", "connect")
pub fn connect(
  host: String,
  port: Int,
  within milliseconds: Int,
) -> Result(Connection, Error)

@external(erlang, "xo", "connect_locally")
@external(javascript, "xo", "connect_locally")
pub fn connect_locally(path: String) -> Result(Connection, Error)

/// What reads, writes and closes it.
@external(erlang, "xo", "stream")
@external(javascript, "xo", "stream")
pub fn stream(connection: Connection) -> Stream

/// Its stream gives `TimedOut` when the peer does nothing for so long. Do this before reading: the two streams do not
/// share what they have read ahead.
@external(erlang, "xo", "with_timeout")
@external(javascript, "xo", "with_timeout")
pub fn with_timeout(connection: Connection, milliseconds: Int) -> Connection

@external(erlang, "xo", "peer")
@external(javascript, "xo", "peer")
pub fn peer(connection: Connection) -> Result(Address, Error)

/// The peer reads the end of the stream, and may still answer.
@external(erlang, "xo", "finish_writing")
@external(javascript, "xo", "finish_writing")
pub fn finish_writing(connection: Connection) -> Result(Nil, Error)

/// From now on it closes when the current process ends, and not when its earlier owner does.
@external(erlang, "xo", "take_over")
@external(javascript, "xo", "take_over")
pub fn take_over(connection: Connection) -> Result(Nil, Error)

/// The host and the port are as for `listen`.
@external(erlang, "xo", "open_udp")
@external(javascript, "xo", "open_udp")
pub fn open_udp(host: String, port: Int) -> Result(Udp, Error)

@external(erlang, "xo", "udp_address")
@external(javascript, "xo", "udp_address")
pub fn udp_address(udp: Udp) -> Address

@external(erlang, "xo", "send_to")
@external(javascript, "xo", "send_to")
pub fn send_to(udp: Udp, to: Address, bytes: BitArray) -> Result(Nil, Error)

/// One datagram, and its sender.
@external(erlang, "xo", "receive_from")
@external(javascript, "xo", "receive_from")
pub fn receive_from(
  udp: Udp,
  within milliseconds: Int,
) -> Result(#(Address, BitArray), Error)

@external(erlang, "xo", "close_udp")
@external(javascript, "xo", "close_udp")
pub fn close_udp(udp: Udp) -> Nil
