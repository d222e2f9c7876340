// One exchange of HTTP by libcurl, as a job whose stream has the response in frames.
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "../errors.h"
#include "alerts.h"
#include "request.h"
#include "services.h"

static constexpr int most_idle_clients = 8;
static constexpr int longest_poll = 1000;

struct Exchange {
  CURL* transfer;
  struct curl_slist* headers;
  int stream;
  char detail[CURL_ERROR_SIZE];
};

// A client keeps its connections and the authorities that it has read, for a later exchange.
static _Atomic(CURLM*) idle_clients[most_idle_clients];

// OpenSSL frees its state when the program exits, which must not be while a job is inside it.
static pthread_rwlock_t library_lock = PTHREAD_RWLOCK_INITIALIZER;

static void stop_jobs(void) {
  pthread_rwlock_wrlock(&library_lock);
}

static CURLM* take_client(void) {
  for (int index = 0; index < most_idle_clients; ++index) {
    CURLM* client = atomic_exchange(&idle_clients[index], nullptr);
    if (client) return client;
  }
  return curl_multi_init();
}

static void give_back(CURLM* client) {
  for (int index = 0; index < most_idle_clients; ++index) {
    CURLM* vacant = nullptr;
    if (atomic_compare_exchange_strong(&idle_clients[index], &vacant, client)) return;
  }
  curl_multi_cleanup(client);
}

// The program may be slow to read, or exit instead.
static bool send_frame(const struct Exchange* exchange, char kind, const char* bytes, size_t size) {
  const unsigned char start[] = {kind, size >> 24, size >> 16, size >> 8, size};
  pthread_rwlock_unlock(&library_lock);
  const bool is_sent =
      xo_job_write(exchange->stream, start, sizeof start) && xo_job_write(exchange->stream, bytes, size);
  pthread_rwlock_rdlock(&library_lock);
  return is_sent;
}

static size_t on_line(char* bytes, size_t, size_t size, void* exchange) {
  return send_frame(exchange, 'H', bytes, size) ? size : 0;
}

static size_t on_body(char* bytes, size_t, size_t size, void* exchange) {
  return send_frame(exchange, 'B', bytes, size) ? size : 0;
}

static void send_failure(const struct Exchange* exchange, const char* kind, int64_t number) {
  char text[CURL_ERROR_SIZE + 64];
  const int size = snprintf(text, sizeof text, "%s %" PRId64 " %s", kind, number, exchange->detail);
  send_frame(exchange, 'F', text, size);
}

static void send_outcome(const struct Exchange* exchange, CURLcode outcome) {
  long error = 0;
  long verdict = 0;
  curl_easy_getinfo(exchange->transfer, CURLINFO_OS_ERRNO, &error);
  curl_easy_getinfo(exchange->transfer, CURLINFO_SSL_VERIFYRESULT, &verdict);
  switch (outcome) {
    case CURLE_OK: send_frame(exchange, 'E', "", 0); break;
    case CURLE_COULDNT_RESOLVE_HOST: send_failure(exchange, "name", 0); break;
    case CURLE_COULDNT_CONNECT: send_failure(exchange, "connect", -xo_error((int)error)); break;
    case CURLE_OPERATION_TIMEDOUT: send_failure(exchange, "connect", -xo_error(ETIMEDOUT)); break;
    case CURLE_OUT_OF_MEMORY: send_failure(exchange, "connect", -xo_error(ENOMEM)); break;
    case CURLE_SSL_CERTPROBLEM:
    case CURLE_SSL_CACERT_BADFILE: send_failure(exchange, "connect", -xo_error(EINVAL)); break;
    case CURLE_PEER_FAILED_VERIFICATION: send_failure(exchange, "alert", xo_alert_of(verdict)); break;
    case CURLE_SSL_CONNECT_ERROR: send_failure(exchange, "alert", SSL_AD_HANDSHAKE_FAILURE); break;
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_SEND_ERROR: send_failure(exchange, "closed", 0); break;
    case CURLE_RECV_ERROR: send_failure(exchange, error ? "closed" : "malformed", 0); break;
    default: send_failure(exchange, "malformed", 0);
  }
}

// The stream becomes readable only when the program closes it.
static CURLcode perform(CURLM* client, int stream) {
  int running = 0;
  while (curl_multi_perform(client, &running) == CURLM_OK && running) {
    struct curl_waitfd program = {.fd = stream, .events = CURL_WAIT_POLLIN};
    pthread_rwlock_unlock(&library_lock);
    const CURLMcode waited = curl_multi_poll(client, &program, 1, longest_poll, nullptr);
    pthread_rwlock_rdlock(&library_lock);
    if (waited != CURLM_OK || program.revents) return CURLE_ABORTED_BY_CALLBACK;
  }
  const CURLMsg* message = curl_multi_info_read(client, &running);
  return message ? message->data.result : CURLE_OUT_OF_MEMORY;
}

static void discard(struct Exchange* exchange) {
  curl_easy_cleanup(exchange->transfer);
  curl_slist_free_all(exchange->headers);
  free(exchange);
}

static void run(int stream, void* data) {
  struct Exchange* exchange = data;
  exchange->stream = stream;
  pthread_rwlock_rdlock(&library_lock);
  CURLM* client = take_client();
  if (client && curl_multi_add_handle(client, exchange->transfer) == CURLM_OK) {
    const CURLcode outcome = perform(client, stream);
    curl_multi_remove_handle(client, exchange->transfer);
    give_back(client);
    send_outcome(exchange, outcome);
  } else {
    curl_multi_cleanup(client);
    send_failure(exchange, "connect", -xo_error(EMFILE));
  }
  discard(exchange);
  pthread_rwlock_unlock(&library_lock);
}

