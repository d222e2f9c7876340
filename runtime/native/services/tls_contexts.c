// Makes OpenSSL's contexts from settings, and keeps a few.
#include "tls_contexts.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <stdlib.h>
#include <string.h>

static constexpr int most_contexts = 16;
static constexpr int fields_of_settings = 7;

struct Kept {
  char* settings;
  size_t size;
  SSL_CTX* context;
};

// The one that was used last is first.
static struct Kept kept[most_contexts];

static STACK_OF(X509_INFO) * read_pem(const char* pem) {
  BIO* source = BIO_new_mem_buf(pem, -1);
  STACK_OF(X509_INFO)* entries = source ? PEM_X509_INFO_read_bio(source, nullptr, nullptr, "") : nullptr;
  BIO_free(source);
  return entries;
}

static void trust(SSL_CTX* context, const char* pem) {
  if (!*pem) {
    SSL_CTX_set_default_verify_paths(context);
    return;
  }
  STACK_OF(X509_INFO)* entries = read_pem(pem);
  for (int index = 0; index < sk_X509_INFO_num(entries); ++index) {
    X509* certificate = sk_X509_INFO_value(entries, index)->x509;
    if (certificate) X509_STORE_add_cert(SSL_CTX_get_cert_store(context), certificate);
  }
  sk_X509_INFO_pop_free(entries, X509_INFO_free);
}

static bool use_chain(SSL_CTX* context, const char* pem) {
  STACK_OF(X509_INFO)* entries = read_pem(pem);
  int count = 0;
  bool is_good = true;
  for (int index = 0; is_good && index < sk_X509_INFO_num(entries); ++index) {
    X509* certificate = sk_X509_INFO_value(entries, index)->x509;
    if (!certificate) continue;
    is_good = count++ ? SSL_CTX_add1_chain_cert(context, certificate) : SSL_CTX_use_certificate(context, certificate);
  }
  sk_X509_INFO_pop_free(entries, X509_INFO_free);
  return is_good && count > 0;
}

// Without a password, even an empty one, OpenSSL would ask for one on the terminal.
static bool use_key(SSL_CTX* context, const char* pem, const char* password) {
  BIO* source = BIO_new_mem_buf(pem, -1);
  EVP_PKEY* key = source ? PEM_read_bio_PrivateKey(source, nullptr, nullptr, (void*)password) : nullptr;
  const bool is_good = key && SSL_CTX_use_PrivateKey(context, key) && SSL_CTX_check_private_key(context);
  EVP_PKEY_free(key);
  BIO_free(source);
  return is_good;
}

static int version_of(int64_t minor) {
  return minor == 3 ? TLS1_3_VERSION : TLS1_2_VERSION;
}

// No session is resumed. A ticket that a client left unread would make its `close` reset the connection.
static void set_manner(SSL_CTX* context) {
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_mode(context,
                   SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
}

static bool configure(SSL_CTX* context, struct XoRequest* settings) {
  set_manner(context);
  const int64_t strictness = xo_next_number(settings);
  const int required = strictness > 1 ? SSL_VERIFY_FAIL_IF_NO_PEER_CERT : 0;
  SSL_CTX_set_verify(context, strictness > 0 ? SSL_VERIFY_PEER | required : SSL_VERIFY_NONE, nullptr);
  SSL_CTX_set_min_proto_version(context, version_of(xo_next_number(settings)));
  SSL_CTX_set_max_proto_version(context, version_of(xo_next_number(settings)));
  const char* authorities = xo_next_text(settings);
  if (strictness > 0) trust(context, authorities);
  const char* chain = xo_next_text(settings);
  const char* key = xo_next_text(settings);
  return !*chain || (use_chain(context, chain) && use_key(context, key, xo_next_text(settings)));
}

static void forget(struct Kept entry) {
  OPENSSL_clear_free(entry.settings, entry.size);
  SSL_CTX_free(entry.context);
}

static SSL_CTX* put_first(struct Kept entry, int vacant) {
  memmove(kept + 1, kept, vacant * sizeof *kept);
  kept[0] = entry;
  return entry.context;
}

void xo_skip_tls_settings(struct XoRequest* request) {
  for (int index = 0; index < fields_of_settings; ++index) xo_next_text(request);
}

SSL_CTX* xo_tls_context(struct XoRequest* request) {
  struct XoRequest settings = *request;
  xo_skip_tls_settings(request);
  const size_t size = request->input - settings.input;
  for (int index = 0; index < most_contexts && kept[index].context; ++index) {
    const struct Kept entry = kept[index];
    if (entry.size == size && memcmp(entry.settings, settings.input, size) == 0) return put_first(entry, index);
  }
  const struct Kept entry = {OPENSSL_memdup(settings.input, size), size, SSL_CTX_new(TLS_method())};
  if (!entry.settings || !entry.context || !configure(entry.context, &settings)) {
    forget(entry);
    return nullptr;
  }
  ERR_clear_error();
  forget(kept[most_contexts - 1]);
  return put_first(entry, most_contexts - 1);
}
