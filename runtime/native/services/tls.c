// TLS by OpenSSL, on a connected socket that does not block. The handle stays the socket's.
#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../errors.h"
#include "alerts.h"
#include "request.h"
#include "services.h"
#include "tls_contexts.h"

static constexpr size_t most_protocol_bytes = 256;
static constexpr size_t largest_record = 16384;

struct Session {
  SSL* ssl;
  int socket;
  // The last fatal one, sent or received.
  int alert;
  // Each has its size before it, as in the protocol.
  unsigned char protocols[most_protocol_bytes];
  unsigned protocols_size;
  // A server's names that have settings of their own, as fields, until the handshake is over.
  char* hosts;
  size_t hosts_size;
};

// By descriptor.
static struct Session** sessions;
static int64_t session_capacity;

static struct Session* session_of(const struct XoRequest* request) {
  return request->handle >= 0 && request->handle < session_capacity ? sessions[request->handle] : nullptr;
}

static bool make_room(int64_t handle) {
  if (handle < session_capacity) return true;
  const int64_t capacity = 2 * handle + 1;
  struct Session** larger = (struct Session**)realloc((void*)sessions, capacity * sizeof *larger);
  if (!larger) return false;
  sessions = larger;
  while (session_capacity < capacity) sessions[session_capacity++] = nullptr;
  return true;
}

// OpenSSL's own writer would raise SIGPIPE.
static int send_bytes(BIO* writer, const char* bytes, int size) {
  const struct Session* session = BIO_get_data(writer);
  const ssize_t count = send(session->socket, bytes, size, MSG_NOSIGNAL);
  BIO_clear_retry_flags(writer);
  if (count < 0 && errno == EAGAIN) BIO_set_retry_write(writer);
  return (int)count;
}

static long control_writer(BIO*, int command, long, void*) {
  return command == BIO_CTRL_FLUSH;
}

static bool attach(struct Session* session) {
  static BIO_METHOD* method;
  if (!method) {
    method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "xo");
    if (!method) return false;
    BIO_meth_set_write(method, send_bytes);
    BIO_meth_set_ctrl(method, control_writer);
  }
  BIO* writer = BIO_new(method);
  if (!writer) return false;
  BIO_set_data(writer, session);
  SSL_set0_wbio(session->ssl, writer);
  return SSL_set_rfd(session->ssl, session->socket) && SSL_set_app_data(session->ssl, session);
}

static void note_alert(const SSL* ssl, int event, int alert) {
  struct Session* session = SSL_get_app_data(ssl);
  if (event & SSL_CB_ALERT && alert >> 8 == SSL3_AL_FATAL) session->alert = alert & 0xFF;
}

static int choose_protocol(SSL* ssl, const unsigned char** chosen, unsigned char* size, const unsigned char* offered,
                           unsigned offered_size, void*) {
  const struct Session* session = SSL_get_app_data(ssl);
  if (session->protocols_size == 0) return SSL_TLSEXT_ERR_NOACK;
  const int outcome = SSL_select_next_proto((unsigned char**)chosen, size, session->protocols, session->protocols_size,
                                            offered, offered_size);
  return outcome == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

static int choose_host(SSL* ssl, int*, void*) {
  const struct Session* session = SSL_get_app_data(ssl);
  const char* name = SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name);
  struct XoRequest hosts = {.input = session->hosts, .size = (int64_t)session->hosts_size};
  for (; name && hosts.size > 0; xo_skip_tls_settings(&hosts)) {
    if (strcasecmp(xo_next_text(&hosts), name) != 0) continue;
    SSL_CTX* context = xo_tls_context(&hosts);
    if (!context) return SSL_TLSEXT_ERR_ALERT_FATAL;
    SSL_CTX_set_alpn_select_cb(context, choose_protocol, nullptr);
    SSL_CTX_set_tlsext_servername_callback(context, choose_host);
    return SSL_set_SSL_CTX(ssl, context) ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
  }
  return SSL_TLSEXT_ERR_OK;
}

static bool take_protocols(struct Session* session, struct XoRequest* request) {
  for (int64_t count = xo_next_number(request); count > 0; --count) {
    const char* name = xo_next_text(request);
    const size_t size = strlen(name);
    if (size == 0 || session->protocols_size + 1 + size > most_protocol_bytes) return false;
    session->protocols[session->protocols_size++] = size;
    while (*name) session->protocols[session->protocols_size++] = *name++;
  }
  return true;
}

static bool be_server(struct Session* session, const struct XoRequest* request) {
  SSL_CTX* context = SSL_get_SSL_CTX(session->ssl);
  SSL_CTX_set_alpn_select_cb(context, choose_protocol, nullptr);
  SSL_CTX_set_tlsext_servername_callback(context, choose_host);
  SSL_set_accept_state(session->ssl);
  if (request->size == 0) return true;
  session->hosts = OPENSSL_memdup(request->input, request->size);
  session->hosts_size = request->size;
  return session->hosts;
}

// An address is checked like a name, but is not sent.
static bool be_client(const struct Session* session, const char* name) {
  SSL* ssl = session->ssl;
  SSL_set_connect_state(ssl);
  if (session->protocols_size > 0 && SSL_set_alpn_protos(ssl, session->protocols, session->protocols_size) != 0)
    return false;
  if (!*name || X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), name)) return true;
  SSL_set_hostflags(ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  return SSL_set1_host(ssl, name) && SSL_set_tlsext_host_name(ssl, name);
}

static void forget_hosts(struct Session* session) {
  OPENSSL_clear_free(session->hosts, session->hosts_size);
  session->hosts = nullptr;
  session->hosts_size = 0;
}

static void discard(struct Session* session) {
  forget_hosts(session);
  SSL_free(session->ssl);
  free(session);
}

