pub type Hasher

pub type HashAlgorithm {
  Md5
  Sha1
  Sha224
  Sha256
  Sha384
  Sha512
}

@external(erlang, "gleam_crypto_ffi", "new_hasher")
pub fn new_hasher(algorithm: HashAlgorithm) -> Hasher

@external(erlang, "gleam_crypto_ffi", "hash_chunk")
pub fn hash_chunk(hasher: Hasher, bytes: BitArray) -> Hasher

@external(erlang, "gleam_crypto_ffi", "digest")
pub fn digest(hasher: Hasher) -> BitArray

@external(erlang, "gleam_crypto_ffi", "hmac")
pub fn hmac(bytes: BitArray, kind: HashAlgorithm, key: BitArray) -> BitArray

@external(erlang, "gleam_crypto_ffi", "strong_random_bytes")
pub fn strong_random_bytes(count: Int) -> BitArray