static bool set_pem(CURL* transfer, CURLoption option, const char* pem) {
  struct curl_blob blob = {(void*)pem, strlen(pem), CURL_BLOB_COPY};
  return !*pem || curl_easy_setopt(transfer, option, &blob) == CURLE_OK;
}

static bool set_tls(CURL* transfer, struct XoRequest* request) {
  const long verifies = xo_next_number(request) != 0;
  curl_easy_setopt(transfer, CURLOPT_SSL_VERIFYPEER, verifies);
  curl_easy_setopt(transfer, CURLOPT_SSL_VERIFYHOST, 2 * verifies);
  const long oldest = xo_next_number(request) == 3 ? CURL_SSLVERSION_TLSv1_3 : CURL_SSLVERSION_TLSv1_2;
  const long newest = xo_next_number(request) == 2 ? CURL_SSLVERSION_MAX_TLSv1_2 : CURL_SSLVERSION_MAX_DEFAULT;
  curl_easy_setopt(transfer, CURLOPT_SSLVERSION, oldest | newest);
  const char* authorities = xo_next_text(request);
  if (*authorities) {
    curl_easy_setopt(transfer, CURLOPT_CAINFO, (char*)nullptr);
    curl_easy_setopt(transfer, CURLOPT_CAPATH, (char*)nullptr);
  }
  return set_pem(transfer, CURLOPT_CAINFO_BLOB, authorities) &&
         set_pem(transfer, CURLOPT_SSLCERT_BLOB, xo_next_text(request)) &&
         set_pem(transfer, CURLOPT_SSLKEY_BLOB, xo_next_text(request)) &&
         curl_easy_setopt(transfer, CURLOPT_KEYPASSWD, xo_next_text(request)) == CURLE_OK;
}

static bool add_line(struct Exchange* exchange, const char* line) {
  struct curl_slist* longer = curl_slist_append(exchange->headers, line);
  if (longer) exchange->headers = longer;
  return longer;
}

// To libcurl, `name;` is an empty header, and `name:` takes away one of its own.
static bool add_header(struct Exchange* exchange, const char* name, const char* value) {
  const size_t size = strlen(name) + strlen(value) + sizeof ": ";
  char* line = malloc(size);
  if (line) snprintf(line, size, "%s%s%s", name, *value ? ": " : ";", value);
  const bool is_added = line && add_line(exchange, line);
  free(line);
  return is_added;
}

static bool set_headers(struct Exchange* exchange, struct XoRequest* request) {
  for (int64_t count = xo_next_number(request); count > 0; --count) {
    const char* name = xo_next_text(request);
    if (!add_header(exchange, name, xo_next_text(request))) return false;
  }
  return add_line(exchange, "Accept:") && add_line(exchange, "Expect:") && add_line(exchange, "Content-Type:") &&
         curl_easy_setopt(exchange->transfer, CURLOPT_HTTPHEADER, exchange->headers) == CURLE_OK;
}

static bool set_body(CURL* transfer, const struct XoRequest* request) {
  if (request->size == 0) return true;
  curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->size);
  return curl_easy_setopt(transfer, CURLOPT_COPYPOSTFIELDS, request->input) == CURLE_OK;
}

static bool set_destination(CURL* transfer, struct XoRequest* request) {
  const char* method = xo_next_text(request);
  curl_easy_setopt(transfer, CURLOPT_NOBODY, (long)(strcmp(method, "HEAD") == 0));
  const bool is_set = curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, method) == CURLE_OK &&
                      curl_easy_setopt(transfer, CURLOPT_URL, xo_next_text(request)) == CURLE_OK &&
                      curl_easy_setopt(transfer, CURLOPT_REQUEST_TARGET, xo_next_text(request)) == CURLE_OK;
  const int64_t family = xo_next_number(request);
  if (family)
    curl_easy_setopt(transfer, CURLOPT_IPRESOLVE, (long)(family == 4 ? CURL_IPRESOLVE_V4 : CURL_IPRESOLVE_V6));
  curl_easy_setopt(transfer, CURLOPT_CONNECTTIMEOUT_MS, (long)xo_next_number(request));
  return is_set;
}

static curl_socket_t open_socket(void*, curlsocktype, struct curl_sockaddr* address) {
  return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

static void set_manner(struct Exchange* exchange) {
  CURL* transfer = exchange->transfer;
  curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L);
  curl_easy_setopt(transfer, CURLOPT_PROXY, "");
  curl_easy_setopt(transfer, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
  curl_easy_setopt(transfer, CURLOPT_ERRORBUFFER, exchange->detail);
  curl_easy_setopt(transfer, CURLOPT_HEADERFUNCTION, on_line);
  curl_easy_setopt(transfer, CURLOPT_HEADERDATA, exchange);
  curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(transfer, CURLOPT_WRITEDATA, exchange);
  curl_easy_setopt(transfer, CURLOPT_OPENSOCKETFUNCTION, open_socket);
}

static int64_t start(struct XoRequest* request) {
  static bool is_prepared;
  if (!is_prepared) is_prepared = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK && atexit(stop_jobs) == 0;
  struct Exchange* exchange = is_prepared ? calloc(1, sizeof *exchange) : nullptr;
  if (!exchange) return xo_error(ENOMEM);
  CURL* transfer = exchange->transfer = curl_easy_init();
  int64_t stream = xo_error(ENOMEM);
  if (transfer && set_destination(transfer, request) && set_tls(transfer, request) && set_headers(exchange, request) &&
      set_body(transfer, request)) {
    set_manner(exchange);
    stream = xo_start_job(run, exchange);
  }
  if (stream < 0) discard(exchange);
  return stream;
}

int64_t xo_http(int64_t request) {
  static const struct XoOperation operations[] = {{"start", start}, {}};
  return xo_dispatch(request, operations);
}