static bool set_up(struct Session* session, struct XoRequest* request) {
  const char* name = xo_next_text(request);
  SSL_CTX* context = take_protocols(session, request) ? xo_tls_context(request) : nullptr;
  session->ssl = context ? SSL_new(context) : nullptr;
  if (!session->ssl || !attach(session)) return false;
  SSL_set_info_callback(session->ssl, note_alert);
  return request->number ? be_server(session, request) : be_client(session, name);
}

static int64_t start(struct XoRequest* request) {
  if (session_of(request)) return xo_error(EISCONN);
  struct Session* session = make_room(request->handle) ? calloc(1, sizeof *session) : nullptr;
  if (!session) return xo_error(ENOMEM);
  session->socket = (int)request->handle;
  if (!set_up(session, request)) {
    discard(session);
    return xo_error(EINVAL);
  }
  sessions[request->handle] = session;
  return 0;
}

static int64_t check(struct XoRequest* request) {
  return xo_tls_context(request) ? 0 : xo_error(EINVAL);
}

static int64_t answer_alert(struct XoRequest* request, const struct Session* session) {
  const long verdict = SSL_get_verify_result(session->ssl);
  const bool is_distrusted = verdict != X509_V_OK && SSL_get_verify_mode(session->ssl) != SSL_VERIFY_NONE;
  const char* reason =
      is_distrusted ? X509_verify_cert_error_string(verdict) : ERR_reason_error_string(ERR_peek_error());
  xo_answer_number(request, is_distrusted ? xo_alert_of(verdict) : session->alert);
  xo_answer_text(request, reason ? reason : "");
  return xo_error(EPROTO);
}

// For a call that did not succeed. `at_end` is the result if the peer has closed.
static int64_t explain(struct XoRequest* request, int result, int64_t at_end) {
  const int error = errno;
  const struct Session* session = session_of(request);
  switch (SSL_get_error(session->ssl, result)) {
    case SSL_ERROR_WANT_READ:
    case SSL_ERROR_WANT_WRITE: return xo_error(EAGAIN);
    case SSL_ERROR_ZERO_RETURN: return at_end;
    case SSL_ERROR_SYSCALL: return xo_error(error && error != EAGAIN ? error : ECONNRESET);
    default: return answer_alert(request, session);
  }
}

static int64_t shake_hands(struct XoRequest* request) {
  struct Session* session = session_of(request);
  const int result = SSL_do_handshake(session->ssl);
  if (result != 1) return explain(request, result, xo_error(ECONNRESET));
  forget_hosts(session);
  return 0;
}

static int64_t read_some(struct XoRequest* request) {
  const int64_t most = request->number > 0 && request->number < request->capacity ? request->number : request->capacity;
  const int count = SSL_read(session_of(request)->ssl, request->output, (int)most);
  if (count <= 0) return explain(request, count, 0);
  request->answered = count;
  return count;
}

// OpenSSL takes one record at a time. What it has begun to send must be offered again.
static int64_t write_some(struct XoRequest* request) {
  size_t done = 0;
  size_t count = 0;
  while (done < (size_t)request->size) {
    if (!SSL_write_ex(session_of(request)->ssl, request->input + done, request->size - done, &count)) {
      return done > 0 ? (int64_t)done : explain(request, 0, xo_error(EPIPE));
    }
    done += count;
  }
  return (int64_t)done;
}

// If the socket has no room for the closing alert, the peer sees only the end.
static int64_t end_writing(struct XoRequest* request) {
  const struct Session* session = session_of(request);
  if (!(SSL_get_shutdown(session->ssl) & SSL_SENT_SHUTDOWN)) SSL_shutdown(session->ssl);
  return xo_checked(shutdown(session->socket, SHUT_WR));
}

static int64_t describe(struct XoRequest* request) {
  const SSL* ssl = session_of(request)->ssl;
  const unsigned char* protocol = nullptr;
  unsigned size = 0;
  SSL_get0_alpn_selected(ssl, &protocol, &size);
  const char* name = SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name);
  xo_answer_text(request, name ? name : "");
  xo_answer(request, protocol, size);
  return SSL_version(ssl) == TLS1_3_VERSION ? 3 : 2;
}

static int64_t peer_certificate(struct XoRequest* request) {
  const X509* certificate = SSL_get0_peer_certificate(session_of(request)->ssl);
  unsigned char* bytes = nullptr;
  const int size = certificate ? i2d_X509(certificate, &bytes) : 0;
  if (size > 0) xo_answer(request, bytes, size);
  OPENSSL_free(bytes);
  return 0;
}

// With anything unread, such as a server's tickets, closing would reset the connection and lose what is still to go.
static void drain(int socket) {
  char unread[largest_record];
  recv(socket, unread, sizeof unread, MSG_DONTWAIT);
}

static int64_t close_session(struct XoRequest* request) {
  struct Session* session = session_of(request);
  if (SSL_is_init_finished(session->ssl) && !session->alert) SSL_shutdown(session->ssl);
  drain(session->socket);
  discard(session);
  sessions[request->handle] = nullptr;
  return xo_checked(close((int)request->handle));
}

int64_t xo_tls(int64_t request) {
  static const struct XoOperation on_session[] = {{"read", read_some},        {"write", write_some},
                                                  {"handshake", shake_hands}, {"shutdown", end_writing},
                                                  {"describe", describe},     {"certificate", peer_certificate},
                                                  {"close", close_session},   {"start", start},
                                                  {"check", check},           {}};
  static const struct XoOperation on_other[] = {{"start", start}, {"check", check}, {}};
  ERR_clear_error();
  errno = 0;
  return xo_dispatch(request, session_of((struct XoRequest*)request) ? on_session : on_other);
}
