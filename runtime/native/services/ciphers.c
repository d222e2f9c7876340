// Ciphers and public keys, with OpenSSL. No operation keeps anything.
#include <errno.h>
#include <limits.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>
#include <stdlib.h>
#include <string.h>

#include "../errors.h"
#include "request.h"
#include "services.h"

struct Part {
  unsigned char* bytes;
  int size;
};

// Takes a size of four bytes, the highest first, and that many bytes from the start of the input.
static struct Part next_part(struct XoRequest* request) {
  unsigned char* head = (unsigned char*)request->input;
  if (request->size < 4) return (struct Part){head, 0};
  const int64_t size = (int64_t)head[0] << 24 | head[1] << 16 | head[2] << 8 | head[3];
  if (size > request->size - 4 || size > INT_MAX) return (struct Part){head, 0};
  request->input += 4 + size;
  request->size -= 4 + size;
  return (struct Part){head + 4, (int)size};
}

// OpenSSL's queue of errors is the thread's, and TLS reads it.
static int64_t outcome(bool has_succeeded, int error) {
  ERR_clear_error();
  return has_succeeded ? 0 : xo_error(error);
}

static int64_t answer_and_free(struct XoRequest* request, unsigned char* bytes, int size) {
  if (size > 0) xo_answer(request, bytes, size);
  OPENSSL_clear_free(bytes, size > 0 ? size : 0);
  return outcome(size > 0, EINVAL);
}

// Ciphers

struct Sealing {
  bool encrypts;
  // 0 for a cipher that does not authenticate.
  int tag_size;
  struct Part key, nonce, extra, tag, data;
};

static bool start_cipher(EVP_CIPHER_CTX* context, const EVP_CIPHER* cipher, const struct Sealing* job) {
  const bool is_ccm = EVP_CIPHER_get_mode(cipher) == EVP_CIPH_CCM_MODE;
  int size = 0;
  if (job->key.size != EVP_CIPHER_get_key_length(cipher) ||
      !EVP_CipherInit_ex(context, cipher, nullptr, nullptr, nullptr, job->encrypts))
    return false;
  if (job->tag_size == 0 ? job->nonce.size != EVP_CIPHER_get_iv_length(cipher)
                         : EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, job->nonce.size, nullptr) <= 0)
    return false;
  if (job->tag_size > 0 && (is_ccm || !job->encrypts) &&
      EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, job->tag_size, job->encrypts ? nullptr : job->tag.bytes) <= 0)
    return false;
  return EVP_CipherInit_ex(context, nullptr, nullptr, job->key.bytes, job->nonce.bytes, job->encrypts) &&
         EVP_CIPHER_CTX_set_padding(context, 0) &&
         (!is_ccm || EVP_CipherUpdate(context, nullptr, &size, nullptr, job->data.size)) &&
         (job->extra.size == 0 || EVP_CipherUpdate(context, nullptr, &size, job->extra.bytes, job->extra.size));
}

static int64_t run_cipher(struct XoRequest* request, EVP_CIPHER_CTX* context, const struct Sealing* job) {
  unsigned char* output = malloc((size_t)job->data.size + EVP_MAX_BLOCK_LENGTH + job->tag_size);
  if (!output) return xo_error(ENOMEM);
  const bool has_checked = !job->encrypts && EVP_CIPHER_CTX_get_mode(context) == EVP_CIPH_CCM_MODE;
  const int tag_size = job->encrypts ? job->tag_size : 0;
  int size = 0;
  int last_size = 0;
  const bool is_done =
      EVP_CipherUpdate(context, output, &size, job->data.bytes, job->data.size) > 0 &&
      (has_checked || EVP_CipherFinal_ex(context, output + size, &last_size)) &&
      (tag_size == 0 || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, tag_size, output + size + last_size) > 0);
  if (is_done) xo_answer(request, output, (size_t)size + last_size + tag_size);
  free(output);
  return outcome(is_done, !job->encrypts && job->tag_size > 0 ? EBADMSG : EINVAL);
}

