// OpenSSL's contexts, which are slow to make, and so are kept for the settings that were used last.
#pragma once

#include <openssl/ssl.h>

#include "request.h"

// Takes the fields of the settings from the request. Gives null if a certificate or the key cannot be used. The
// context lasts until the next call, unless it is given to an `SSL`.
SSL_CTX* xo_tls_context(struct XoRequest* request);

void xo_skip_tls_settings(struct XoRequest* request);
