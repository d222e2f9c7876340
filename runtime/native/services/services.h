// The services, which runtime/xo/internal/devices/services.xo imports. Each takes the address of an `XoRequest`.
#pragma once

#include <stdint.h>

#include "../portability.h"

XO_SHARED int64_t xo_streams(int64_t request);
XO_SHARED int64_t xo_sockets(int64_t request);
XO_SHARED int64_t xo_commands(int64_t request);
XO_SHARED int64_t xo_signals(int64_t request);

// Each of these needs a library, and nothing of the runtime but request.c and errors.c.
XO_SHARED int64_t xo_tls(int64_t request);
XO_SHARED int64_t xo_http(int64_t request);
XO_SHARED int64_t xo_zlib(int64_t request);
XO_SHARED int64_t xo_sqlite(int64_t request);
XO_SHARED int64_t xo_ciphers(int64_t request);