static int64_t cipher(struct XoRequest* request) {
  EVP_CIPHER* method = EVP_CIPHER_fetch(nullptr, xo_next_text(request), nullptr);
  if (!method) return outcome(false, ENOTSUP);
  struct Sealing job = {.encrypts = request->number != 0, .tag_size = (int)request->handle};
  job.key = next_part(request);
  job.nonce = next_part(request);
  job.extra = next_part(request);
  job.tag = next_part(request);
  job.data = next_part(request);
  EVP_CIPHER_CTX* context = EVP_CIPHER_CTX_new();
  const bool is_ready =
      context && (job.encrypts || job.tag.size == job.tag_size) && start_cipher(context, method, &job);
  const int64_t result = is_ready ? run_cipher(request, context, &job) : outcome(false, EINVAL);
  EVP_CIPHER_CTX_free(context);
  EVP_CIPHER_free(method);
  return result;
}

// Keys. A private one is PKCS #8, and a public one a SubjectPublicKeyInfo, both in DER.

static EVP_PKEY* next_key(struct XoRequest* request, bool is_private) {
  const struct Part part = next_part(request);
  const unsigned char* bytes = part.bytes;
  return is_private ? d2i_AutoPrivateKey(nullptr, &bytes, part.size) : d2i_PUBKEY(nullptr, &bytes, part.size);
}

static int64_t generate(struct XoRequest* request) {
  const char* curve = xo_next_text(request);
  EVP_PKEY_CTX* context = EVP_PKEY_CTX_new_from_name(nullptr, *curve ? "EC" : "RSA", nullptr);
  size_t bits = request->number;
  uint64_t exponent = request->handle;
  const OSSL_PARAM for_rsa[] = {OSSL_PARAM_size_t(OSSL_PKEY_PARAM_RSA_BITS, &bits),
                                OSSL_PARAM_uint64(OSSL_PKEY_PARAM_RSA_E, &exponent), OSSL_PARAM_END};
  char* encoding = request->number != 0 ? "explicit" : "named_curve";
  const OSSL_PARAM for_curve[] = {OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char*)curve, strlen(curve)),
                                  OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, encoding, strlen(encoding)),
                                  OSSL_PARAM_END};
  EVP_PKEY* key = nullptr;
  const bool is_made = context && EVP_PKEY_keygen_init(context) > 0 &&
                       EVP_PKEY_CTX_set_params(context, *curve ? for_curve : for_rsa) > 0 &&
                       EVP_PKEY_generate(context, &key) > 0;
  PKCS8_PRIV_KEY_INFO* info = is_made ? EVP_PKEY2PKCS8(key) : nullptr;
  unsigned char* bytes = nullptr;
  const int size = info ? i2d_PKCS8_PRIV_KEY_INFO(info, &bytes) : 0;
  PKCS8_PRIV_KEY_INFO_free(info);
  EVP_PKEY_free(key);
  EVP_PKEY_CTX_free(context);
  return answer_and_free(request, bytes, size);
}

static int64_t public_key(struct XoRequest* request) {
  EVP_PKEY* key = next_key(request, true);
  unsigned char* bytes = nullptr;
  const int size = key ? i2d_PUBKEY(key, &bytes) : 0;
  EVP_PKEY_free(key);
  return answer_and_free(request, bytes, size);
}

// The largest result of RSA, and so of any key.
static constexpr size_t most_output = OPENSSL_RSA_MAX_MODULUS_BITS / 8;

static int64_t answer_if(struct XoRequest* request, bool has_succeeded, unsigned char* output, size_t size) {
  if (has_succeeded) xo_answer(request, output, size);
  OPENSSL_cleanse(output, most_output);
  return outcome(has_succeeded, EINVAL);
}

static bool start_signature(struct XoRequest* request, EVP_MD_CTX* context, bool signs) {
  const char* name = xo_next_text(request);
  EVP_PKEY* key = next_key(request, signs);
  EVP_PKEY_CTX* settings = nullptr;
  const bool has_started = context && key &&
                           (signs ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex)(
                               context, &settings, *name ? name : nullptr, nullptr, nullptr, key, nullptr) > 0;
  EVP_PKEY_free(key);
  return has_started && (request->handle != RSA_PKCS1_PSS_PADDING ||
                         (EVP_PKEY_CTX_set_rsa_padding(settings, RSA_PKCS1_PSS_PADDING) > 0 &&
                          EVP_PKEY_CTX_set_rsa_pss_saltlen(settings, (int)request->number) > 0));
}

