//// Promises of the JavaScript host's, in a library that is built with `--js`.
////
//// ```gleam
//// @external(wasm, "host", "download")
//// fn download(address: String) -> Promise(String)
////
//// pub fn size_of(address: String) -> Result(Int, String) {
////   promise.await(download(address)) |> result.map(string.length)
//// }
//// ```

/// What an asynchronous import gives.
pub type Promise(value)

/// Waits for the promise, while other processes and the host go on. The error is
/// the text of what it was rejected with.
///
/// It fails in a game's hook, and in a function that the host is calling back,
/// because those must return before any promise can be settled.
@external(erlang, "xo", "await")
@external(javascript, "xo", "await")
pub fn await(promise: Promise(value)) -> Result(value, String)