static int64_t sign(struct XoRequest* request) {
  EVP_MD_CTX* context = EVP_MD_CTX_new();
  const bool is_ready = start_signature(request, context, true);
  const struct Part data = next_part(request);
  unsigned char signature[most_output];
  size_t size = sizeof signature;
  const bool is_done = is_ready && EVP_DigestSign(context, signature, &size, data.bytes, data.size) > 0;
  EVP_MD_CTX_free(context);
  return answer_if(request, is_done, signature, size);
}

static int64_t verify(struct XoRequest* request) {
  EVP_MD_CTX* context = EVP_MD_CTX_new();
  const bool is_ready = start_signature(request, context, false);
  const struct Part data = next_part(request);
  const struct Part signature = next_part(request);
  const bool fits = is_ready && EVP_DigestVerify(context, signature.bytes, signature.size, data.bytes, data.size) == 1;
  EVP_MD_CTX_free(context);
  return outcome(fits, is_ready ? EBADMSG : EINVAL);
}

static EVP_PKEY_CTX* next_context(struct XoRequest* request, bool is_private) {
  EVP_PKEY* key = next_key(request, is_private);
  EVP_PKEY_CTX* context = key ? EVP_PKEY_CTX_new(key, nullptr) : nullptr;
  EVP_PKEY_free(key);
  return context;
}

static int64_t derive(struct XoRequest* request) {
  EVP_PKEY_CTX* context = next_context(request, true);
  EVP_PKEY* peer = next_key(request, false);
  unsigned char secret[most_output];
  size_t size = sizeof secret;
  const bool is_done = context && peer && EVP_PKEY_derive_init(context) > 0 &&
                       EVP_PKEY_derive_set_peer(context, peer) > 0 && EVP_PKEY_derive(context, nullptr, &size) > 0 &&
                       size <= sizeof secret && EVP_PKEY_derive(context, secret, &size) > 0;
  EVP_PKEY_free(peer);
  EVP_PKEY_CTX_free(context);
  return answer_if(request, is_done, secret, size);
}

static int64_t rsa(struct XoRequest* request) {
  const bool encrypts = request->number != 0;
  char* digest = (char*)xo_next_text(request);
  EVP_PKEY_CTX* context = next_context(request, !encrypts);
  const struct Part label = next_part(request);
  const struct Part data = next_part(request);
  int padding = (int)request->handle;
  OSSL_PARAM settings[] = {OSSL_PARAM_int(OSSL_ASYM_CIPHER_PARAM_PAD_MODE, &padding),
                           OSSL_PARAM_utf8_string(OSSL_ASYM_CIPHER_PARAM_OAEP_DIGEST, digest, strlen(digest)),
                           OSSL_PARAM_octet_string(OSSL_ASYM_CIPHER_PARAM_OAEP_LABEL, label.bytes, label.size),
                           OSSL_PARAM_END};
  if (label.size == 0) settings[2] = OSSL_PARAM_construct_end();
  if (padding != RSA_PKCS1_OAEP_PADDING) settings[1] = OSSL_PARAM_construct_end();
  unsigned char output[most_output];
  size_t size = sizeof output;
  const bool is_done =
      context && (encrypts ? EVP_PKEY_encrypt_init_ex : EVP_PKEY_decrypt_init_ex)(context, settings) > 0 &&
      (encrypts ? EVP_PKEY_encrypt : EVP_PKEY_decrypt)(context, output, &size, data.bytes, data.size) > 0;
  EVP_PKEY_CTX_free(context);
  return answer_if(request, is_done, output, size);
}

int64_t xo_ciphers(int64_t request) {
  static const struct XoOperation operations[] = {{"cipher", cipher},
                                                  {"generate", generate},
                                                  {"public_key", public_key},
                                                  {"sign", sign},
                                                  {"verify", verify},
                                                  {"derive", derive},
                                                  {"rsa", rsa},
                                                  {}};
  return xo_dispatch(request, operations);
}
